#ifndef TENSORC_COMPILER_SCHEDULE_EDIT_DETACH_H_
#define TENSORC_COMPILER_SCHEDULE_EDIT_DETACH_H_

#include <cstddef>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

// What it takes for a block to leave a nest that it shares with its producers or its consumers.
// `depth` is that nest's place on the block's path.
namespace tensorc {

// Allocates before the nest the temporaries that the block uses and that live within it.
absl::StatusOr<Func> RaiseTemporaries(const Func& func, const Site& block, size_t depth);

// Proves that what the block reads still holds the same values when the nest is over.
absl::Status CheckInputsSettled(const Site& block, size_t depth);

// Proves that the block may run before everything else in the nest.
absl::Status CheckMayLead(const Site& block, size_t depth);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_EDIT_DETACH_H_
