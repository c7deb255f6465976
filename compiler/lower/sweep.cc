#include "compiler/lower/sweep.h"

#include <algorithm>
#include <cstdlib>
#include <unordered_set>

#include "compiler/analysis/access.h"
#include "compiler/arith/inequality.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// With steps and counts below this, no product wraps.
constexpr int64_t kReach = int64_t{1} << 31;
constexpr int kLargestIndex = 200;

Expr Lowest(const Line& line, const Expr& first, const Expr& last) {
  return line.At(line.step < 0 ? last : first);
}
Expr Highest(const Line& line, const Expr& first, const Expr& last) {
  return line.At(line.step < 0 ? first : last);
}

}  // namespace

Expr Line::At(const Expr& iteration) const { return start + iteration * step; }

Sweep::Sweep(const For& loop, const Facts& facts)
    : loop_(loop), facts_(facts), written_(BuffersWritten(loop.body)), defined_{loop.var} {
  ForEachStmt(loop.body, [&](const Stmt& stmt) {
    if (const auto* bind = stmt.As<Bind>()) defined_.insert(bind->var);
    if (const auto* allocate = stmt.As<Allocate>()) written_.push_back(allocate->buffer);
  });
  ForEachExpr(loop.body, [&](const Expr& expr) {
    if (expr.kind() == ExprKind::kLet) defined_.insert(expr[0]);
  });
}

bool Sweep::IsFixed(const Expr& expr) const {
  return !expr->has_effect && !AnyExpr(expr, [&](const Expr& part) {
    if (!part->buffer) return defined_.contains(part);
    return std::ranges::count(written_, part->buffer) > 0 ||
           !IsAlwaysInside(part->buffer, part[0], facts_);
  });
}

std::optional<Line> Sweep::LineOf(const Expr& index) const {
  if (index->size > kLargestIndex) return std::nullopt;
  const std::optional<Expr> stride = StrideOf(index, loop_.var);
  const std::optional<int64_t> step = stride ? AsInt(*stride) : std::nullopt;
  if (!step || *step <= -kReach || *step >= kReach) return std::nullopt;
  const Expr start = Substitute(index, {{loop_.var, Index(0)}});
  if (!IsFixed(start)) return std::nullopt;
  return Line{facts_.Simplify(start), *step};
}

std::vector<Touch> Sweep::TouchesOf(const Stmt& body) const {
  std::vector<Touch> touches;
  for (const Access& access : AccessesOf(body)) {
    if (access.allocated_under >= 0) continue;
    const Expr& index = access.load ? access.load[0] : access.stmt.As<Store>()->indices[0];
    touches.push_back({access.buffer, index, LineOf(index), access.is_write});
  }
  return touches;
}

// The same modulo 2^32, for an int32.
Expr Sweep::WithoutWraps(const Expr& index) const {
  const ExprKind kind = index.kind();
  if (IsFixed(index)) return facts_.Simplify(CastTo(kIndex, index));
  if (kind == ExprKind::kCast && index[0].type() == kIndex) return index[0];
  if (kind < ExprKind::kAdd || kind > ExprKind::kMul) return CastTo(kIndex, index);
  return MakeBinary(kind, WithoutWraps(index[0]), WithoutWraps(index[1]));
}

Stmt Sweep::WithoutChecks(const Expr& count, std::vector<Expr>& tests) const {
  VarMap indices;
  ForEachStmt(loop_.body, [&](const Stmt& stmt) {
    const auto* bind = stmt.As<Bind>();
    if (bind == nullptr || !bind->var.type().is_integer()) return;
    const Expr value = Substitute(bind->value, indices);
    if (value->size <= kLargestIndex && IsFixed(Substitute(value, {{loop_.var, Index(0)}}))) {
      indices[bind->var] = value;
    }
  });
  return RewriteExprs(Substitute(loop_.body, indices), [&](const Expr& expr) {
    if (expr.kind() != ExprKind::kCheckedIndex || !IsFixed(expr[1])) return expr;
    const bool is_narrow = expr[0].kind() == ExprKind::kCast && expr[0][0].type() == kInt32;
    const std::optional<Line> line = LineOf(is_narrow ? WithoutWraps(expr[0][0]) : expr[0]);
    if (!line) return expr;
    tests.push_back(StaysInside(*line, count, is_narrow ? Min(expr[1], Index(kReach)) : expr[1]));
    return line->At(loop_.var);
  });
}

Expr Together(const std::vector<Expr>& tests, const Facts& facts) {
  std::unordered_set<Expr, ExprHash, ExprEqual> seen;
  Expr all = True();
  for (const Expr& test : tests) {
    for (const Expr& term : Conjuncts(facts.Simplify(test))) {
      if (seen.insert(term).second) all = And(all, term);
    }
  }
  return all;
}

Expr StaysInside(const Line& line, const Expr& count, const Expr& extent) {
  const auto is_inside = [&](const Expr& index) {
    return And(Le(Index(0), index), Lt(index, extent));
  };
  return AllOf({line.step == 0 ? True() : Le(count, Index(kReach)), is_inside(line.start),
                is_inside(line.At(count - 1))});
}

Expr StayApart(const Line& a, const Line& b, const Expr& first, const Expr& last) {
  return Or(Lt(Highest(a, first, last), Lowest(b, first, last)),
            Lt(Highest(b, first, last), Lowest(a, first, last)));
}

Expr KeepOrder(const Line& early, const Line& late, const Expr& lanes) {
  const int64_t step = std::abs(early.step);
  const Expr ahead = (Linearize(late.start - early.start) * (early.step / step)).ToExpr();
  return Or(Or(Le(ahead, Index(0)), Le(lanes * step, ahead)),
            Ne(FloorMod(ahead, Index(step)), Index(0)));
}

}  // namespace tensorc
