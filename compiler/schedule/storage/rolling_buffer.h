#ifndef TENSORC_COMPILER_SCHEDULE_STORAGE_ROLLING_BUFFER_H_
#define TENSORC_COMPILER_SCHEDULE_STORAGE_ROLLING_BUFFER_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// For a producer under a loop whose consecutive iterations compute overlapping windows: keeps one
// window in a circular buffer, and computes only what is new.
absl::StatusOr<Outcome> RollingBuffer(const Func& func, int64_t block, const Value& buffer);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_STORAGE_ROLLING_BUFFER_H_
