#include "compiler/base/large_stack.h"

#include <pthread.h>

#include <atomic>
#include <cfenv>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <new>
#include <system_error>

#include "compiler/base/cancellation.h"
#include "compiler/base/error.h"

namespace tensorc {
namespace {

// Only the pages that are touched take memory.
constexpr size_t kStackBytes = size_t{256} << 20;

thread_local bool has_large_stack = false;

struct Job {
  absl::FunctionRef<absl::Status()> work;
  absl::Status status;
  std::atomic<bool> is_cancelled = false;
  std::mutex mutex;
  std::condition_variable ended;
  bool has_ended = false;
};

void* RunJob(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  has_large_stack = true;
  std::fesetenv(FE_DFL_ENV);
  const CancellationScope scope([&job] { return job.is_cancelled.load(); });
  job.status = CatchingExceptions(job.work);
  const std::lock_guard lock(job.mutex);
  job.has_ended = true;
  job.ended.notify_one();
  return nullptr;
}

// Returns when the job has ended or has been told to.
void Watch(Job& job) {
  const auto ends_soon = [&] {
    std::unique_lock lock(job.mutex);
    // A wait on the steady clock needs glibc 2.30.
    const auto soon = std::chrono::system_clock::now() + std::chrono::milliseconds(10);
    return job.ended.wait_until(lock, soon, [&] { return job.has_ended; });
  };
  while (!job.is_cancelled && !ends_soon()) job.is_cancelled = IsCancelled();
}

}  // namespace

absl::Status CatchingExceptions(absl::FunctionRef<absl::Status()> work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return Error(kMemoryError, "the compiler ran out of memory");
  } catch (const std::exception& exception) {
    return Error(kInternalError, "the compiler failed: ", exception.what());
  }
}

absl::Status OnLargeStack(absl::FunctionRef<absl::Status()> work) {
  if (has_large_stack) return CatchingExceptions(work);
  Job job{.work = work, .is_cancelled = IsCancelled()};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread;
  const int failure = pthread_create(&thread, &attributes, RunJob, &job);
  pthread_attr_destroy(&attributes);
  if (failure != 0) {
    return Error(kMemoryError,
                 "cannot start the compiler's thread: ", std::generic_category().message(failure));
  }
  if (CancellationScope::Current() != nullptr) Watch(job);
  pthread_join(thread, nullptr);
  return job.status;
}

}  // namespace tensorc
