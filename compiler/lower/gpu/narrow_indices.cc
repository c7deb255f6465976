#include "compiler/lower/gpu/narrow_indices.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Below 2^31 by more than the host's rounding.
constexpr double kLargest = 2'147'000'000;
// The host would spend longer on its test than the device saves.
constexpr int kLargestBound = 400;

Expr Real(double value) { return MakeFloat(kFloat64, value); }

Expr Larger(const Expr& a, const Expr& b) { return Equal(a, b) ? a : Max(a, b); }

class Narrower {
 public:
  explicit Narrower(DeviceKernel& kernel) : kernel_(kernel), facts_(kernel.facts()) {
    // A scalar that is no size may well be large, as a seed is.
    for (const Param& param : kernel.params) {
      if (param.var && param.var->is_index && param.var->role == VarRole::kSize)
        sizes_.insert(param.var);
    }
    for (const DeviceKernel::Axis& axis : kernel.axes) {
      if (axis.groups->is_index) bounds_[axis.group_id] = Magnitude(axis.groups);
      bounds_[axis.local_id] = Magnitude(Index(axis.group_size));
    }
  }

  Expr Run() && {
    Visit(kernel_.body);
    Expr fits = True();
    for (const Expr& bound : tested_) fits = And(fits, Lt(bound, Real(kLargest)));
    if (tested_.empty()) kernel_.narrow.clear();
    return fits;
  }

 private:
  // Of what the host can compute. At least 1, so that a product bounds its factors.
  static Expr Magnitude(const Expr& exact) {
    if (const auto literal = AsInt(exact))
      return Real(std::max(std::abs(static_cast<double>(*literal)), 1.0));
    return Max(MakeMath(MathFn::kAbs, {MakeCast(kFloat64, exact)}), Real(1));
  }

  bool IsKnownToHost(const Expr& expr) const {
    return std::ranges::all_of(VarsOf(expr), [&](const Var& var) { return sizes_.contains(var); });
  }

  // Null if there is none.
  Expr BoundOf(const Expr& expr) {
    if (!expr->is_index || expr.type() != kIndex) return {};
    if (const auto known = bounds_.find(expr); known != bounds_.end()) return known->second;
    Expr bound = Derive(expr);
    if (bound && bound->size > kLargestBound) bound = {};
    return bounds_[expr] = bound;
  }

  Expr Derive(const Expr& expr) {
    if (const auto literal = AsInt(expr))
      return std::abs(static_cast<double>(*literal)) < kLargest ? Magnitude(expr) : Expr();
    if (expr.kind() == ExprKind::kVar) return sizes_.contains(expr) ? Magnitude(expr) : Expr();
    if (expr.kind() != ExprKind::kSelect && !IsBinary(expr.kind())) return {};
    const size_t first = expr->operands.size() - 2;
    const Expr a = BoundOf(expr[first]);
    const Expr b = BoundOf(expr[first + 1]);
    if (!a || !b) return {};
    switch (expr.kind()) {
      case ExprKind::kAdd:
      case ExprKind::kSub:
        return a + b;
      case ExprKind::kMul:
        return a * b;
      case ExprKind::kFloorDiv:
      case ExprKind::kTruncDiv:
        return IsKnownToHost(expr[1]) ? MakeBinary(ExprKind::kDiv, a, Magnitude(expr[1])) + Real(1)
                                      : a;
      case ExprKind::kFloorMod:
      case ExprKind::kTruncMod:
        return b;
      case ExprKind::kMin:
      case ExprKind::kMax:
      case ExprKind::kSelect:
        return Larger(a, b);
      default:
        return {};
    }
  }

  // A sum or a product that is tested bounds its operands too.
  void Visit(const Expr& expr, bool is_covered) {
    const Expr bound = BoundOf(expr);
    const bool fits = bound && !is_covered && IntervalOf(kInt32).Contains(facts_.Bounds(expr));
    if (bound && !fits) {
      kernel_.narrow.insert(expr.get());
      if (!is_covered && seen_.insert(bound).second) tested_.push_back(bound);
    }
    const ExprKind kind = expr.kind();
    const bool covers =
        bound && !fits &&
        (kind == ExprKind::kAdd || kind == ExprKind::kSub || kind == ExprKind::kMul);
    for (const Expr& operand : expr->operands) Visit(operand, covers);
  }

  void Visit(const Stmt& stmt) {
    if (const auto* bind = stmt.As<Bind>()) bounds_[bind->var] = BoundOf(bind->value);
    if (const auto* loop = stmt.As<For>()) bounds_[loop->var] = BoundOf(loop->extent);
    ForEachOwnExpr(stmt, [&](const Expr& expr) { Visit(expr, false); });
    ForEachChild(stmt, facts_, [&](const Stmt& child) { Visit(child); });
  }

  DeviceKernel& kernel_;
  Facts facts_;
  VarSet sizes_;
  std::unordered_map<Expr, Expr, ExprHash, ExprEqual> bounds_;
  std::unordered_set<Expr, ExprHash, ExprEqual> seen_;
  std::vector<Expr> tested_;
};

}  // namespace

Expr NarrowIndices(DeviceKernel& kernel) { return Narrower(kernel).Run(); }

}  // namespace tensorc
