#ifndef TENSORC_COMPILER_BASE_ERROR_H_
#define TENSORC_COMPILER_BASE_ERROR_H_

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace tensorc {

// The kinds of failure that the C ABI tells apart, each on a status code of its own.
inline constexpr absl::StatusCode kProgramError = absl::StatusCode::kInvalidArgument;
inline constexpr absl::StatusCode kScheduleError = absl::StatusCode::kFailedPrecondition;
inline constexpr absl::StatusCode kArgumentError = absl::StatusCode::kAborted;
inline constexpr absl::StatusCode kBoundsError = absl::StatusCode::kOutOfRange;
inline constexpr absl::StatusCode kMemoryError = absl::StatusCode::kResourceExhausted;
inline constexpr absl::StatusCode kIoError = absl::StatusCode::kDataLoss;
inline constexpr absl::StatusCode kNotFoundError = absl::StatusCode::kNotFound;
inline constexpr absl::StatusCode kUnsupportedError = absl::StatusCode::kUnimplemented;
// Our own bug, never the user's mistake.
inline constexpr absl::StatusCode kInternalError = absl::StatusCode::kInternal;

template <typename... Parts>
absl::Status Error(absl::StatusCode code, const Parts&... parts) {
  return absl::Status(code, absl::StrCat(parts...));
}

}  // namespace tensorc

#define TC_RETURN_IF_ERROR(expression)                                            \
  do {                                                                            \
    if (absl::Status tc_status = (expression); !tc_status.ok()) return tc_status; \
  } while (false)

#define TC_JOIN_INNER(a, b) a##b
#define TC_JOIN(a, b) TC_JOIN_INNER(a, b)

// TC_ASSIGN_OR_RETURN(const Func func, Parse(text));
#define TC_ASSIGN_OR_RETURN(target, ...)                                                  \
  auto TC_JOIN(tc_result_, __LINE__) = (__VA_ARGS__);                                     \
  if (!TC_JOIN(tc_result_, __LINE__).ok()) return TC_JOIN(tc_result_, __LINE__).status(); \
  target = *std::move(TC_JOIN(tc_result_, __LINE__))

#endif  // TENSORC_COMPILER_BASE_ERROR_H_
