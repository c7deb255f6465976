#include "compiler/schedule/lift/inits.h"

#include <algorithm>

#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/tile_nest.h"

namespace tensorc {
namespace {

// The axis that stands in `theirs` where `var` stands in `ours`, or null.
Var Counterpart(const Var& var, const std::vector<Expr>& ours, const std::vector<Expr>& theirs,
                int version) {
  for (size_t i = 0; i < ours.size(); ++i) {
    if (ours[i] == var) return theirs[i];
    if (version == 1) continue;
    const std::vector<Var> our_vars = VarsOf(ours[i]);
    const std::vector<Var> their_vars = VarsOf(theirs[i]);
    const size_t at = std::ranges::find(our_vars, var) - our_vars.begin();
    if (at < our_vars.size() && our_vars.size() == their_vars.size()) return their_vars[at];
  }
  return {};
}

// Whether the block would run its init at just the points where `condition`, over its axes, holds.
bool StartsWhere(const Block& block, const Expr& condition, Facts facts) {
  VarMap first;
  VarSet reducing;
  for (const Axis& axis : block.axes) {
    if (axis.kind == AxisKind::kReduce) {
      first[axis.value] = axis.min;
      reducing.insert(axis.value);
    } else {
      facts.AddLoop(axis.value, axis.min, axis.extent);
    }
  }
  std::vector<Expr> spatial_terms;
  for (const Expr& term : Conjuncts(block.predicate)) {
    if (!UsesAnyVar(term, reducing)) {
      spatial_terms.push_back(term);
    } else if (!facts.CanProve(Substitute(term, first))) {
      return false;
    }
  }
  return Equal(AllOf(spatial_terms), Substitute(condition, AxisValues(block)));
}

}  // namespace

Guarded TakeOffGuard(const Stmt& body, int version) {
  const auto* branch = body.As<If>();
  const bool guards = version > 1 && branch != nullptr && !branch->else_body &&
                      branch->condition->is_index && branch->then_body.As<Store>() != nullptr;
  return guards ? Guarded{branch->condition, branch->then_body} : Guarded{True(), body};
}

Stmt AsInit(const Stmt& earlier, const Block& block, const Access& target, int version,
            const Facts& facts) {
  const Site site = BoxOf(earlier);
  const auto [condition, body] = TakeOffGuard(site.stmt(), version);
  const auto* store = body.As<Store>();
  if (store == nullptr || store->buffer != target.buffer) return {};
  VarMap axes;
  for (const For* loop : site.Loops()) {
    const Var counterpart = Counterpart(loop->var, store->indices, target.indices, version);
    for (const Axis& axis : block.axes) {
      if (axis.var == counterpart && facts.CanProveEqual(axis.min, loop->min) &&
          facts.CanProveEqual(axis.extent, loop->extent)) {
        axes[loop->var] = axis.var;
      }
    }
    if (!axes.contains(loop->var)) return {};
  }
  VarSet mapped;
  for (const auto& [var, axis] : axes) mapped.insert(axis);
  const auto is_spatial = [](const Axis& axis) { return axis.kind == AxisKind::kSpatial; };
  const size_t spatial = std::count_if(block.axes.begin(), block.axes.end(), is_spatial);
  if (mapped.size() != spatial || axes.size() != spatial ||
      !StartsWhere(block, Substitute(condition, axes), facts)) {
    return {};
  }
  const Stmt init = Substitute(body, axes);
  return Equal(init.As<Store>()->indices, target.indices) ? init : Stmt();
}

}  // namespace tensorc
