#ifndef TENSORC_COMPILER_LOWER_LOOP_KINDS_H_
#define TENSORC_COMPILER_LOWER_LOOP_KINDS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Leaves only loops that a CPU can run as marked. Thread bindings and parallel loops inside
// parallel or vectorized ones become serial, as does a vectorized loop whose iterations
// take different paths. A long or symbolic vectorized loop is cut into vectors.
Stmt SettleLoopKinds(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_LOOP_KINDS_H_
