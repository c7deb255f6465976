#ifndef TENSORC_RUNTIME_CPU_PARALLEL_LOOP_H_
#define TENSORC_RUNTIME_CPU_PARALLEL_LOOP_H_

#include <atomic>
#include <cstdint>

#include "runtime/format/kernel_abi.h"

namespace tensorc::runtime {

// Shares out the iterations of one loop. Each worker starts on a range of its own, the same in
// every call, so that its cache stays useful; then it takes from the others' ranges. So the loop
// finishes even if only one worker ever comes.
class ParallelLoop {
 public:
  struct alignas(kAlignment) Share {
    std::atomic<int64_t> next;
    int64_t end;
    ParallelLoop* loop;
  };

  // `shares` is uninitialised room for `num_workers`, which is at most `count`.
  ParallelLoop(KernelTask task, void* closure, int64_t count, Share* shares, int64_t num_workers);

  int64_t num_workers() const { return num_workers_; }
  Share& share(int64_t worker) const { return shares_[worker]; }
  bool failed() const { return failed_.load(std::memory_order_relaxed); }

  // Runs pieces, starting with `own`, until none is left or one has failed.
  void Work(Share& own);

  // The thread pool's count of workers that may still touch this object.
  std::atomic<uint32_t>& helpers() { return helpers_; }

 private:
  KernelTask task_;
  void* closure_;
  Share* shares_;
  int64_t num_workers_;
  int64_t smallest_piece_;
  std::atomic<bool> failed_ = false;
  alignas(kAlignment) std::atomic<uint32_t> helpers_ = 0;
};

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CPU_PARALLEL_LOOP_H_
