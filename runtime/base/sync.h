// Locks, counts and time, with no need of the C++ library.
#ifndef TENSORC_RUNTIME_BASE_SYNC_H_
#define TENSORC_RUNTIME_BASE_SYNC_H_

#include <pthread.h>

#include <atomic>
#include <cstdint>

namespace tensorc::runtime {

class RefCount {
 public:
  void Increment() { count_.fetch_add(1, std::memory_order_relaxed); }
  // Whether that was the last reference.
  bool Decrement() { return count_.fetch_sub(1, std::memory_order_acq_rel) == 1; }

 private:
  std::atomic<int64_t> count_ = 1;
};

struct Mutex {
  pthread_mutex_t native = PTHREAD_MUTEX_INITIALIZER;
};

class Lock {
 public:
  explicit Lock(Mutex& mutex) : mutex_(mutex) { pthread_mutex_lock(&mutex_.native); }
  ~Lock() { pthread_mutex_unlock(&mutex_.native); }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

 private:
  Mutex& mutex_;
};

// Makes the two functions below work. False for lack of memory.
bool WatchForks();

// Held across fork, so what it guards is whole in the child. Never call the host under it.
Mutex& ForkMutex();

// Differs between a process and its forked child.
uint32_t ForkGeneration();

// Of a steady clock.
int64_t Nanoseconds();

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_BASE_SYNC_H_
