#ifndef TENSORC_COMPILER_SCHEDULE_REDUCTION_REDUCTION_H_
#define TENSORC_COMPILER_SCHEDULE_REDUCTION_REDUCTION_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Moves the block's init into a block of its own, just before `loop`.
absl::StatusOr<Outcome> DecomposeReduction(const Func& func, int64_t block, const Var& loop);

// Reduces into one partial result for each iteration of `loop`, and then combines those. The
// partial results get the loop's dimension at `factor_axis`. They are combined after the outermost
// reduction loop or, if `spans_outer_loops`, after the serial loops that hold nothing else.
absl::StatusOr<Outcome> Rfactor(const Func& func, const Var& loop, int64_t factor_axis,
                                bool spans_outer_loops = true);

// Makes a reduction of 16-bit floats accumulate in float32 temporaries. Gives the new block after
// its loops that rounds the results.
absl::StatusOr<Outcome> WidenAccumulator(const Func& func, int64_t block);

// The one block within the loop that has it as a reduction loop.
absl::StatusOr<Site> BlockThatReducesOver(const Site& loop);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_REDUCTION_REDUCTION_H_
