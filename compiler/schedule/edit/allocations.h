// Moving the statement that allocates a temporary, which decides who shares its storage.

#ifndef TENSORC_COMPILER_SCHEDULE_EDIT_ALLOCATIONS_H_
#define TENSORC_COMPILER_SCHEDULE_EDIT_ALLOCATIONS_H_

#include <vector>

#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Moves a temporary's Allocate into the innermost loop around all of its uses whose iterations
// pass nothing to one another through it. Lowering then shrinks it to what one iteration uses.
// Does nothing to a parameter.
Func SinkAllocation(const Func& func, const Buffer& buffer);

// Moves a temporary's Allocate out of `loop`, if it is in there, provided that no two iterations
// use the same element.
absl::StatusOr<Func> RaiseAllocation(const Func& func, const Buffer& buffer, const Var& loop);

// The statements that use a temporary, given the site of its Allocate.
std::vector<Site> UsersOfTemporary(const Site& allocation);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_EDIT_ALLOCATIONS_H_
