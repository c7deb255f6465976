#ifndef TENSORC_COMPILER_LOWER_GPU_LEAN_LOOPS_H_
#define TENSORC_COMPILER_LOWER_GPU_LEAN_LOOPS_H_

#include "compiler/lower/gpu/device_kernel.h"

// Work that a device's own compiler leaves in a kernel's inner loops.
namespace tensorc {

// Divides a work-group's id by sizes once, at the start, and drops the guards that the number of
// groups settles.
Stmt NameGroupCoordinates(const DeviceKernel& kernel);

// Gives an unrolled nest a version without the guard of its tail, so that its steps can overlap.
Stmt VersionUnrolledTails(const DeviceKernel& kernel);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_LEAN_LOOPS_H_
