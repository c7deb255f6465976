#ifndef TENSORC_COMPILER_SCHEDULE_STORAGE_DECOMPOSE_PADDING_H_
#define TENSORC_COMPILER_SCHEDULE_STORAGE_DECOMPOSE_PADDING_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// For a block that stores `value if condition else constant`: a new block, which it gives, stores
// the constant everywhere before `loop`, and the old one runs only where the condition holds.
absl::StatusOr<Outcome> DecomposePadding(const Func& func, int64_t block, const Var& loop);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_STORAGE_DECOMPOSE_PADDING_H_
