// A multiplication may fuse with the addition that takes it, and then is not rounded. Schedules
// copy expressions to where they are used, so one copy of a named product could be fused and
// another not, and `p - floor(p)` be negative.

#ifndef TENSORC_COMPILER_ANALYSIS_NAMED_PRODUCTS_H_
#define TENSORC_COMPILER_ANALYSIS_NAMED_PRODUCTS_H_

#include "compiler/ir/func.h"

namespace tensorc {

// Casts to its own type, which keeps it from fusing, each float product that has several uses.
Func RoundSharedProducts(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_NAMED_PRODUCTS_H_
