// Lowers an entry function, given its kernels lowered. Its tensors and the kernels' workspaces get
// one plan of memory, in which those that are not live together share a place.

#ifndef TENSORC_COMPILER_LOWER_LOWER_ENTRY_H_
#define TENSORC_COMPILER_LOWER_LOWER_ENTRY_H_

#include "compiler/lower/lower.h"

namespace tensorc {

// `kernels` follows KernelsOf(entry). On a device the tensors are buffers of that device.
LoweredFunc LowerEntry(const Func& entry, const std::vector<LoweredFunc>& kernels, bool on_device);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_LOWER_ENTRY_H_
