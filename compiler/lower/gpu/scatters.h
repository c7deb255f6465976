#ifndef TENSORC_COMPILER_LOWER_GPU_SCATTERS_H_
#define TENSORC_COMPILER_LOWER_GPU_SCATTERS_H_

#include "compiler/arith/simplify.h"
#include "compiler/ir/stmt.h"

namespace tensorc {

// For a nest whose iterations meet only in elements that they assign or reduce into. Reductions of
// 32-bit integers become atomic. Other updates are listed, sorted by their element, and applied in
// the loop's order. Null if it is no such nest.
Stmt ShareOutScatter(const Stmt& nest, const Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_SCATTERS_H_
