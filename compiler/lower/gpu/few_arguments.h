// A device need take only 1,024 bytes of arguments. A kernel that has more gets them in a few
// buffers, which other kernels fill.

#ifndef TENSORC_COMPILER_LOWER_GPU_FEW_ARGUMENTS_H_
#define TENSORC_COMPILER_LOWER_GPU_FEW_ARGUMENTS_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Host code, for before and after the launch.
struct Bundling {
  std::vector<Stmt> before;
  std::vector<Stmt> after;
};

// Gives the host code that runs some work on the device.
using KernelLauncher = absl::FunctionRef<Stmt(const Stmt&)>;

// Each changes `body`, whose arguments are `params`, only if there are too many of its kind.
void BundleBuffers(Stmt& body, const std::vector<Param>& params, KernelLauncher launch,
                   Bundling& host);
void BundleScalars(Stmt& body, const std::vector<Param>& params, KernelLauncher launch,
                   Bundling& host);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_FEW_ARGUMENTS_H_
