// The functions of nest.h that turn loops into boxes and back.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "compiler/arith/linear.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/nest.h"

namespace tensorc {
namespace {

// Whether loops in the order of the axes would take the reduction's points in the same order.
bool FollowsAxisOrder(const IndexMap& reduction) {
  auto loop = reduction.domain.loops.begin();
  for (const Expr& value : reduction.values) {
    if (value.kind() == ExprKind::kInt) continue;
    if (loop == reduction.domain.loops.end()) return false;
    const std::optional<Expr> stride = StrideOf(value, loop->var);
    if (!stride || !IsInt(*stride, 1)) return false;
    ++loop;
  }
  return loop == reduction.domain.loops.end();
}

// Adds the terms of which `bound` is the minimum (`kind` is kMin) or the maximum.
void AddAlternatives(const Expr& bound, ExprKind kind, std::vector<Expr>& terms) {
  if (!bound) return;
  const LinearForm form = Linearize(bound);
  for (const Term& term : form.terms) {
    if (term.atom.kind() != kind || term.coefficient < 0) continue;
    const Expr rest = (form - FormOfAtom(term.atom) * term.coefficient).ToExpr();
    for (const Expr& side : term.atom->operands) {
      AddAlternatives(rest + side * term.coefficient, kind, terms);
    }
    return;
  }
  const Expr term = form.ToExpr();
  if (std::none_of(terms.begin(), terms.end(), [&](const Expr& t) { return Equal(t, term); })) {
    terms.push_back(term);
  }
}

bool IsFixedDuringCall(const Expr& expr) {
  return !AnyExpr(expr, [](const Expr& inner) {
    return inner.kind() == ExprKind::kVar && inner->role == VarRole::kIndex;
  });
}

Range TightRange(const std::vector<Expr>& mins, const std::vector<Expr>& maxes,
                 const Facts& facts) {
  Expr min = mins.front();
  Expr max = maxes.front();
  for (size_t i = 1; i < mins.size(); ++i) min = Max(min, mins[i]);
  for (size_t i = 1; i < maxes.size(); ++i) max = Min(max, maxes[i]);
  return {facts.Simplify(min), facts.Simplify(max - min + 1)};
}

// The shortest range of literal extent; failing that the first of fixed extent, or the tight one.
Range SimplestRange(const std::vector<Expr>& mins, const std::vector<Expr>& maxes,
                    const Facts& facts) {
  std::optional<Range> best;
  for (const Expr& min : mins) {
    for (const Expr& max : maxes) {
      const Expr extent = facts.Simplify(max - min + 1);
      if (!IsFixedDuringCall(extent)) continue;
      const std::optional<int64_t> count = AsInt(extent);
      // A literal that spans the whole domain does not beat a tile of symbolic size.
      const bool beats_symbolic = count && !IsFixedDuringCall(min);
      if (!best ||
          (AsInt(best->extent) ? count && *count < *AsInt(best->extent) : beats_symbolic)) {
        best = {min, extent};
      }
    }
  }
  const bool follows_tile = !IsFixedDuringCall(mins.front()) || !IsFixedDuringCall(maxes.front());
  if (!best || (follows_tile && !AsInt(best->extent) && IsFixedDuringCall(best->min))) {
    return TightRange(mins, maxes, facts);
  }
  return *best;
}

}  // namespace

absl::StatusOr<Box> ImageOf(IndexMap map, const Facts& outer) {
  VarSet inner;
  VarMap units;
  for (const LoopRange& loop : map.domain.loops) {
    inner.insert(loop.var);
    if (IsInt(loop.extent, 1)) units[loop.var] = Substitute(loop.min, units);
  }
  for (Expr& guard : map.domain.guards) guard = Substitute(guard, units);
  Box box;
  Facts facts = outer;
  std::erase_if(map.domain.guards, [&](const Expr& guard) {
    if (UsesAnyVar(guard, inner)) return false;
    box.conditions.push_back(guard);
    facts.Assume(guard);
    return true;
  });
  std::optional<std::vector<Span>> spans = ExactImage(map, facts);
  if (!spans) return Refuse("the points that it computes cannot be shown to form a box");
  box.spans = *std::move(spans);
  return box;
}

absl::StatusOr<Box> InstancesOf(const Site& site, size_t depth) {
  const Block& block = site.block();
  const Facts facts = FactsAt(site.Up(depth));
  Stmt content = MakeSeq({block.init, block.body});
  for (const Axis& axis : block.axes) {
    content = MakeSeq({content, MakeStmt(Evaluate{axis.min}), MakeStmt(Evaluate{axis.extent})});
  }
  TC_RETURN_IF_ERROR(CheckMovable(content, site, depth));
  TC_ASSIGN_OR_RETURN(ReductionNest nest, SeparateReduction(site, depth));
  if (!block.init) TC_RETURN_IF_ERROR(CheckRunsOnce(site, depth));
  if (!FollowsAxisOrder(nest.reduction) && !Commutes(block)) {
    return Refuse("the order of its reduction matters, and new loops would change it");
  }

  // The two parts are taken apart because an empty reduction leaves the spatial points in place.
  VarSet spatial_loops;
  for (const LoopRange& loop : nest.spatial.domain.loops) spatial_loops.insert(loop.var);
  for (size_t i = block.axes.size(); i-- > 0;) {
    if (block.axes[i].kind == AxisKind::kReduce) {
      nest.spatial.values.erase(nest.spatial.values.begin() + i);
    }
  }
  TC_ASSIGN_OR_RETURN(const Box spatial, ImageOf(nest.spatial, facts));
  TC_ASSIGN_OR_RETURN(const Box reduction, ImageOf(nest.reduction, facts));
  if (!facts.CanProve(AllOf(reduction.conditions))) return Refuse("its reduction may be skipped");
  Box box = {{}, spatial.conditions};
  auto next_spatial = spatial.spans.begin();
  auto next_reduction = reduction.spans.begin();
  for (const Axis& axis : block.axes) {
    const Span& span = axis.kind == AxisKind::kReduce ? *next_reduction++ : *next_spatial++;
    if (UsesAnyVar(span.min, spatial_loops) || UsesAnyVar(span.max, spatial_loops)) {
      return Refuse("the range of its axis '", axis.var->text, "' varies with a spatial loop");
    }
    box.spans.push_back(span);
  }
  return box;
}

Stmt LoopsOver(const Stmt& stmt, const std::vector<Box>& boxes, const Facts& facts,
               bool keep_unit_loops) {
  Block block = *stmt.As<Block>();
  std::vector<Expr> guards;
  const auto require = [&](const Expr& condition, const Facts& known) {
    const auto same = [&](const Expr& guard) { return Equal(guard, condition); };
    if (std::none_of(guards.begin(), guards.end(), same) && !known.CanProve(condition)) {
      guards.push_back(condition);
    }
  };
  for (const Box& box : boxes) {
    for (const Expr& condition : box.conditions) require(condition, facts);
  }
  std::vector<LoopRange> loops;
  for (size_t i = 0; i < block.axes.size(); ++i) {
    std::vector<Expr> mins;
    std::vector<Expr> maxes;
    for (const Box& box : boxes) {
      AddAlternatives(box.spans[i].min, ExprKind::kMax, mins);
      AddAlternatives(box.spans[i].max, ExprKind::kMin, maxes);
    }
    // A predicate could hide that a reduction is empty, and with that its init.
    const bool may_be_empty =
        block.init && block.axes[i].kind == AxisKind::kReduce && IsFixedDuringCall(mins.front());
    const Range range = (may_be_empty ? TightRange : SimplestRange)(mins, maxes, facts);
    Facts inside = facts;
    Expr value = range.min;
    if (keep_unit_loops || !IsInt(range.extent, 1)) {
      loops.push_back({IndexVar(absl::StrCat("ax", loops.size())), Index(0), range.extent});
      inside.AddLoop(loops.back().var, Index(0), range.extent);
      value = value + loops.back().var;
    }
    block.axes[i].value = value;
    if (may_be_empty) continue;
    for (const Expr& min : mins) require(Le(min, value), inside);
    for (const Expr& max : maxes) require(Lt(value, Linearize(max + 1).ToExpr()), inside);
  }
  block.predicate = AllOf(guards);
  Stmt nest = MakeStmt(std::move(block), stmt->pos);
  for (size_t i = loops.size(); i-- > 0;) nest = MakeFor(loops[i].var, loops[i].extent, nest);
  return nest;
}

}  // namespace tensorc
