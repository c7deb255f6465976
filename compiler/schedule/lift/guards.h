// Takes branches out of nests, which they would keep from being cut and tiled.

#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_GUARDS_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_GUARDS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// In each perfect nest of plain loops around a branch: a condition that is the same throughout goes
// around the nest, and one that only limits a loop becomes that loop's bound.
Stmt MoveGuardsOut(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_GUARDS_H_
