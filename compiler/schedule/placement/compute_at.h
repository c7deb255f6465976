#ifndef TENSORC_COMPILER_SCHEDULE_PLACEMENT_COMPUTE_AT_H_
#define TENSORC_COMPILER_SCHEDULE_PLACEMENT_COMPUTE_AT_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

// Primitives that move a block into another's loop. `index` is the place in that loop's body,
// counting loops and blocks; -1 is the last that is legal, and -2 the first.
namespace tensorc {

// Computes in each iteration the part of a temporary that the iteration reads.
absl::StatusOr<Outcome> ComputeAt(const Func& func, int64_t block, const Var& loop,
                                  bool preserve_unit_loops, int64_t index);
// Runs in each iteration the part of a consumer whose inputs the iteration has finished.
absl::StatusOr<Outcome> ReverseComputeAt(const Func& func, int64_t block, const Var& loop,
                                         bool preserve_unit_loops, int64_t index);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_PLACEMENT_COMPUTE_AT_H_
