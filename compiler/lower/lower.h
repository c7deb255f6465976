#ifndef TENSORC_COMPILER_LOWER_LOWER_H_
#define TENSORC_COMPILER_LOWER_LOWER_H_

#include "absl/status/statusor.h"
#include "compiler/ir/func.h"
#include "compiler/lower/passes.h"

namespace tensorc {

// A function in the form that a code generator takes:
// - There are no blocks, and every loop starts at 0 and is serial or parallel. Parallel loops do
//   not nest and hold no Return.
// - Every buffer has one dimension and no strides, and its extent is used only to allocate it.
//   `func.params` and `func.sizes` match the source function's one for one.
// - A kBufferRef has the tensor's extents and then its strides as operands.
// - Vectors are explicit, of any number of lanes. An index that is a kRamp of stride 1 is
//   contiguous; any other vector index is a gather or a scatter. Element alignment is all that a
//   parameter has; temporaries and constants start on 64 bytes.
// - Every Allocate has a placement. One on the stack has a literal extent.
struct LoweredFunc {
  Func func;
  // In terms of the sizes, the scalar parameters and kWorkerCount. It may overflow.
  Expr workspace_bytes;
  // Of an entry function, whose constants are too many to be parameters: their addresses.
  Buffer constant_table;
};

// The function is verified, and its accesses are proven or checked.
absl::StatusOr<LoweredFunc> Lower(const Func& scheduled, const PassObserver& observer = {});

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_LOWER_H_
