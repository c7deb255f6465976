#ifndef TENSORC_COMPILER_ANALYSIS_BOUNDS_H_
#define TENSORC_COMPILER_ANALYSIS_BOUNDS_H_

#include "absl/status/statusor.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Proves each access inside its buffer or gives it a check: an Assert before the loops where that
// fails exactly when the access would, and a kCheckedIndex elsewhere. An access that is certainly
// made and certainly outside is a kProgramError. Does nothing if `bounds_handled` is set; sets it.
absl::StatusOr<Func> CheckBounds(const Func& func);

// For an unchecked build.
Func DropBoundsChecks(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_BOUNDS_H_
