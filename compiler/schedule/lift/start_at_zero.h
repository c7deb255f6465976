// Shifts loops and axes to start at 0, as the primitives that make tiles need them to.

#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_START_AT_ZERO_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_START_AT_ZERO_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// One loop, whose start has the same value throughout it. A start with an effect stays.
Stmt LoopFromZero(const Stmt& stmt);
// The axes of one block, but for those whose start the block may change.
Stmt AxesFromZero(const Stmt& stmt);

// Both, in every box of serial loops around a block, where the start is an index.
Stmt StartAtZero(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_START_AT_ZERO_H_
