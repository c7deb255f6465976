#ifndef TENSORC_COMPILER_SCHEDULE_REDUCTION_ACCUMULATOR_H_
#define TENSORC_COMPILER_SCHEDULE_REDUCTION_ACCUMULATOR_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Makes `loop` and the loops in it, which hold only the reduction `block`, accumulate into a local
// tile with an element for each of their spatial iterations. Gives the block that starts the tile
// and the block that updates it, which keeps the loops. `block` goes on as the write-back; under
// an outer reduction loop, that combines the tile with what is there.
//
// Each reduction loop in `partial` gets accumulators of its own, which the write-back combines.
// Each loop in `overcompute` runs whole even in a partial tile, reading zero past the end.
absl::StatusOr<Outcome> CacheAccumulator(const Func& func, int64_t block, const Var& loop,
                                         const std::vector<Var>& partial,
                                         const std::vector<Var>& overcompute);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_REDUCTION_ACCUMULATOR_H_
