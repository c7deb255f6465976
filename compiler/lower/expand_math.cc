#include "compiler/lower/expand_math.h"

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Names values, and then wraps a result in the bindings.
class Lets {
 public:
  Var Add(const Expr& value) {
    binds_.push_back({MakeVar("part", value.type(), VarRole::kValue), value});
    return binds_.back().var;
  }

  Expr Around(Expr result) const {
    for (size_t i = binds_.size(); i-- > 0;)
      result = MakeLet(binds_[i].var, binds_[i].value, result);
    return result;
  }

 private:
  std::vector<Bind> binds_;
};

Expr LogOfSummedExps(const Expr& call, DType type) {
  Lets lets;
  const Var x = lets.Add(CastTo(type, call[0]));
  const Var y = lets.Add(CastTo(type, call[1]));
  const Expr zero = Constant(type, 0);
  // Two equal infinities would give NaN.
  const Expr gap = Select(Eq(x, y), zero, MakeMath(MathFn::kAbs, {x - y}));
  const Expr rest = MakeMath(MathFn::kLog1p, {MakeMath(MathFn::kExp, {zero - gap})});
  return lets.Around(CastTo(call.type(), Max(x, y) + rest));
}

// The product is exact in float32. A sum that is not gets an odd last bit, so that rounding it to
// 16 bits is rounding once.
Expr NarrowFusedMultiplyAdd(const Expr& call) {
  Lets lets;
  const Var a = lets.Add(MakeCast(kFloat32, call[0]));
  const Var b = lets.Add(MakeCast(kFloat32, call[1]));
  const Var c = lets.Add(MakeCast(kFloat32, call[2]));
  const Var product = lets.Add(MakeCast(kFloat32, a * b));
  const Var sum = lets.Add(MakeMath(MathFn::kFma, {a, b, c}));
  const Var taken = lets.Add(sum - product);
  const Var lost = lets.Add((product - (sum - taken)) + (c - taken));
  const Expr zero = Constant(kFloat32, 0);
  const Expr bits = MakeReinterpret(kInt32, sum);
  const Expr towards_zero = Select(Ne(Lt(lost, zero), Lt(sum, zero)), bits - 1, bits);
  const Expr odd = MakeBinary(ExprKind::kBitOr, towards_zero, Constant(kInt32, 1));
  const Expr is_inexact = Lt(zero, MakeMath(MathFn::kAbs, {lost}));
  return lets.Around(
      MakeCast(call.type(), Select(is_inexact, MakeReinterpret(kFloat32, odd), sum)));
}

}  // namespace

Stmt ExpandMath(const Stmt& body, bool may_use_float64) {
  return RewriteExprs(body, [&](const Expr& expr) {
    if (expr.kind() != ExprKind::kMath) return expr;
    if (expr->fn == MathFn::kLogAddExp) {
      return LogOfSummedExps(expr,
                             may_use_float64 || expr.type() == kFloat64 ? kFloat64 : kFloat32);
    }
    return expr->fn == MathFn::kFma && expr.type().bits == 16 ? NarrowFusedMultiplyAdd(expr) : expr;
  });
}

}  // namespace tensorc
