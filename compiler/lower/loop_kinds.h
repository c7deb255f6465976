#ifndef TENSORC_COMPILER_LOWER_LOOP_KINDS_H_
#define TENSORC_COMPILER_LOWER_LOOP_KINDS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Leaves only loops that a CPU can run as marked. Thread bindings become serial, as do parallel
// loops in a vectorized one or deep in a parallel one, and a vectorized loop whose iterations take
// different paths. A long or symbolic vectorized loop is cut into vectors.
Stmt SettleLoopKinds(const Stmt& body);

// Makes one loop of directly nested parallel ones. This comes last, because the divisions that it
// brings in would hide the loops' ranges from the other passes.
Stmt CollapseParallelLoops(const Stmt& stmt);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_LOOP_KINDS_H_
