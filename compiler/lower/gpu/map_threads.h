#ifndef TENSORC_COMPILER_LOWER_GPU_MAP_THREADS_H_
#define TENSORC_COMPILER_LOWER_GPU_MAP_THREADS_H_

#include <array>
#include <vector>

#include "compiler/lower/gpu/device_kernel.h"
#include "compiler/target/target.h"

namespace tensorc {

// A temporary of a kernel. Work-items that differ along an axis where it `is_apart` each need their
// own; along the other axes they use the same one.
struct KernelTemporary {
  Buffer buffer;
  std::array<bool, kGridAxes> is_apart{};
};

// In its body, each stretch that a work-item runs on its own is a Block, whose predicate says which
// work-items run it. What is outside the blocks runs alike in all of a group.
struct MappedKernel {
  DeviceKernel kernel;
  std::vector<KernelTemporary> temporaries;  // Those that are allocated outside the blocks.
};

// Turns a nest, which means what it does when run in order, into what each work-item runs. A bound
// loop that work-items cannot share out, such as one in a `while`, becomes serial.
MappedKernel MapThreads(const Stmt& nest, const GpuLimits& limits);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_MAP_THREADS_H_
