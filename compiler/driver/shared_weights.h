// A schedule packs a weight to suit itself, so one that has several users would be stored several
// times. This finds those beforehand, and the rules then give each one form that serves all.

#ifndef TENSORC_COMPILER_DRIVER_SHARED_WEIGHTS_H_
#define TENSORC_COMPILER_DRIVER_SHARED_WEIGHTS_H_

#include <vector>

#include "compiler/ir/func.h"

namespace tensorc {

// Sets BufferNode::shared_columns, in the functions and in their kernels. Constants are marked.
std::vector<Func> MarkSharedWeights(std::vector<Func> funcs, size_t num_targets);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_DRIVER_SHARED_WEIGHTS_H_
