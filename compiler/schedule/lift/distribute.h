#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_DISTRIBUTE_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_DISTRIBUTE_H_

#include "compiler/arith/facts.h"
#include "compiler/ir/stmt.h"
#include "compiler/schedule/edit/site.h"
#include "compiler/schedule/lift/nests.h"

namespace tensorc {

// Turns a nest of plain loops into as many perfect nests as its dependences allow. Bindings are
// inlined, and a temporary that lives across a cut may get a dimension for each loop that it
// leaves.
Stmt Distribute(const Stmt& stmt, LiftOptions options, Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_DISTRIBUTE_H_
