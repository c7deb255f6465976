#include "compiler/base/large_stack.h"

#include <pthread.h>

#include <cfenv>
#include <cstddef>
#include <exception>
#include <new>
#include <system_error>

#include "compiler/base/error.h"

namespace tensorc {
namespace {

// Only the pages that are touched take memory.
constexpr size_t kStackBytes = size_t{256} << 20;

thread_local bool has_large_stack = false;

struct Job {
  absl::FunctionRef<absl::Status()> work;
  absl::Status status;
};

void* RunJob(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  has_large_stack = true;
  std::fesetenv(FE_DFL_ENV);
  job.status = CatchingExceptions(job.work);
  return nullptr;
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
  Job job{work};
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
  pthread_join(thread, nullptr);
  return job.status;
}

}  // namespace tensorc
