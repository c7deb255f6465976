#include "compiler/schedule/lift/guards.h"

#include <algorithm>

#include "compiler/arith/linear.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/lift/nests.h"

namespace tensorc {
namespace {

VarSet LoopVarsOf(const Site& nest) {
  VarSet vars;
  for (const For* loop : nest.Loops()) vars.insert(loop->var);
  return vars;
}

// Whether `condition` may be evaluated once before the nest, even if that has no iteration.
bool MayPrecede(const Expr& condition, const Site& nest, const Facts& facts) {
  const auto may_be_outside = [&](const Expr& part) {
    for (size_t i = 0; part.kind() == ExprKind::kLoad && i < part->operands.size(); ++i) {
      if (!facts.CanProve(And(Le(Index(0), part[i]), Lt(part[i], part->buffer->shape[i])))) {
        return true;
      }
    }
    return false;
  };
  const auto has_effect = [](const For* loop) { return (loop->min + loop->extent)->has_effect; };
  return !condition->has_effect && !UsesAnyVar(condition, LoopVarsOf(nest)) &&
         std::ranges::none_of(nest.Loops(), has_effect) && !AnyExpr(condition, may_be_outside) &&
         CheckInputsUnchanged(MakeStmt(Evaluate{condition}), nest.path[0]).ok();
}

// The nest with `term` in the bounds of the innermost loop that it uses, and `rest` for its body;
// null if it is no plain limit. It may move with outer loops only if `may_move`.
Stmt WithLimit(const Site& nest, const Expr& term, const Stmt& rest, bool may_move,
               const Facts& facts) {
  const bool is_strict = term.kind() == ExprKind::kLt;
  if ((!is_strict && term.kind() != ExprKind::kLe) || !term->is_index || term[0].type() != kIndex) {
    return {};
  }
  const Site bare = PerfectNestOf(Rebuilt(nest, 0, rest));
  size_t depth = nest.depth();
  while (depth > 0 && !UsesVar(term, bare.path[depth - 1].As<For>()->var)) --depth;
  if (depth-- == 0) return {};
  For loop = *bare.path[depth].As<For>();
  const Expr slack = term[1] - term[0] - (is_strict ? 1 : 0);
  const int64_t sign = AsInt(StrideOf(slack, loop.var).value_or(Index(0))).value_or(0);
  const Expr limit = Simplify(Substitute(slack, {{loop.var, Index(0)}}));
  const auto has_effect = [](const For* each) { return (each->min + each->extent)->has_effect; };
  if (std::abs(sign) != 1 || !(loop.min + loop.extent)->is_index ||
      std::ranges::any_of(nest.Loops(), has_effect) ||
      (!may_move && UsesAnyVar(limit, LoopVarsOf(nest)))) {
    return {};
  }
  const Facts there = FactsAt(bare.path[0], bare.path[depth], facts);
  Expr end = loop.min + loop.extent;
  if (sign < 0) end = Min(end, limit + 1);
  if (sign > 0) loop.min = there.Simplify(Max(loop.min, Index(0) - limit));
  loop.extent = there.Simplify(end - loop.min);
  return Rebuilt(bare.Up(depth), 0, MakeStmt(std::move(loop), bare.path[depth]->pos));
}

// Null if there is no guard to move.
Stmt WithOneGuardMoved(const Stmt& stmt, const Facts& facts) {
  const Site nest = PerfectNestOf(stmt);
  const auto* branch = nest.stmt().As<If>();
  if (branch == nullptr || !IsPlainNest(stmt)) return {};
  if (MayPrecede(branch->condition, nest, facts)) {
    return MakeIf(branch->condition, Rebuilt(nest, 0, branch->then_body),
                  branch->else_body ? CloneStmt(Rebuilt(nest, 0, branch->else_body)) : Stmt());
  }
  if (branch->else_body || branch->condition->has_effect) return {};
  const std::vector<Expr> terms = Conjuncts(branch->condition);
  // Two such terms are the borders of a window, which is better left whole.
  const bool may_move = terms.size() == 1 && HoldsLoop(branch->then_body);
  for (size_t i = 0; i < terms.size(); ++i) {
    std::vector<Expr> others = terms;
    others.erase(others.begin() + static_cast<ptrdiff_t>(i));
    const Stmt rest = MakeIf(AllOf(others), branch->then_body);
    if (Stmt limited = WithLimit(nest, terms[i], rest, may_move, facts)) return limited;
  }
  return {};
}

Stmt Visit(const Stmt& stmt, bool is_outermost, Facts& facts) {
  if (stmt.As<Block>() != nullptr || (stmt.As<For>() != nullptr && !IsAllSerial(stmt))) return stmt;
  if (const Stmt moved = is_outermost ? WithOneGuardMoved(stmt, facts) : Stmt()) {
    return Visit(moved, true, facts);
  }
  // Around an inner loop, a branch would make the nest imperfect.
  const bool in_scope = is_outermost && (stmt.As<For>() == nullptr || IsTimeLoop(stmt));
  return MapChildren(stmt, facts, [&](const Stmt& child) { return Visit(child, in_scope, facts); });
}

}  // namespace

Stmt MoveGuardsOut(const Stmt& body) {
  Facts facts;
  return Visit(body, true, facts);
}

}  // namespace tensorc
