#ifndef TENSORC_COMPILER_CODEGEN_OPENCL_OPENCL_PROGRAM_H_
#define TENSORC_COMPILER_CODEGEN_OPENCL_OPENCL_PROGRAM_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/lower/gpu/device_kernel.h"
#include "compiler/lower/lower.h"
#include "compiler/lower/passes.h"
#include "compiler/module/module_writer.h"
#include "compiler/target/target.h"

namespace tensorc {

// The OpenCL C 1.2 of one variant of a module.
class OpenClProgram {
 public:
  explicit OpenClProgram(const GpuLimits& limits) : limits_(limits) {}

  // Takes the kernels of a scheduled function, and gives its host code. `may_alias` has the pairs
  // of parameters that may be the same tensor.
  absl::StatusOr<LoweredFunc> Add(const Func& func,
                                  const std::vector<std::pair<int, int>>& may_alias,
                                  const PassObserver& observer = {});

  // The largest work-group, and the most local memory, of the kernels so far.
  GpuLimits Needs() const;
  runtime::OpenClSpec Finish() const;

 private:
  GpuLimits limits_;
  std::vector<DeviceKernel> kernels_;
  std::vector<std::string> names_;  // For each kernel; not yet safe or distinct.
  std::vector<Buffer> may_alias_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_CODEGEN_OPENCL_OPENCL_PROGRAM_H_
