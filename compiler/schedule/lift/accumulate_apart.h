// Finds the reductions in recurrences and factorisations, which read the array that they update.

#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_ACCUMULATE_APART_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_ACCUMULATE_APART_H_

#include "compiler/arith/facts.h"
#include "compiler/ir/stmt.h"

namespace tensorc {

// Where a box of plain loops updates some elements of a buffer from others that it never writes, as
// `H[t + 1, i] += W[i, k] * H[t, k]` does, it updates a copy instead, which is then written back.
Stmt AccumulateApart(const Stmt& stmt, Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_ACCUMULATE_APART_H_
