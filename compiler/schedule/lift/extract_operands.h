// Leaves a contraction nothing to do at each step but load, multiply and add.

#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_EXTRACT_OPERANDS_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_EXTRACT_OPERANDS_H_

#include "compiler/arith/facts.h"
#include "compiler/ir/stmt.h"

namespace tensorc {

// Where a box of plain loops sums products, a factor that many points share and that is scaled
// (`alpha * A[i, k]`) or picked by data (`A[I[i], k]`) becomes a temporary before the loops.
Stmt ExtractOperands(const Stmt& stmt, Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_EXTRACT_OPERANDS_H_
