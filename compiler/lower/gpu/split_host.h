#ifndef TENSORC_COMPILER_LOWER_GPU_SPLIT_HOST_H_
#define TENSORC_COMPILER_LOWER_GPU_SPLIT_HOST_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Gives the host's part of `func`. Each bound nest, and each stretch of work between those, is
// replaced by what `launch` makes of it. All buffers stay on the device: where the host's own
// control flow needs an element, it asks the runtime for a copy.
// `known` is the conditions on sizes under which the work runs.
using Launcher = absl::FunctionRef<Stmt(const Stmt& work, const std::vector<Expr>& known)>;
Stmt SplitHost(const Func& func, Launcher launch);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_SPLIT_HOST_H_
