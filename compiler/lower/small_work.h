#ifndef TENSORC_COMPILER_LOWER_SMALL_WORK_H_
#define TENSORC_COMPILER_LOWER_SMALL_WORK_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Where sizes decide how much work a parallel loop holds, has the call run it as one task if that
// is too little to wake other threads for. Nested parallel loops have been collapsed.
Stmt KeepSmallWorkOnOneThread(const Stmt& stmt);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_SMALL_WORK_H_
