#include "compiler/schedule/storage/decompose_padding.h"

#include <optional>
#include <utility>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

// Moves the terms that bound the loop's variable alone into its range.
void Narrow(For& loop, std::vector<Expr>& terms, const VarSet& inner, const Facts& facts) {
  Expr first = loop.min;
  Expr end = loop.min + loop.extent;
  std::erase_if(terms, [&](const Expr& term) {
    if (term.kind() != ExprKind::kLt && term.kind() != ExprKind::kLe) return false;
    if (term[0].type() != kIndex) return false;
    const LinearForm slack = Linearize(term[1] - term[0]) - (term.kind() == ExprKind::kLt ? 1 : 0);
    const int64_t sign = slack.CoefficientOf(loop.var);
    const Expr rest = (slack - FormOfAtom(loop.var) * sign).ToExpr();
    if ((sign != 1 && sign != -1) || UsesAnyVar(rest, inner)) return false;
    if (sign > 0) first = Max(first, Index(0) - rest);
    if (sign < 0) end = Min(end, rest + 1);
    return true;
  });
  loop.min = facts.Simplify(first);
  loop.extent = facts.Simplify(end - first);
}

// The nest at `depth` with the block under `condition`, which is in terms of the loops.
Stmt Restricted(const Site& site, size_t depth, Block block, const Expr& condition) {
  std::vector<Expr> terms = Conjuncts(condition);
  size_t top = site.depth();
  while (top > depth && site.path[top - 1].As<For>() != nullptr) --top;
  VarSet inner;
  for (size_t i = top; i < site.depth(); ++i) inner.insert(site.path[i].As<For>()->var);
  const Facts facts = FactsAt(site.Up(top));
  std::vector<For> loops;
  for (size_t i = top; i < site.depth(); ++i) {
    loops.push_back(*site.path[i].As<For>());
    Narrow(loops.back(), terms, inner, facts);
  }
  block.predicate = And(block.predicate, AllOf(terms));
  Stmt nest = MakeStmt(std::move(block), site.stmt()->pos);
  for (size_t i = loops.size(); i-- > 0;) {
    For& loop = loops[i];
    loop.body = IsInt(loop.min, 0) ? nest : Substitute(nest, {{loop.var, loop.var + loop.min}});
    loop.min = Index(0);
    nest = MakeStmt(std::move(loop), site.path[top + i]->pos);
  }
  return Rebuilt(site.Up(top), depth, nest);
}

}  // namespace

absl::StatusOr<Outcome> DecomposePadding(const Func& func, int64_t id, const Var& loop) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, id));
  TC_ASSIGN_OR_RETURN(const Site outer, FindLoop(func, loop));
  if (!outer.Holds(site)) return Refuse("the loop is not around the block");
  const size_t depth = outer.depth();
  const Block& block = site.block();
  const auto* store = block.body.As<Store>();
  if (block.init || store == nullptr || store->value.kind() != ExprKind::kSelect ||
      !store->value[0]->is_index || store->value[2]->reads_memory) {
    return Refuse("it must be one store of T.if_then_else(<test of indices>, value, <constant>)");
  }
  for (const Axis& axis : block.axes) {
    if (axis.kind != AxisKind::kSpatial)
      return Refuse("axis '", axis.var->text, "' is not spatial");
  }
  if (UsersOf(outer, store->buffer).size() != 1 || !ReadsOf(site.stmt(), store->buffer).empty()) {
    return Refuse("something reads or writes '", store->buffer->name, "' within the loop");
  }
  if (CallsOrReturns(outer.stmt())) return Refuse("the loop holds a host call or a return");
  TC_RETURN_IF_ERROR(CheckRunsOnce(site, depth));
  TC_ASSIGN_OR_RETURN(const IndexMap bindings, BindingsOf(site, depth));

  Block fill = block;
  fill.name = UnusedBlockName(func, block.name + "_pad_const");
  fill.body = MakeStore(store->buffer, store->indices, store->value[2], block.body->pos);
  TC_RETURN_IF_ERROR(CheckInputsUnchanged(fill.body, outer.stmt()));
  fill.predicate = AllOf(bindings.domain.guards);
  for (size_t i = 0; i < fill.axes.size(); ++i) fill.axes[i].value = bindings.values[i];
  Stmt fill_nest = MakeStmt(std::move(fill), site.stmt()->pos);
  for (size_t i = bindings.domain.loops.size(); i-- > 0;) {
    const auto& [var, min, extent] = bindings.domain.loops[i];
    fill_nest = MakeStmt(For{var, min, extent, fill_nest});
  }
  fill_nest = CloneStmt(fill_nest);
  TC_RETURN_IF_ERROR(CheckMovable(fill_nest, site, depth));
  const int64_t fill_id =
      FindAll({{fill_nest}}, [](const Stmt& s) { return s.As<Block>() != nullptr; })[0].block().id;

  Block inside = block;
  inside.body = MakeStore(store->buffer, store->indices, store->value[1], block.body->pos);
  std::vector<Expr> values;
  for (const Axis& axis : block.axes) values.push_back(axis.value);
  const Expr condition = Substitute(store->value[0], AxesTo(block.axes, values));
  const Stmt rest = Restricted(site, depth, std::move(inside), condition);
  return Outcome{Replace(func, outer, MakeSeq({fill_nest, rest})), {}, {fill_id}};
}

}  // namespace tensorc
