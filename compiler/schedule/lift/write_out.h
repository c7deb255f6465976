#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_WRITE_OUT_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_WRITE_OUT_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Writes out the loops over a small window that sum several local variables, clamp their indices,
// or work in a small array of their own, and gives each value of those a name. The nest around them
// is then one elementwise stage, where it would be a reduction for each variable with a version for
// each border.
Stmt WriteOutWindows(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_WRITE_OUT_H_
