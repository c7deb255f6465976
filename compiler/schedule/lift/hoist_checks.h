// Takes bounds checks out of the nests of every scope, as CheckBounds does at the top level.

#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_HOIST_CHECKS_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_HOIST_CHECKS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Replaces a checked index by asserts early in its nest's scope, where those fail just when the
// access would. An access that depends on bound sizes gets such asserts even if it has no check, so
// that later steps can prove it inside its buffer.
Stmt HoistChecks(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_HOIST_CHECKS_H_
