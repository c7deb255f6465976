#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_LIFT_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_LIFT_H_

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

inline constexpr int kLatestLiftVersion = 2;

// Rewrites every nest of serial loops that holds no block as perfect nests of one block each, with
// an axis for each loop, and gives those blocks. Without `expand_temporaries` it takes no more
// memory, and so cuts fewer nests. Fails if there is nothing to do.
//
// Stored traces go on from the result, so tests/compat holds each released version to it.
absl::StatusOr<Outcome> LiftBlocks(const Func& func, bool expand_temporaries, int64_t version);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_LIFT_H_
