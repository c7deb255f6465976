// A sum or a product of 16-bit floats accumulates in float32, and is rounded once. It is one
// wherever a loop updates an element again and again, and reads its buffer for nothing else.

#ifndef TENSORC_COMPILER_ANALYSIS_WIDE_SUMS_H_
#define TENSORC_COMPILER_ANALYSIS_WIDE_SUMS_H_

#include "compiler/ir/func.h"

namespace tensorc {

// What `update` would store if its accumulator were `wide`, a load of float32. Null unless it adds
// to or multiplies a 16-bit float.
Expr WideUpdate(const Store& update, const Expr& wide);

// Spells that meaning out, under any schedule: each such loop keeps the unrounded values beside the
// rounded ones. The primitive `widen_accumulator` gives the same values with less work.
Func WidenNarrowSums(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_WIDE_SUMS_H_
