#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_LIFT_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_LIFT_H_

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Rewrites every nest of serial loops that holds no block as perfect nests of one block each, with
// an axis for each loop, and gives those blocks. Without `expand_temporaries` it takes no more
// memory, and so cuts fewer nests. Fails only if there is no such nest.
absl::StatusOr<Outcome> LiftBlocks(const Func& func, bool expand_temporaries);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_LIFT_H_
