// How far a long piece of work has come, for another thread to read.

#ifndef TENSORC_COMPILER_BASE_PROGRESS_H_
#define TENSORC_COMPILER_BASE_PROGRESS_H_

#include <cstddef>
#include <mutex>
#include <utility>

namespace tensorc {

class Progress {
 public:
  struct State {
    const char* step = nullptr;  // Null until the first one starts.
    size_t done = 0;
    size_t total = 0;
  };

  // Of the work that this thread directs; null if nobody reads it.
  static Progress*& Current() {
    thread_local Progress* current = nullptr;
    return current;
  }

  class Scope {
   public:
    explicit Scope(Progress& progress) : outer_(std::exchange(Current(), &progress)) {}
    ~Scope() { Current() = outer_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Progress* outer_;
  };

  void Start(const char* step, size_t total) {
    const std::lock_guard lock(mutex_);
    state_ = {step, 0, total};
  }
  void Advance() {
    const std::lock_guard lock(mutex_);
    ++state_.done;
  }
  State Read() const {
    const std::lock_guard lock(mutex_);
    return state_;
  }

 private:
  mutable std::mutex mutex_;
  State state_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_BASE_PROGRESS_H_
