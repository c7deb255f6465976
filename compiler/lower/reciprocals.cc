#include "compiler/lower/reciprocals.h"

#include <cmath>
#include <limits>
#include <unordered_map>
#include <vector>

#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/lower/inequality.h"

namespace tensorc {
namespace {

bool IsDivision(const Expr& expr) {
  return expr.kind() == ExprKind::kDiv && expr.type().bits >= 32;
}

bool IsVectorized(const Stmt& stmt) {
  return stmt.As<For>() != nullptr && stmt.As<For>()->kind == LoopKind::kVectorized;
}

double SmallestNormal(DType type) {
  return type.bits == 32 ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min();
}

Expr IsNormal(const Expr& value) {
  const DType type = value.type();
  const Expr size = MakeMath(MathFn::kAbs, {value});
  return And(Le(MakeFloat(type, SmallestNormal(type)), size),
             Le(size, MakeFloat(type, LargestFinite(type))));
}

Expr WithLiteralReciprocal(const Expr& expr) {
  if (!IsDivision(expr) || expr[1].kind() != ExprKind::kFloat) return expr;
  const Expr reciprocal = MakeFloat(expr.type(), 1 / expr[1]->float_value);
  const double size = std::abs(reciprocal->float_value);
  return std::isfinite(size) && size >= SmallestNormal(expr.type()) ? expr[0] * reciprocal : expr;
}

class Hoister {
 public:
  Stmt Visit(const Stmt& stmt) {
    if (stmt.As<For>() != nullptr && stmt.As<For>()->kind != LoopKind::kParallel) {
      if (!AnyExpr(stmt, IsDivision)) return stmt;
      const std::vector<Expr> divisors = UnchangedDivisors(stmt);
      if (!divisors.empty()) return Version(stmt, divisors);
    }
    return MapChildren(stmt, facts_, [&](const Stmt& child) { return Visit(child); });
  }

 private:
  // Of those in vector code, the ones that can be computed before the loop, run or not.
  std::vector<Expr> UnchangedDivisors(const Stmt& loop) const {
    VarSet defined;
    const std::vector<Buffer> stored = BuffersWritten(loop);
    BufferSet changed(stored.begin(), stored.end());
    ForEachStmt(loop, [&](const Stmt& stmt) {
      if (const auto* inner = stmt.As<For>()) defined.insert(inner->var);
      if (const auto* bind = stmt.As<Bind>()) defined.insert(bind->var);
      if (const auto* allocate = stmt.As<Allocate>()) changed.insert(allocate->buffer);
    });
    const auto pins = [&](const Expr& part) {
      if (part.kind() != ExprKind::kLoad) return defined.contains(part);
      return changed.contains(part->buffer) || !IsAlwaysInside(part->buffer, part[0], facts_);
    };
    std::vector<Expr> divisors;
    ForEachStmt(loop, [&](const Stmt& stmt) {
      if (!IsVectorized(stmt)) return;
      ForEachExpr(stmt, [&](const Expr& expr) {
        if (expr.kind() == ExprKind::kLet) defined.insert(expr[0]);
        if (!IsDivision(expr) || expr[1].kind() == ExprKind::kFloat) return;
        if (!expr[1]->has_effect && !AnyExpr(expr[1], pins)) divisors.push_back(expr[1]);
      });
    });
    return divisors;
  }

  Stmt Version(const Stmt& loop, const std::vector<Expr>& divisors) {
    std::unordered_map<Expr, Var, ExprHash, ExprEqual> reciprocals;
    std::vector<Stmt> stmts;
    Expr all_normal = True();
    for (const Expr& divisor : divisors) {
      Var& reciprocal = reciprocals[divisor];
      if (reciprocal) continue;
      reciprocal = MakeVar("reciprocal", divisor.type(), VarRole::kValue);
      const Expr value = MakeBinary(ExprKind::kDiv, Constant(divisor.type(), 1), divisor);
      stmts.push_back(CloneStmt(MakeStmt(Evaluate{value})));
      stmts.back() = MakeStmt(Bind{reciprocal, stmts.back().As<Evaluate>()->value});
      all_normal = And(all_normal, IsNormal(reciprocal));
    }
    const Stmt multiplying = RewriteExprs(loop, [&](const Expr& expr) {
      const auto found = IsDivision(expr) ? reciprocals.find(expr[1]) : reciprocals.end();
      return found == reciprocals.end() ? expr : expr[0] * found->second;
    });
    if (multiplying == loop) return loop;
    stmts.push_back(MakeIf(all_normal, Visit(CloneStmt(multiplying)), loop));
    return MakeSeq(stmts);
  }

  Facts facts_;
};

}  // namespace

Stmt MultiplyByReciprocals(const Stmt& body) {
  return Hoister().Visit(RewriteStmts(body, [](const Stmt& stmt) {
    return IsVectorized(stmt) ? RewriteExprs(stmt, WithLiteralReciprocal) : stmt;
  }));
}

}  // namespace tensorc
