// Data that serves as a size or an offset. Arithmetic on data wraps, so analysis can prove little
// of it. Clamped to a range that no array reaches, a value is as good as a dimension of an
// argument, and a binding of just such a clamp has that role.

#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_BOUND_SIZE_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_BOUND_SIZE_H_

#include "compiler/ir/expr.h"

namespace tensorc {

inline constexpr int64_t kLargestBoundSize = int64_t{1} << 48;

// `data` is of kIndex. The role is kSize, which clamps at 0, or kStride.
Expr ClampedFor(VarRole role, const Expr& data);

// Whether the variable has one of those two roles, so that no loop moves it.
bool IsSizeOrStride(const Var& var);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_BOUND_SIZE_H_
