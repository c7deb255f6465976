#ifndef TENSORC_COMPILER_LOWER_GPU_SETTLE_BINDINGS_H_
#define TENSORC_COMPILER_LOWER_GPU_SETTLE_BINDINGS_H_

#include "compiler/ir/func.h"
#include "compiler/target/target.h"

namespace tensorc {

// Whether the host must work out the temporary's size each time, because it has no bound that is
// known at the call.
bool HasVaryingSize(const Buffer& buffer, const Func& func);

// Leaves only loops that a device can run as marked. An outermost parallel loop is spread over the
// grid, and other parallel loops become serial, as do bound loops around a temporary of varying
// size.
Stmt SettleBindings(const Func& func, const GpuLimits& limits);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_SETTLE_BINDINGS_H_
