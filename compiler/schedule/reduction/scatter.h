#ifndef TENSORC_COMPILER_SCHEDULE_REDUCTION_SCATTER_H_
#define TENSORC_COMPILER_SCHEDULE_REDUCTION_SCATTER_H_

#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Cuts a loop whose iterations meet only in reductions, as those of a histogram do, into `parts`
// that each reduce into copies of their own, and then combines those in order. Where the copies
// would be larger than the work, one part does all. Gives the loop over the parts, which is
// independent, and the loop within a part.
absl::StatusOr<Outcome> Privatize(const Func& func, const Var& loop, int64_t parts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_REDUCTION_SCATTER_H_
