#ifndef TENSORC_COMPILER_BASE_LARGE_STACK_H_
#define TENSORC_COMPILER_BASE_LARGE_STACK_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace tensorc {

// Passes recurse as deep as a program's expressions, and a host's thread may have very little
// stack. This runs `work` on a thread with enough, in the default floating-point environment, and
// waits for it. An exception becomes an error. Meanwhile it asks the caller's CancellationScope, on
// the caller's thread, and passes the answer on to `work`.
absl::Status OnLargeStack(absl::FunctionRef<absl::Status()> work);

// The same on the caller's stack.
absl::Status CatchingExceptions(absl::FunctionRef<absl::Status()> work);

// For an object whose destructor recurses. If no thread can start, it is not destroyed.
template <typename T>
void DeleteOnLargeStack(T* object) {
  OnLargeStack([object] {
    delete object;
    return absl::OkStatus();
  }).IgnoreError();
}

}  // namespace tensorc

#endif  // TENSORC_COMPILER_BASE_LARGE_STACK_H_
