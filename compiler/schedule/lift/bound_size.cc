#include "compiler/schedule/lift/bound_size.h"

#include "compiler/ir/ops.h"

namespace tensorc {
Expr ClampedFor(VarRole role, const Expr& data) {
  const Expr lowest = Index(role == VarRole::kSize ? 0 : -kLargestBoundSize);
  return MakeBinary(ExprKind::kMin, MakeBinary(ExprKind::kMax, data, lowest),
                    Index(kLargestBoundSize));
}

bool IsSizeOrStride(const Var& var) {
  return var->role == VarRole::kSize || var->role == VarRole::kStride;
}

}  // namespace tensorc
