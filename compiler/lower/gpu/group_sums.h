#ifndef TENSORC_COMPILER_LOWER_GPU_GROUP_SUMS_H_
#define TENSORC_COMPILER_LOWER_GPU_GROUP_SUMS_H_

#include "compiler/lower/gpu/device_kernel.h"

namespace tensorc {

// Where the first work-item adds up a float32 array of local memory, in a loop with the hint
// kReduceInLanes, the whole group does that instead: in sub-groups, if the device has them.
// The barriers are in place.
Stmt SumInGroups(DeviceKernel& kernel);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_GROUP_SUMS_H_
