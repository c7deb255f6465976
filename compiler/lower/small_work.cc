#include "compiler/lower/small_work.h"

#include "compiler/arith/facts.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Work is counted in nodes of expressions, of which a core gets through about eight in a cycle.
constexpr int64_t kWorthAFork = 40'000;
constexpr int64_t kMathNodes = 100;
// A longer formula would cost the call too much.
constexpr int kLongestFormula = 1000;

enum class Sample : uint8_t { kFirst, kMiddle };

// Also keeps products from overflowing.
Expr Capped(const Expr& count) { return Min(count, Index(kWorthAFork)); }

// Judges each loop by one of its iterations. Null where data decides.
Expr WorkOf(const Stmt& stmt, Sample sample, VarMap& values) {
  int64_t nodes = 0;
  bool is_known = stmt.As<While>() == nullptr;
  ForEachOwnExpr(stmt, [&](const Expr& own) {
    ForEachExpr(own, [&](const Expr& expr) {
      nodes += expr.kind() == ExprKind::kMath ? kMathNodes : expr->is_index ? 0 : 2;
      is_known &= expr.kind() != ExprKind::kCallPacked;
    });
  });
  const auto as_index = [&](const Expr& expr) {
    const Expr value = Substitute(expr, values);
    return value->is_index && value->size < kLongestFormula ? value : Expr();
  };
  if (const auto* bind = stmt.As<Bind>()) {
    const Expr value = as_index(bind->value);
    values[bind->var] = value ? value : MakeVar(bind->var->text, bind->var.type(), VarRole::kValue);
  }
  Expr trips = Index(1);
  if (const auto* loop = stmt.As<For>()) {
    const Expr min = as_index(loop->min);
    const Expr extent = as_index(loop->extent);
    if (!min || !extent) return {};
    values[loop->var] = sample == Sample::kFirst ? min : min + FloorDiv(extent - 1, Index(2));
    trips = Capped(Max(extent, Index(0)));
  }
  std::vector<Expr> parts;
  ForEachChild(stmt, [&](const Stmt& child) {
    if (is_known) is_known = static_cast<bool>(parts.emplace_back(WorkOf(child, sample, values)));
  });
  if (!is_known) return {};
  Expr work = Index(0);
  for (const Expr& part : parts) {
    if (stmt.As<If>() != nullptr) {
      work = Max(work, part);
    } else if (const auto literal = AsInt(part)) {
      nodes += stmt.As<For>() == nullptr ? *literal : 0;
      if (stmt.As<For>() != nullptr) work = part;
    } else {
      work = work + part;
    }
  }
  work = trips * Capped(work) + nodes;
  return work->size < kLongestFormula ? work : Expr();
}

}  // namespace

Stmt KeepSmallWorkOnOneThread(const Stmt& stmt) {
  const auto* loop = stmt.As<For>();
  if (loop == nullptr || loop->kind != LoopKind::kParallel) {
    return MapChildren(stmt, KeepSmallWorkOnOneThread);
  }
  VarMap values;
  // The first iteration of a triangle is short, and so may be a middle one that is a tail.
  const Expr first = WorkOf(stmt, Sample::kFirst, values);
  const Expr middle = first ? WorkOf(stmt, Sample::kMiddle, values) : Expr();
  if (!middle) return stmt;
  const Expr is_small = Simplify(Lt(Max(first, middle), Index(kWorthAFork)));
  if (AsInt(is_small)) return stmt;

  const Var turns = IndexVar("turns");
  const Var task = IndexVar("task");
  const Var turn = IndexVar("turn");
  const Stmt body = MakeSeq({MakeStmt(Bind{loop->var, loop->min + task + turn}), loop->body});
  return MakeSeq(
      {MakeStmt(Bind{turns, Select(is_small, Max(loop->extent, Index(1)), Index(1))}),
       MakeFor(task, loop->extent - turns + 1, MakeFor(turn, turns, body), LoopKind::kParallel)});
}

}  // namespace tensorc
