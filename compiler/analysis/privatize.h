#ifndef TENSORC_COMPILER_ANALYSIS_PRIVATIZE_H_
#define TENSORC_COMPILER_ANALYSIS_PRIVATIZE_H_

#include "absl/functional/function_ref.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Moves the Allocate of each top-level temporary in to its uses, if those are all within one
// top-level statement that `wanted` accepts, and read only what was written there just before.
Stmt SinkTemporaries(const Stmt& body, absl::FunctionRef<bool(const Stmt&)> wanted);

// TVM allocates every temporary at the top, also one that each iteration of a parallel loop fills
// anew. This makes those private, in the nests that would not verify otherwise.
Func PrivatizeTemporaries(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_PRIVATIZE_H_
