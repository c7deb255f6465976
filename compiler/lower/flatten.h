#ifndef TENSORC_COMPILER_LOWER_FLATTEN_H_
#define TENSORC_COMPILER_LOWER_FLATTEN_H_

#include "compiler/ir/func.h"

namespace tensorc {

// Gives every buffer one dimension, with declared strides and stride alignments worked into the
// index. A parameter with declared strides gets extent 0, as none of its gaps may be touched.
Func FlattenBuffers(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_FLATTEN_H_
