#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_REDUCE_OVER_BOX_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_REDUCE_OVER_BOX_H_

#include "compiler/arith/facts.h"
#include "compiler/ir/stmt.h"

namespace tensorc {

// Rewrites each nest of plain loops around the update of a reduction, whose points are chosen by
// branches or by bounds that move with outer loops, as a box of loops around a store that selects.
// Only such a nest can be tiled.
//
// From version 2, the diagonal of a triangle stays a branch around the store, and so becomes its
// block's predicate. Then the store may also be one of independent ones.
Stmt ReduceOverBoxes(const Stmt& stmt, int version, Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_REDUCE_OVER_BOX_H_
