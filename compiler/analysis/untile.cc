// Untile and ExactImage of region.h.

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/analysis/region.h"
#include "compiler/arith/division.h"
#include "compiler/arith/knowledge.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

constexpr int kMaxRounds = 64;

// The sums that `expr` is made of, those inside atoms too.
void CollectSums(const Expr& expr, std::vector<LinearForm>& sums) {
  if (expr.type() != kIndex) {
    for (const Expr& operand : expr->operands) CollectSums(operand, sums);
    return;
  }
  const LinearForm form = Linearize(expr);
  if (form.is_constant()) return;
  sums.push_back(form);
  for (const Term& term : form.terms) {
    for (const Expr& factor : FactorsOf(term.atom)) {
      for (const Expr& operand : factor->operands) CollectSums(operand, sums);
    }
  }
}

// The terms of `form` that use one of `vars`.
LinearForm PartUsing(const LinearForm& form, const VarSet& vars) {
  LinearForm part;
  for (const Term& term : form.terms) {
    if (UsesAnyVar(term.atom, vars)) part.terms.push_back(term);
  }
  return part;
}

class Untiler {
 public:
  Untiler(IndexMap map, const Facts& facts) : map_(std::move(map)), facts_(facts) {}

  IndexMap Run() {
    Normalize();
    for (int round = 0; round < kMaxRounds; ++round) {
      SimplifyAll();
      if (!AbsorbGuard() && !MergeLoops() && !SplitLoop()) break;
    }
    return std::move(map_);
  }

 private:
  std::vector<LoopRange>& loops() { return map_.domain.loops; }
  std::vector<Expr>& guards() { return map_.domain.guards; }

  void Replace(const VarMap& values) {
    for (LoopRange& loop : loops()) {
      loop.min = Substitute(loop.min, values);
      loop.extent = Substitute(loop.extent, values);
    }
    for (Expr& guard : guards()) guard = Substitute(guard, values);
    for (Expr& value : map_.values) value = Substitute(value, values);
  }

  // Starts each loop at 0, and turns an extent such as min(8, n - i * 8) into 8 and a guard.
  void Normalize() {
    for (LoopRange& loop : loops()) {
      if (!IsInt(loop.min, 0) && !loop.min->reads_memory) {
        const Var shifted = FreshVar(loop.var);
        Replace({{loop.var, shifted + loop.min}});
        loop.var = shifted;
        loop.min = Index(0);
      }
      loop.extent = facts_.Simplify(loop.extent);
      if (loop.extent.kind() != ExprKind::kMin || !IsInt(loop.min, 0)) continue;
      const VarSet vars = VarsOf(map_.domain);
      for (const int side : {0, 1}) {
        if (UsesAnyVar(loop.extent[side], vars) && !UsesAnyVar(loop.extent[1 - side], vars)) {
          guards().push_back(Lt(loop.var, loop.extent[side]));
          loop.extent = Expr(loop.extent[1 - side]);
          break;
        }
      }
    }
  }

  void SimplifyAll() {
    for (size_t i = loops().size(); i-- > 0;) {
      if (!IsInt(loops()[i].extent, 1) || !IsInt(loops()[i].min, 0)) continue;
      Replace({{loops()[i].var, Index(0)}});
      loops().erase(loops().begin() + static_cast<ptrdiff_t>(i));
    }
    const FactScope scope(facts_);
    Enter({loops(), {}}, facts_);
    // The variable of a loop that runs at most once must not turn into 0, as it may not run at all.
    for (Expr& value : map_.values) {
      if (value.kind() != ExprKind::kVar) value = facts_.Simplify(value);
    }
    std::vector<Expr> kept;
    for (const Expr& guard : guards()) {
      for (const Expr& term : Conjuncts(facts_.Simplify(guard))) {
        kept.push_back(WithoutLowDigits(term));
      }
    }
    guards() = std::move(kept);
  }

  // i * 64 + j < n * 64 is i < n, if j < 64.
  Expr WithoutLowDigits(const Expr& guard) {
    Knowledge& known = facts_.knowledge();
    const std::optional<LinearForm> slack = known.SlackOf(guard);
    if (!slack || !known.IsExact(*slack)) return guard;
    LinearForm best = *slack;
    for (const LoopRange& loop : loops()) {
      const LinearForm unit = SlopeOf(*slack, loop.var) * -1;
      if (unit.is_constant() && unit.constant < 2) continue;
      const LinearForm high = SimplifyFloorDiv(*slack, unit, known);
      const bool is_plain = std::all_of(high.terms.begin(), high.terms.end(), [&](const Term& t) {
        return t.atom.kind() != ExprKind::kFloorDiv || slack->CoefficientOf(t.atom) != 0;
      });
      if (is_plain && high.terms.size() < best.terms.size() && known.ProveNonNegative(unit - 1)) {
        best = high;
      }
    }
    return Le(Index(0), best.ToExpr());
  }

  // Whether the loop's bounds and the other loops' have nothing to do with each other.
  bool IsFree(const LoopRange& loop, const VarSet& vars) {
    if (!IsInt(loop.min, 0) || loop.extent->reads_memory || UsesAnyVar(loop.extent, vars)) {
      return false;
    }
    return std::none_of(loops().begin(), loops().end(), [&](const LoopRange& other) {
      return UsesVar(other.extent, loop.var) || UsesVar(other.min, loop.var);
    });
  }

  bool AbsorbGuard() {
    const VarSet vars = VarsOf(map_.domain);
    for (size_t i = 0; i < guards().size(); ++i) {
      const std::optional<LinearForm> slack = facts_.knowledge().SlackOf(guards()[i]);
      if (!slack || slack->overflowed) continue;
      const LinearForm part = PartUsing(*slack, vars);
      if (part.terms.size() != 1 || part.terms[0].coefficient > 0) continue;
      for (LoopRange& loop : loops()) {
        if (loop.var != part.terms[0].atom || !IsFree(loop, vars)) continue;
        const Expr last = FloorDiv((*slack - part).ToExpr(), Index(-part.terms[0].coefficient));
        loop.extent = facts_.Simplify(Min(loop.extent, last + 1));
        guards().erase(guards().begin() + static_cast<ptrdiff_t>(i));
        return true;
      }
    }
    return false;
  }

  // Two negative extents would make a positive product.
  bool EitherIsNonNegative(const Expr& a, const Expr& b) const {
    return facts_.CanProve(Le(Index(0), b)) || facts_.CanProve(Le(Index(0), a));
  }

  std::vector<LinearForm> Sums() {
    std::vector<LinearForm> sums;
    for (const Expr& value : map_.values) CollectSums(value, sums);
    for (const Expr& guard : guards()) CollectSums(guard, sums);
    return sums;
  }

  // Two loops that appear only as outer * extent + inner become one.
  bool MergeLoops() {
    const VarSet vars = VarsOf(map_.domain);
    const std::vector<LinearForm> sums = Sums();
    for (LoopRange& inner : loops()) {
      const auto holder = std::find_if(sums.begin(), sums.end(), [&](const LinearForm& sum) {
        return sum.terms.size() > 1 && sum.CoefficientOf(inner.var) != 0;
      });
      if (holder == sums.end() || !IsFree(inner, vars)) continue;
      const LinearForm extent = Linearize(inner.extent);
      for (auto outer = loops().begin(); outer != loops().end(); ++outer) {
        const auto in_step = [&](const LinearForm& sum) {
          return SlopeOf(sum, outer->var) == SlopeOf(sum, inner.var) * extent;
        };
        if (outer->var == inner.var || !in_step(*holder) ||
            !std::all_of(sums.begin(), sums.end(), in_step) || !IsFree(*outer, vars) ||
            !EitherIsNonNegative(outer->extent, inner.extent)) {
          continue;
        }
        const Var merged = FreshVar(inner.var);
        Replace({{outer->var, Index(0)}, {inner.var, merged}});
        inner = {merged, Index(0), facts_.Simplify(outer->extent * inner.extent)};
        loops().erase(outer);
        return true;
      }
    }
    return false;
  }

  // A loop that is divided by a factor of its extent becomes two. The largest such factor goes
  // first, because the rules for division then settle the smaller.
  bool SplitLoop() {
    const VarSet vars = VarsOf(map_.domain);
    std::vector<Expr> divisions;
    const auto collect = [&](const Expr& expr) {
      if ((expr.kind() == ExprKind::kFloorDiv || expr.kind() == ExprKind::kFloorMod) &&
          expr.type() == kIndex && !UsesAnyVar(expr[1], vars) && !expr[1]->reads_memory) {
        divisions.push_back(expr);
      }
    };
    for (const Expr& value : map_.values) ForEachExpr(value, collect);
    for (const Expr& guard : guards()) ForEachExpr(guard, collect);
    const auto weight = [](const Expr& e) {
      return std::pair(e[1]->size, AsInt(e[1]).value_or(0));
    };
    while (!divisions.empty()) {
      const auto largest =
          std::max_element(divisions.begin(), divisions.end(),
                           [&](const Expr& a, const Expr& b) { return weight(a) < weight(b); });
      if (SplitFor(*largest, vars)) return true;
      divisions.erase(largest);
    }
    return false;
  }

  bool SplitFor(const Expr& division, const VarSet& vars) {
    if (AsInt(division[1]).value_or(2) < 2) return false;
    const LinearForm dividend = Linearize(division[0]);
    for (auto loop = loops().begin(); loop != loops().end(); ++loop) {
      const LinearForm step = SlopeOf(dividend, loop->var);
      if ((step.is_constant() && step.constant <= 0) || !IsFree(*loop, vars)) continue;
      const auto [low, uneven_step] = Divide(Linearize(division[1]), step);
      if (!(uneven_step == FormOf(0)) || (low.is_constant() && low.constant < 2)) continue;
      const auto [high, uneven] = Divide(Linearize(loop->extent), low);
      if (!(uneven == FormOf(0)) || high == FormOf(1) ||
          !EitherIsNonNegative(high.ToExpr(), low.ToExpr())) {
        continue;
      }
      const LoopRange outer{FreshVar(loop->var), Index(0), high.ToExpr()};
      const LoopRange inner{FreshVar(loop->var), Index(0), low.ToExpr()};
      Replace({{loop->var, outer.var * inner.extent + inner.var}});
      *loop = inner;
      loops().insert(loop, outer);
      return true;
    }
    return false;
  }

  IndexMap map_;
  Facts facts_;
};

// The values of a sum of distinct variables, if it leaves no gap. It takes its variables out of
// `extents`.
std::optional<Span> DenseSpan(const LinearForm& form, const VarSet& vars, VarMap& extents,
                              const Facts& facts) {
  LinearForm part = PartUsing(form, vars);
  Span span{(form - part).ToExpr(), (form - part).ToExpr()};
  std::sort(part.terms.begin(), part.terms.end(), [](const Term& a, const Term& b) {
    return std::abs(a.coefficient) < std::abs(b.coefficient);
  });
  for (const auto& [atom, coefficient] : part.terms) {
    const auto found = extents.find(atom);
    if (found == extents.end()) return std::nullopt;
    const Expr extent = found->second;
    extents.erase(found);
    if (!facts.CanProve(Le(Index(std::abs(coefficient)), span.max - span.min + 1)) ||
        (part.terms.size() > 1 && !facts.CanProve(Lt(Index(0), extent)))) {
      return std::nullopt;
    }
    Expr& end = coefficient > 0 ? span.max : span.min;
    const auto reach = [&, step = coefficient](const Expr& n) { return end + (n - 1) * step; };
    // Inside the min, a tile's start cancels against the length of its tail.
    const bool is_clamped = extent.kind() == ExprKind::kMin && coefficient > 0;
    end = is_clamped ? Min(reach(extent[0]), reach(extent[1])) : reach(extent);
  }
  return span;
}

// Applies a guard that bounds one of the values.
bool Clamp(const LinearForm& slack, const std::vector<LinearForm>& values, const VarSet& vars,
           std::vector<Span>& spans) {
  for (size_t i = 0; i < values.size(); ++i) {
    if (PartUsing(values[i], vars).is_constant()) continue;
    if (const LinearForm limit = values[i] + slack; PartUsing(limit, vars).is_constant()) {
      spans[i].max = Min(spans[i].max, limit.ToExpr());
      return true;
    }
    if (const LinearForm limit = values[i] - slack; PartUsing(limit, vars).is_constant()) {
      spans[i].min = Max(spans[i].min, limit.ToExpr());
      return true;
    }
  }
  return false;
}

}  // namespace

IndexMap Untile(IndexMap map, const Facts& facts) { return Untiler(std::move(map), facts).Run(); }

std::optional<std::vector<Span>> ExactImage(const IndexMap& map, const Facts& facts) {
  for (const Expr& value : map.values) {
    if (!value || value->reads_memory) return std::nullopt;
  }
  const auto [domain, values] = Untile(map, facts);
  const VarSet vars = VarsOf(domain);
  VarMap unused;
  for (const LoopRange& loop : domain.loops) {
    if (!IsInt(loop.min, 0) || loop.extent->reads_memory || UsesAnyVar(loop.extent, vars)) {
      return std::nullopt;
    }
    unused[loop.var] = loop.extent;
  }
  Facts inside = facts;
  Enter({domain.loops, {}}, inside);
  std::vector<LinearForm> forms;
  std::vector<Span> spans;
  for (const Expr& value : values) {
    forms.push_back(inside.knowledge().ValueOf(value));
    const std::optional<Span> span = DenseSpan(forms.back(), vars, unused, facts);
    if (!span) return std::nullopt;
    spans.push_back(*span);
  }
  // For a loop that no value uses, it is enough that its first iteration runs.
  for (auto& [var, value] : unused) {
    if (!facts.CanProve(Lt(Index(0), value))) return std::nullopt;
    value = Index(0);
  }
  for (const Expr& guard : domain.guards) {
    if (inside.CanProve(Substitute(guard, unused))) continue;
    const std::optional<LinearForm> slack = inside.knowledge().SlackOf(guard);
    if (!slack || !Clamp(*slack, forms, vars, spans)) return std::nullopt;
  }
  for (Span& span : spans) span = {facts.Simplify(span.min), facts.Simplify(span.max)};
  return spans;
}

}  // namespace tensorc
