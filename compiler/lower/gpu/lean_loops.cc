#include "compiler/lower/gpu/lean_loops.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "compiler/arith/inequality.h"
#include "compiler/arith/linear.h"
#include "compiler/arith/simplify.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

bool IsSymbolicSize(const Expr& expr) {
  const auto is_size = [](const Var& var) { return var->role == VarRole::kSize; };
  return expr->is_index && !AsInt(expr) && std::ranges::all_of(VarsOf(expr), is_size);
}

}  // namespace

Stmt NameGroupCoordinates(const DeviceKernel& kernel) {
  Facts facts = kernel.facts();
  // Each id, and each part of one, is below its count.
  VarMap counts;
  for (const DeviceKernel::Axis& axis : kernel.axes) counts[axis.group_id] = axis.groups;
  std::unordered_map<Expr, Var, ExprHash, ExprEqual> names;
  std::vector<Stmt> stmts;
  const Stmt body = RewriteExprs(kernel.body, [&](const Expr& expr) {
    const bool is_quotient = expr.kind() == ExprKind::kFloorDiv;
    if ((!is_quotient && expr.kind() != ExprKind::kFloorMod) || !counts.contains(expr[0]) ||
        !IsSymbolicSize(expr[1]) || !facts.CanProve(Lt(Index(0), expr[1]))) {
      return expr;
    }
    Var& name = names[expr];
    if (name) return name;
    name = IndexVar("tile");
    stmts.push_back(MakeStmt(Bind{name, expr}));
    const auto [quotient, rest] =
        Divide(Linearize(facts.Simplify(counts[expr[0]])), Linearize(expr[1]));
    const bool divides = rest == FormOf(0);
    counts[name] = !is_quotient ? expr[1] : divides ? quotient.ToExpr() : counts[expr[0]];
    facts.AddLoop(name, Index(0), counts[name]);
    return name;
  });
  if (stmts.empty()) return kernel.body;
  stmts.push_back(Simplify(body, facts));
  return MakeSeq(stmts);
}

Stmt VersionUnrolledTails(const DeviceKernel& kernel) {
  VarSet items;
  for (const DeviceKernel::Axis& axis : kernel.axes) items.insert(axis.local_id);
  const auto is_loop = [](const Stmt& stmt) { return stmt.As<For>() != nullptr; };
  const auto is_branch = [](const Stmt& stmt) { return stmt.As<If>() != nullptr; };
  return RewriteStmts(kernel.body, [&](const Stmt& stmt) {
    const auto* loop = stmt.As<For>();
    const auto* guard = loop != nullptr ? loop->body.As<If>() : nullptr;
    if (guard == nullptr || loop->kind != LoopKind::kUnrolled || guard->else_body ||
        !guard->condition->is_index || UsesAnyVar(guard->condition, items) ||
        !AnyStmt(guard->then_body, is_loop) || AnyStmt(guard->then_body, is_branch)) {
      return stmt;
    }
    const auto bound = UpperBoundFrom(guard->condition, loop->var);
    if (!bound) return stmt;
    const Stmt whole = MakeFor(loop->var, loop->extent, guard->then_body, LoopKind::kUnrolled);
    return MakeIf(Simplify(Le(loop->extent, *bound)), CloneStmt(whole), stmt);
  });
}

}  // namespace tensorc
