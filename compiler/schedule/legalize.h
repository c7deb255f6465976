#ifndef TENSORC_COMPILER_SCHEDULE_LEGALIZE_H_
#define TENSORC_COMPILER_SCHEDULE_LEGALIZE_H_

#include "compiler/ir/func.h"

namespace tensorc {

// Makes serial each parallel, vectorized or bound loop whose iterations meet only as their author
// may mean them to: in reductions, in atomic updates, or where data picks the elements. Their
// result is that of running in order, and the rules find the threads again. A reduction that is
// bound to work-items stays on them, as after `bind`. Other races are left to be refused.
Func LegalizeLoops(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LEGALIZE_H_
