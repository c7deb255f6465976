#ifndef TENSORC_COMPILER_SCHEDULE_PLACEMENT_PRECOMPUTE_H_
#define TENSORC_COMPILER_SCHEDULE_PLACEMENT_PRECOMPUTE_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Marks what the top-level stage around `block` writes as constant, so that the build evaluates it
// once and stores the result in the module. A nest under a branch or a loop that is not constant as
// a whole first moves out of it.
absl::StatusOr<Outcome> Precompute(const Func& func, int64_t block);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_PLACEMENT_PRECOMPUTE_H_
