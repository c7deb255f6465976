#include "compiler/arith/facts.h"

#include "compiler/arith/knowledge.h"
#include "compiler/arith/simplify_expr.h"
#include "compiler/ir/ops.h"

namespace tensorc {

Facts::Facts() : knowledge_(std::make_unique<Knowledge>()) {}
Facts::Facts(const Facts& other) : knowledge_(std::make_unique<Knowledge>(*other.knowledge_)) {}
Facts::~Facts() = default;

Facts& Facts::operator=(const Facts& other) {
  if (this != &other) *knowledge_ = *other.knowledge_;
  return *this;
}

void Facts::AddLoop(const Var& var, const Expr& min, const Expr& extent) {
  Knowledge& known = *knowledge_;
  if (IsInt(min, 0) && extent.kind() == ExprKind::kInt && extent->int_value > 0) {
    return known.Define(var, {0, extent->int_value - 1});
  }
  // Multiplying out would hide the factors of a fused loop.
  std::vector<Expr> factors;
  if (extent->is_index) factors = FactorsOf(extent);
  if (factors.size() > 1) {
    int unsure = 0;
    for (const Expr& factor : factors) unsure += CanProve(Le(Index(0), factor)) ? 0 : 1;
    if (unsure <= 1 && known.IsExact(Linearize(extent))) {
      for (const Expr& factor : factors) Assume(Lt(Index(0), factor));
    }
  }
  const LinearForm first = known.ValueOf(Simplify(min));
  const LinearForm count = known.ValueOf(Simplify(extent));
  const LinearForm end = first + count;
  known.AssumeNonNegative(count - 1);
  if (!known.IsExact(end)) return known.Define(var);
  known.Define(var, {known.Bounds(first).min, known.Bounds(end - 1).max});
  if (!first.is_constant()) known.AssumeNonNegative(FormOfAtom(var) - first);
  known.AssumeNonNegative(end - FormOfAtom(var) - 1);
}

void Facts::Bind(const Var& var, const Expr& value) {
  const bool may_matter = !value->reads_memory || HasExactValue(var.type());
  DefineAs(var, may_matter ? Simplify(value) : value, /*keep_var=*/false, *knowledge_);
}

void Facts::Equate(const Var& var, const Expr& value) {
  DefineAs(var, Simplify(value), /*keep_var=*/true, *knowledge_);
}

void Facts::Assume(const Expr& condition) {
  if (condition.kind() == ExprKind::kAnd) {
    for (const Expr& term : Conjuncts(condition)) Assume(term);
  } else if (condition.kind() != ExprKind::kInt) {
    knowledge_->Assume(Simplify(condition), true);
  }
}

Expr Facts::Simplify(const Expr& expr) const { return SimplifyExpr(expr, *knowledge_); }

bool Facts::CanProve(const Expr& condition) const {
  const Expr simplified = Simplify(condition);
  return IsInt(simplified.kind() == ExprKind::kBroadcast ? simplified[0] : simplified, 1);
}

bool Facts::CanProveEqual(const Expr& a, const Expr& b) const {
  if (a->has_effect || b->has_effect) return false;
  if (!HasExactValue(a.type())) return Equal(Simplify(a), Simplify(b));
  return Equal(a, b) || CanProve(Eq(a, b));
}

Interval Facts::Bounds(const Expr& expr) const {
  Knowledge& known = *knowledge_;
  const Expr simplified = Simplify(expr);
  const Interval quick = known.Bounds(simplified);
  if (quick.is_point() || !HasExactValue(expr.type())) return quick;
  const LinearForm form = known.ValueOf(simplified);
  const Interval below{.min = known.LowerBound(form)};
  const Interval above = -Interval{.min = known.LowerBound(form * -1)};
  return Intersect(quick, Intersect(below, above));
}

FactScope::FactScope(const Facts& facts)
    : knowledge_(facts.knowledge()), mark_(knowledge_.Mark()) {}

FactScope::~FactScope() { knowledge_.ForgetSince(mark_); }

Expr Simplify(const Expr& expr) { return Facts().Simplify(expr); }

}  // namespace tensorc
