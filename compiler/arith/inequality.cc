#include "compiler/arith/inequality.h"

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

std::optional<LinearForm> ExcessOf(const Expr& comparison) {
  const bool is_strict = comparison.kind() == ExprKind::kLt;
  if (!is_strict && comparison.kind() != ExprKind::kLe) return std::nullopt;
  if (!comparison->is_index || comparison[0].type() != kIndex) return std::nullopt;
  LinearForm excess = Linearize(comparison[0]) - Linearize(comparison[1]) + (is_strict ? 1 : 0);
  // Sums of a few such numbers cannot wrap.
  constexpr int64_t kLargest = int64_t{1} << 48;
  const auto is_huge = [](int64_t number) { return number > kLargest || number < -kLargest; };
  if (excess.overflowed || is_huge(excess.constant)) return std::nullopt;
  for (const Term& term : excess.terms) {
    if (is_huge(term.coefficient)) return std::nullopt;
  }
  return excess;
}

Expr AtMostZero(const LinearForm& excess) { return Le(excess.ToExpr(), Index(0)); }

std::optional<Expr> UpperBoundFrom(const Expr& term, const Var& var) {
  const auto excess = ExcessOf(term);
  const int64_t step = excess ? excess->CoefficientOf(var) : 0;
  if (step <= 0) return std::nullopt;
  const Expr room = (FormOfAtom(var) * step - *excess + step).ToExpr();
  if (UsesVar(room, var)) return std::nullopt;
  return FloorDiv(room, Index(step));
}

bool IsAlwaysInside(const Buffer& buffer, const Expr& index, const Facts& facts) {
  return index->is_index && facts.CanProve(Lt(index, buffer->shape[0])) &&
         facts.CanProve(Le(Index(0), index));
}

}  // namespace tensorc
