#ifndef TENSORC_COMPILER_LOWER_GPU_LOWER_FOR_GPU_H_
#define TENSORC_COMPILER_LOWER_GPU_LOWER_FOR_GPU_H_

#include <vector>

#include "absl/status/statusor.h"
#include "compiler/lower/gpu/device_kernel.h"
#include "compiler/lower/lower.h"
#include "compiler/lower/passes.h"
#include "compiler/target/target.h"

namespace tensorc {

// Like Lower, but the result is host code whose buffers are all on the device. It launches kernels
// by their positions in `kernels`, to which it adds its own.
absl::StatusOr<LoweredFunc> LowerForGpu(const Func& func, const GpuLimits& limits,
                                        std::vector<DeviceKernel>& kernels,
                                        const PassObserver& observer = {});

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_LOWER_FOR_GPU_H_
