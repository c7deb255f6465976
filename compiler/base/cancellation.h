// Lets a host stop the compiler or the interpreter. Work that may take long asks between its steps.

#ifndef TENSORC_COMPILER_BASE_CANCELLATION_H_
#define TENSORC_COMPILER_BASE_CANCELLATION_H_

#include <functional>

#include "absl/status/status.h"

namespace tensorc {

inline constexpr absl::StatusCode kCancelledError = absl::StatusCode::kPermissionDenied;

// While it lives, `should_stop` says whether this thread's work is cancelled.
class CancellationScope {
 public:
  explicit CancellationScope(std::function<bool()> should_stop);
  ~CancellationScope();
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;

  // Null outside any. Threads that share the work of the compiler's thread may ask its scope too.
  static const CancellationScope* Current();
  bool ShouldStop() const { return should_stop_ && should_stop_(); }

 private:
  std::function<bool()> should_stop_;
  const CancellationScope* outer_;
};

bool IsCancelled();
// A kCancelledError if so.
absl::Status CheckCancelled();

}  // namespace tensorc

#endif  // TENSORC_COMPILER_BASE_CANCELLATION_H_
