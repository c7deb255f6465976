#include "compiler/codegen/multiply_add.h"

namespace tensorc {

std::optional<size_t> FusedProductOf(const Expr& sum) {
  const bool adds = sum.kind() == ExprKind::kAdd || sum.kind() == ExprKind::kSub;
  if (!adds || !sum.type().is_float() || sum.type().bits < 32) return std::nullopt;
  if (sum[1].kind() == ExprKind::kMul) return 1;
  return sum[0].kind() == ExprKind::kMul ? std::optional<size_t>(0) : std::nullopt;
}

}  // namespace tensorc
