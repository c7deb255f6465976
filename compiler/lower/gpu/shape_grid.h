#ifndef TENSORC_COMPILER_LOWER_GPU_SHAPE_GRID_H_
#define TENSORC_COMPILER_LOWER_GPU_SHAPE_GRID_H_

#include "compiler/lower/gpu/device_kernel.h"
#include "compiler/target/target.h"

namespace tensorc {

// Chooses the axes of the kernel that runs `nest`, and gives it a body in which the ids of the
// work-group stand for the loops over blockIdx, and every loop over threadIdx fits in the group.
DeviceKernel ShapeGrid(const Stmt& nest, const GpuLimits& limits);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_SHAPE_GRID_H_
