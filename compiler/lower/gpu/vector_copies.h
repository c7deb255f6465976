#ifndef TENSORC_COMPILER_LOWER_GPU_VECTOR_COPIES_H_
#define TENSORC_COMPILER_LOWER_GPU_VECTOR_COPIES_H_

#include "compiler/lower/gpu/device_kernel.h"

namespace tensorc {

// A work-item has no use for vector arithmetic, but much for wide loads and stores. So a vectorized
// loop becomes an unrolled one over private arrays, which are filled and emptied a vector at a time
// wherever all its lanes run and it is aligned.
Stmt CopyInVectors(const DeviceKernel& kernel);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_VECTOR_COPIES_H_
