#ifndef TENSORC_COMPILER_LOWER_VECTORIZE_H_
#define TENSORC_COMPILER_LOWER_VECTORIZE_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Replaces vectorized loops, which have literal extents, by operations on vectors. Of two nested
// ones, the outer is written out, and operands that run along it are transposed in registers.
//
// A loop with the annotation "reduce_in_lanes" that only updates one element is computed as a
// vector whose halves are combined until one lane is left.
Stmt VectorizeLoops(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_VECTORIZE_H_
