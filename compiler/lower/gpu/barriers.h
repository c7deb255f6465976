#ifndef TENSORC_COMPILER_LOWER_GPU_BARRIERS_H_
#define TENSORC_COMPILER_LOWER_GPU_BARRIERS_H_

#include "compiler/lower/gpu/device_kernel.h"

namespace tensorc {

// Puts a barrier between the blocks of a mapped kernel wherever one work-item may touch what
// another wrote, or write what another read, and turns the blocks into branches.
void InsertBarriers(DeviceKernel& kernel);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_BARRIERS_H_
