#ifndef TENSORC_COMPILER_LOWER_GPU_NARROW_INDICES_H_
#define TENSORC_COMPILER_LOWER_GPU_NARROW_INDICES_H_

#include "compiler/lower/gpu/device_kernel.h"

namespace tensorc {

// A GPU takes several instructions and two registers for each 64-bit index. This fills
// `kernel.narrow` with the indices that the call's sizes bound, and gives the host's test that all
// of those fit in 32 bits. It comes last, as it names nodes of the body.
Expr NarrowIndices(DeviceKernel& kernel);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_NARROW_INDICES_H_
