#ifndef TENSORC_COMPILER_IR_BARRIERS_H_
#define TENSORC_COMPILER_IR_BARRIERS_H_

#include "absl/status/statusor.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Takes the barriers out of a function as its author wrote it, so that running it in order gives
// what they ask for. Each loop over threadIdx is cut in two at a barrier inside it, and what a
// work-item keeps across the cut gets an element for each. Lowering places barriers between such
// loops by itself.
absl::StatusOr<Func> SplitAtBarriers(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_BARRIERS_H_
