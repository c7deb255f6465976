// Makes sizes of the data that bounds loops, so that the rules see a symbolic size.

#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_BIND_SIZES_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_BIND_SIZES_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Where a scalar parameter or a loaded value is the extent of a serial loop, an offset in an index,
// or compared with an index, and stays the same throughout its nest, a size or stride variable
// takes its place. That is bound as early as it can be, so that nests share it.
Stmt BindSizes(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_BIND_SIZES_H_
