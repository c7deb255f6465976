#ifndef TENSORC_COMPILER_SCHEDULE_PLACEMENT_INLINE_H_
#define TENSORC_COMPILER_SCHEDULE_PLACEMENT_INLINE_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Replaces each read of the block's temporary by the value that the block would have stored.
absl::StatusOr<Outcome> ComputeInline(const Func& func, int64_t block);
// Has the block's producer store what the block would have made of its value.
absl::StatusOr<Outcome> ReverseComputeInline(const Func& func, int64_t block);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_PLACEMENT_INLINE_H_
