// Recognises the nest that gives a reduction its initial values.

#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_INITS_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_INITS_H_

#include "compiler/analysis/access.h"
#include "compiler/schedule/lift/nests.h"

namespace tensorc {

// `earlier` is a store under a box of loops that gives each element of it a value. Gives that store
// in terms of the axes of `block`, whose spatial points must write the same elements through
// `target`; otherwise null. Version 1 takes only indices that are the loops' own variables.
Stmt AsInit(const Stmt& earlier, const Block& block, const Access& target, int version,
            const Facts& facts);

// The condition on indices that is all of a box's body, or True, and what it guards.
struct Guarded {
  Expr condition;
  Stmt body;
};
Guarded TakeOffGuard(const Stmt& body, int version);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_INITS_H_
