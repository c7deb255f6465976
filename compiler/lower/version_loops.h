#ifndef TENSORC_COMPILER_LOWER_VERSION_LOOPS_H_
#define TENSORC_COMPILER_LOWER_VERSION_LOOPS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Gives each innermost loop with the hint kTryLanes faster versions, which tests at run time pick:
// one without bounds checks, and one in lanes for when its accesses do not overlap. A loop that
// cannot run in lanes still skips in lanes over iterations that do nothing, as a search does, or
// computes in lanes what depends on no other iteration, or runs beside those of the next rows.
Stmt VersionLoops(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_VERSION_LOOPS_H_
