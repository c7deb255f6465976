#include "compiler/schedule/edit/nest.h"

#include <algorithm>
#include <string>
#include <utility>

#include "compiler/analysis/block_check.h"
#include "compiler/analysis/dependence.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// Visits the statements that come before the site's path in the Seq at `depth`, if that is one.
void ForEachEarlier(const Site& site, size_t depth, absl::FunctionRef<void(const Stmt&)> visit) {
  const auto* seq = site.path[depth].As<Seq>();
  if (seq == nullptr) return;
  for (size_t i = 0; seq->stmts[i] != site.path[depth + 1]; ++i) visit(seq->stmts[i]);
}

Expr BranchTaken(const Site& site, size_t depth) {
  const If& branch = *site.path[depth].As<If>();
  return branch.then_body == site.path[depth + 1] ? branch.condition : Not(branch.condition);
}

VarSet VarsOfLoops(const Domain& domain) {
  VarSet vars;
  for (const LoopRange& loop : domain.loops) vars.insert(loop.var);
  return vars;
}

}  // namespace

Facts FactsAt(const Site& site) {
  Facts facts;
  for (size_t depth = 0; depth < site.depth(); ++depth) {
    const Stmt& stmt = site.path[depth];
    if (const auto* loop = stmt.As<For>()) facts.AddLoop(loop->var, loop->min, loop->extent);
    if (stmt.As<If>() != nullptr) facts.Assume(BranchTaken(site, depth));
    if (const auto* block = stmt.As<Block>()) {
      facts.Assume(block->predicate);
      for (const Axis& axis : block->axes) facts.Equate(axis.var, axis.value);
    }
    ForEachEarlier(site, depth, [&](const Stmt& earlier) {
      if (const auto* bind = earlier.As<Bind>()) facts.Bind(bind->var, bind->value);
      if (const auto* check = earlier.As<Assert>()) facts.Assume(check->condition);
    });
  }
  return facts;
}

Facts FactsWithin(const Site& loop) {
  Facts facts = FactsAt(loop);
  facts.AddLoop(loop.loop().var, loop.loop().min, loop.loop().extent);
  return facts;
}

absl::Status CheckMovable(const Stmt& moved, const Site& site, size_t depth) {
  std::string used;
  const auto check_var = [&](const Var& var) {
    if (UsesVar(moved, var)) used = var->text;
  };
  for (; depth < site.depth(); ++depth) {
    if (const auto* loop = site.path[depth].As<For>()) check_var(loop->var);
    if (const auto* block = site.path[depth].As<Block>()) {
      for (const Axis& axis : block->axes) check_var(axis.var);
    }
    ForEachEarlier(site, depth, [&](const Stmt& earlier) {
      if (const auto* bind = earlier.As<Bind>()) check_var(bind->var);
      const auto* allocate = earlier.As<Allocate>();
      if (allocate != nullptr && !UsersOf({{moved}}, allocate->buffer).empty()) {
        used = allocate->buffer->name;
      }
    });
  }
  if (used.empty()) return absl::OkStatus();
  return Refuse("it uses '", used, "', which exists only inside the loops that it would leave");
}

absl::Status CheckInputsUnchanged(const Stmt& reader, const Stmt& other) {
  const std::vector<Buffer> written = BuffersWritten(other);
  if (written.empty()) return absl::OkStatus();
  for (const Buffer& input : BuffersRead(reader)) {
    if (std::find(written.begin(), written.end(), input) != written.end()) {
      return Refuse("its input '", input->name, "' is written between the old place and the new");
    }
  }
  return absl::OkStatus();
}

absl::Status RecheckLoopKinds(const Site& site, size_t depth) {
  for (; depth <= site.depth(); ++depth) {
    const auto* loop = site.path[depth].As<For>();
    if (loop == nullptr || loop->kind == LoopKind::kSerial || loop->kind == LoopKind::kUnrolled) {
      continue;
    }
    if (const auto hazard = FindCarriedHazard(site.path[depth], FactsAt(site.Up(depth)))) {
      return Refuse("the iterations of loop '", loop->var->text,
                    "' would no longer be independent: ", hazard->reason);
    }
  }
  return absl::OkStatus();
}

VarSet LoopsReaching(const Site& block, AxisKind kind) {
  VarSet reached;
  const auto reach = [&](const Expr& value) {
    for (const Var& var : VarsOf(value)) reached.insert(var);
  };
  for (const Axis& axis : block.block().axes) {
    if (axis.kind == kind) reach(axis.value);
  }
  VarSet loops;
  for (size_t depth = block.depth(); depth-- > 0;) {
    const Stmt& stmt = block.path[depth];
    if (const auto* loop = stmt.As<For>(); loop != nullptr && reached.contains(loop->var)) {
      loops.insert(loop->var);
    } else if (const auto* outer = stmt.As<Block>()) {
      for (const Axis& axis : outer->axes) {
        if (reached.contains(axis.var)) reach(axis.value);
      }
    } else if (const auto* seq = stmt.As<Seq>()) {
      for (size_t i = PositionIn(block, depth); i-- > 0;) {
        const auto* bind = seq->stmts[i].As<Bind>();
        if (bind != nullptr && reached.contains(bind->var)) reach(bind->value);
      }
    }
  }
  return loops;
}

absl::StatusOr<IndexMap> BindingsOf(const Site& block, size_t depth) {
  IndexMap map;
  VarMap bound;
  bool is_static = true;
  const auto resolve = [&](const Expr& expr) {
    Expr resolved = Substitute(expr, bound);
    is_static &= !resolved->reads_memory && !resolved->has_effect;
    return resolved;
  };
  const auto add_guard = [&](const Expr& condition) {
    for (const Expr& term : Conjuncts(resolve(condition))) map.domain.guards.push_back(term);
  };
  for (; depth < block.depth(); ++depth) {
    const Stmt& stmt = block.path[depth];
    if (const auto* loop = stmt.As<For>()) {
      map.domain.loops.push_back({loop->var, resolve(loop->min), resolve(loop->extent)});
    } else if (stmt.As<If>() != nullptr) {
      add_guard(BranchTaken(block, depth));
    } else if (stmt.As<Seq>() == nullptr) {
      return Refuse("block '", block.block().name, "' is inside a while loop or another block");
    }
    ForEachEarlier(block, depth, [&](const Stmt& earlier) {
      if (const auto* bind = earlier.As<Bind>()) bound[bind->var] = Substitute(bind->value, bound);
      is_static &=
          !AnyStmt(earlier, [](const Stmt& s) { return s.As<Assert>() || s.As<Return>(); });
    });
  }
  add_guard(block.block().predicate);
  for (const Axis& axis : block.block().axes) map.values.push_back(resolve(axis.value));
  if (is_static) return map;
  return Refuse("where block '", block.block().name, "' runs depends on data or on a check");
}

absl::Status CheckRunsOnce(const Site& site, size_t depth) {
  const Facts facts = FactsAt(site.Up(depth));
  TC_RETURN_IF_ERROR(CheckAxes(site.block(), facts));
  TC_ASSIGN_OR_RETURN(IndexMap map, BindingsOf(site, depth));
  Block bound = site.block();
  bound.predicate = True();
  for (size_t i = 0; i < bound.axes.size(); ++i) bound.axes[i].value = map.values[i];
  // Of a reduction that is plainly empty, only the init runs, at each spatial point.
  const VarSet reducing = LoopsReaching(site, AxisKind::kReduce);
  const auto reduces = [&](const LoopRange& loop) { return reducing.contains(loop.var); };
  const auto is_empty = [&](const LoopRange& loop) {
    return reduces(loop) && IsInt(loop.extent, 0);
  };
  if (std::any_of(map.domain.loops.begin(), map.domain.loops.end(), is_empty)) {
    std::erase_if(map.domain.loops, reduces);
    std::erase_if(map.domain.guards,
                  [&](const Expr& guard) { return UsesAnyVar(guard, reducing); });
    std::erase_if(bound.axes, [](const Axis& axis) { return axis.kind == AxisKind::kReduce; });
  }
  TC_RETURN_IF_ERROR(CheckBindingsInRange(bound, map.domain, facts));
  return CheckBindingsOneToOne(bound, map.domain, facts);
}

absl::StatusOr<ReductionNest> SeparateReduction(const Site& site, size_t depth) {
  const Block& block = site.block();
  TC_ASSIGN_OR_RETURN(const IndexMap map, BindingsOf(site, depth));
  const VarSet reducing = LoopsReaching(site, AxisKind::kReduce);
  const VarSet spatial = LoopsReaching(site, AxisKind::kSpatial);
  ReductionNest nest;
  VarMap first;
  for (const LoopRange& loop : map.domain.loops) {
    const bool reduces = reducing.contains(loop.var);
    if (reduces && spatial.contains(loop.var)) {
      return Refuse("loop '", loop.var->text, "' serves both spatial and reduction axes");
    }
    if (UsesAnyVar(loop.min + loop.extent, VarsOfLoops(nest.reduction.domain))) {
      return Refuse("the bounds of loop '", loop.var->text, "' depend on a reduction loop");
    }
    (reduces ? nest.reduction : nest.spatial).domain.loops.push_back(loop);
    if (reduces) first[loop.var] = loop.min;
  }
  const VarSet inner_reducing = VarsOfLoops(nest.reduction.domain);
  for (const Expr& guard : map.domain.guards) {
    (UsesAnyVar(guard, inner_reducing) ? nest.reduction : nest.spatial)
        .domain.guards.push_back(guard);
  }
  nest.spatial.values = map.values;
  std::vector<Expr> at_start = nest.reduction.domain.guards;
  for (size_t i = 0; i < block.axes.size(); ++i) {
    if (block.axes[i].kind != AxisKind::kReduce) continue;
    nest.reduction.values.push_back(map.values[i]);
    at_start.push_back(
        Eq(map.values[i], Substitute(block.axes[i].min, AxesTo(block.axes, map.values))));
  }
  if (!block.init) return nest;

  for (const For* outer : site.Up(depth).Loops()) {
    if (reducing.contains(outer->var) && !IsInt(outer->extent, 1)) {
      return Refuse("the reduction loop '", outer->var->text, "' is further out");
    }
  }
  Facts facts = FactsAt(site.Up(depth));
  TC_RETURN_IF_ERROR(CheckRunsOnce(site, depth));
  const std::vector<LoopRange>& loops = nest.reduction.domain.loops;
  if (std::any_of(loops.begin(), loops.end(),
                  [](const LoopRange& l) { return IsInt(l.extent, 0); }))
    return nest;
  Enter({map.domain.loops, nest.spatial.domain.guards}, facts);
  if (!ProveExactly(Substitute(AllOf(at_start), first), facts)) {
    return Refuse("block '", block.name, "' may not run its init in the first iteration of its ",
                  "reduction loops");
  }
  return nest;
}

std::optional<ShiftedAxis> AsShiftedAxis(const Expr& index, const std::vector<Axis>& axes) {
  if (!index || index->reads_memory) return std::nullopt;
  std::optional<ShiftedAxis> found;
  for (size_t i = 0; i < axes.size(); ++i) {
    if (!UsesVar(index, axes[i].var)) continue;
    const Expr offset = Linearize(index - axes[i].var).ToExpr();
    if (found || UsesVar(offset, axes[i].var)) return std::nullopt;
    found = {i, offset};
  }
  return found;
}

VarMap AxesTo(const std::vector<Axis>& axes, const std::vector<Expr>& values) {
  VarMap map;
  for (size_t i = 0; i < axes.size(); ++i) map[axes[i].var] = values[i];
  return map;
}

}  // namespace tensorc
