#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_DISTRIBUTE_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_DISTRIBUTE_H_

#include "compiler/arith/facts.h"
#include "compiler/ir/stmt.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

bool HoldsLoop(const Stmt& stmt);

// The loops that span a box, down to what they hold.
Site BoxOf(const Stmt& stmt);

// Turns a nest of plain loops into as many perfect nests as its dependences allow. Bindings are
// inlined, and if `expands`, a temporary that lives across a cut gets a dimension for each loop
// that it leaves.
Stmt Distribute(const Stmt& stmt, bool expands, Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_DISTRIBUTE_H_
