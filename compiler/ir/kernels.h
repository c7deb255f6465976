// The kernels of an entry function, which is one that holds CallKernel statements.

#ifndef TENSORC_COMPILER_IR_KERNELS_H_
#define TENSORC_COMPILER_IR_KERNELS_H_

#include "absl/functional/function_ref.h"
#include "compiler/ir/func.h"

namespace tensorc {

using KernelPtr = std::shared_ptr<const Func>;

// Each once, in order of first call. Empty for any other function.
std::vector<KernelPtr> KernelsOf(const Func& entry);

// Replaces each call by what `rewrite` gives for it and for its kernel's place in KernelsOf.
Func RewriteCalls(const Func& entry, absl::FunctionRef<Stmt(CallKernel, size_t kernel)> rewrite);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_KERNELS_H_
