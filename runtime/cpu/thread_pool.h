#ifndef TENSORC_RUNTIME_CPU_THREAD_POOL_H_
#define TENSORC_RUNTIME_CPU_THREAD_POOL_H_

#include <pthread.h>

#include <atomic>
#include <cstdint>

#include "runtime/cpu/parallel_loop.h"
#include "runtime/format/kernel_abi.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// Threads that help callers with their loops. A caller borrows the threads that are idle and never
// waits for one to start, so nested and concurrent loops cannot block each other. Threads start
// when first needed, also in a forked child; they block signals and are not pinned.
class ThreadPool {
 public:
  explicit ThreadPool(int64_t num_cpus) : num_cpus_(num_cpus) {}
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  // What a caller that has run out of work does now and then, if `poll` is set: some hosts can
  // cancel a call only on the thread that made it.
  struct Watch {
    int32_t (*poll)(KernelCall* call);
    KernelCall* call;
  };

  // Returns when the loop is done. The caller is its worker 0.
  void Run(ParallelLoop& loop, Watch watch = {});

 private:
  struct alignas(kAlignment) Thread {
    // kIdle, kBusy, kStop, or the address of a Share that it has not begun yet.
    std::atomic<uintptr_t> mail;
    std::atomic<uint32_t> is_asleep;
    ThreadPool* pool;
    pthread_t handle;
  };

  static void* Serve(void* thread);
  static void Wake(Thread& thread);
  // Returns how many threads there are, which is less than `wanted` if no more could start.
  int64_t Grow(int64_t wanted);
  void AwaitMail(Thread& thread) const;
  void AwaitHelpers(ParallelLoop& loop, Watch watch) const;
  template <typename Condition>
  bool SpinUntil(Condition condition, const std::atomic<int>& partners_cpu) const;

  const int64_t num_cpus_;
  std::atomic<int64_t> num_threads_ = 0;
  std::atomic<uint32_t> fork_generation_ = 0;
  // Where the last caller and the first thread were last seen at work.
  std::atomic<int> callers_cpu_ = -1;
  std::atomic<int> helpers_cpu_ = -1;
  Thread threads_[TC_MAX_THREADS - 1];
};

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CPU_THREAD_POOL_H_
