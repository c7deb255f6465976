#ifndef TENSORC_COMPILER_LOWER_GPU_PLACE_TEMPORARIES_H_
#define TENSORC_COMPILER_LOWER_GPU_PLACE_TEMPORARIES_H_

#include <vector>

#include "compiler/lower/gpu/map_threads.h"
#include "compiler/target/target.h"

namespace tensorc {

// Makes private each temporary whose every element only one work-item touches, and puts the others
// in the work-group's memory. One that is too large for its place gets a slice of a global buffer;
// the host must allocate those, which are returned.
std::vector<Buffer> PlaceTemporaries(MappedKernel& mapped, const GpuLimits& limits);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_PLACE_TEMPORARIES_H_
