#ifndef TENSORC_COMPILER_DRIVER_LARGE_CONSTANTS_H_
#define TENSORC_COMPILER_DRIVER_LARGE_CONSTANTS_H_

#include <cstdint>

#include "compiler/driver/variant.h"

namespace tensorc {

// A device limits the size of one buffer. This cuts each larger constant into pieces, and has each
// load of it pick its piece.
void SplitLargeConstants(PreparedFunc& prepared, int64_t largest_bytes);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_DRIVER_LARGE_CONSTANTS_H_
