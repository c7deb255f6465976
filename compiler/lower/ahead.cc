#include "compiler/lower/ahead.h"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>
#include <unordered_set>

#include "compiler/arith/simplify.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

constexpr int kVectorsAhead = 4;
constexpr size_t kMostArrays = 16;
// In instructions. A value from an array costs a load, and its share of a store.
constexpr int kCostOfArray = 2;
constexpr int kCostOfSlowOperation = 8;

class Splitter {
 public:
  Splitter(const For& loop, const Sweep& sweep, int64_t length)
      : loop_(loop), sweep_(sweep), written_(BuffersWritten(loop.body)), length_(length) {}

  // Bindings and stores that run in every iteration give their free values to `early`.
  Stmt Split(const Stmt& stmt) {
    if (stmt.As<Bind>() == nullptr && stmt.As<Store>() == nullptr) return stmt;
    const auto* bind = stmt.As<Bind>();
    if (bind == nullptr || !IsFree(bind->value)) {
      return MapOwnExprs(stmt, [&](const Expr& expr) { return Split(expr); });
    }
    free_.insert(bind->var);
    early.push_back(stmt);
    Count(bind->value);
    return {};
  }

  // Any use of a moved binding that is left, as under a branch.
  Stmt Finish(const Stmt& rest) {
    return RewriteExprs(
        rest, [&](const Expr& expr) { return free_.contains(expr) ? FromArray(expr) : expr; });
  }

  bool Pays() const {
    return arrays.size() <= kMostArrays && saved_ >= kCostOfArray * std::ssize(arrays) + 6;
  }

  const Var place = IndexVar("place");
  std::vector<Stmt> arrays;
  std::vector<Stmt> early;

 private:
  bool IsFree(const Expr& expr) const {
    if (expr.kind() == ExprKind::kVar)
      return expr == loop_.var || free_.contains(expr) || sweep_.IsFixed(expr);
    if (expr.kind() == ExprKind::kLet) return false;
    if (!expr->buffer)
      return std::ranges::all_of(expr->operands, [&](const Expr& e) { return IsFree(e); });
    const std::optional<Line> line = sweep_.LineOf(expr[0]);
    return line && std::abs(line->step) <= 4 && std::ranges::count(written_, expr->buffer) == 0;
  }

  int CostOf(const Expr& expr, std::unordered_set<Expr, ExprHash, ExprEqual>& seen) const {
    if (expr->operands.empty() || expr->is_index || sweep_.IsFixed(expr) ||
        !seen.insert(expr).second)
      return 0;
    if (expr->buffer) return 0;
    if (expr.kind() == ExprKind::kCheckedIndex) return CostOf(expr[0], seen);
    const ExprKind kind = expr.kind();
    int cost = kind == ExprKind::kMath || kind == ExprKind::kDiv ? kCostOfSlowOperation
               : kind == ExprKind::kCast                         ? (expr[0].type().is_float() ? 3
                                                                    : expr.type().is_float()  ? 1
                                                                                              : 0)
                                                                 : 1;
    for (const Expr& operand : expr->operands) cost += CostOf(operand, seen);
    return cost;
  }

  void Count(const Expr& expr) { saved_ += CostOf(expr, counted_); }

  Expr FromArray(const Expr& expr) {
    Expr& load = loads_[expr];
    if (load) return load;
    const Buffer array({"ahead", expr.type(), {Index(length_)}, {}, Scope::kLocal});
    arrays.push_back(MakeStmt(Allocate{array}));
    early.push_back(MakeStore(array, {place}, expr));
    Count(expr);
    return load = MakeLoad(array, {place});
  }

  Expr Split(const Expr& expr) {
    const ExprKind kind = expr.kind();
    if (IsFree(expr)) {
      std::unordered_set<Expr, ExprHash, ExprEqual> seen;
      return UsesAnyVar(expr, free_) || CostOf(expr, seen) > kCostOfArray ? FromArray(expr) : expr;
    }
    // Their other operands may not run.
    if (kind == ExprKind::kSelect || kind == ExprKind::kAnd || kind == ExprKind::kOr ||
        kind == ExprKind::kLet) {
      return expr;
    }
    // A product stays with the sum that it fuses with, so that every version rounds alike.
    const bool sums = expr.type().is_float() && (kind == ExprKind::kAdd || kind == ExprKind::kSub);
    return MapOperands(expr, [&](const Expr& operand) {
      if (!sums || operand.kind() != ExprKind::kMul) return Split(operand);
      return MapOperands(operand, [&](const Expr& factor) { return Split(factor); });
    });
  }

  const For& loop_;
  const Sweep& sweep_;
  const std::vector<Buffer> written_;
  int64_t length_;
  VarSet free_;
  std::unordered_map<Expr, Expr, ExprHash, ExprEqual> loads_;
  std::unordered_set<Expr, ExprHash, ExprEqual> counted_;
  int saved_ = 0;
};

}  // namespace

std::optional<Ahead> ComputeAhead(const For& loop, const Sweep& sweep, int lanes) {
  constexpr int kLargestBody = 2000;
  int64_t size = 0;
  ForEachExpr(loop.body, [&](const Expr&) { ++size; });
  if (size > kLargestBody) return std::nullopt;
  const int64_t length = int64_t{kVectorsAhead} * lanes;
  Splitter splitter(loop, sweep, length);
  std::vector<Stmt> rest;
  for (const Stmt& stmt : StmtsOf(loop.body)) rest.push_back(splitter.Split(stmt));
  const Stmt in_order = splitter.Finish(MakeSeq(rest));
  if (!splitter.Pays()) return std::nullopt;
  const Var first = IndexVar("first");
  const auto at = [&](const Stmt& stmt, const Expr& place) {
    return CloneStmt(stmt, {{splitter.place, place}, {loop.var, first + place}});
  };
  const Var vector = IndexVar("vector");
  const Var lane = IndexVar("lane");
  const Var step = FreshVar(loop.var);
  const Stmt early = MakeFor(lane, Index(lanes), at(MakeSeq(splitter.early), vector * lanes + lane),
                             LoopKind::kVectorized);
  return Ahead{MakeSeq({MakeSeq(splitter.arrays), MakeFor(vector, Index(kVectorsAhead), early),
                        MakeStmt(For{.var = step,
                                     .min = Index(0),
                                     .extent = Index(length),
                                     .body = at(in_order, step),
                                     .annotations = loop.annotations})}),
               first, length};
}

}  // namespace tensorc
