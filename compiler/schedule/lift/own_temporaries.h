// Gives nests the temporaries that carry nothing in or out of them.

#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_OWN_TEMPORARIES_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_OWN_TEMPORARIES_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// In every sequence, moves each temporary in to its uses. A variable that several nests use in
// turn, each from a fresh start, first becomes one for each.
Stmt WithOwnTemporaries(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_OWN_TEMPORARIES_H_
