#include "compiler/analysis/region.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "compiler/arith/knowledge.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

constexpr int kStepBudget = 512;
// A bound on a symbolic extent that is larger than this comes from a type, not from a tile.
constexpr int64_t kLargestTile = int64_t{1} << 24;

// Finds bounds on forms that hold throughout a domain. `sign` is 1 for an upper bound and -1 for a
// lower one.
class Relaxer {
 public:
  Relaxer(const Domain& domain, Facts& inside)
      : domain_(domain), vars_(VarsOf(domain)), inside_(inside), known_(inside.knowledge()) {
    Enter({domain.loops, {}}, inside);
    for (const Expr& guard : domain.guards) {
      for (const Expr& term : Conjuncts(inside.Simplify(guard))) {
        std::optional<LinearForm> slack = known_.SlackOf(term);
        if (slack && !Varying(*slack).is_constant()) slacks_.push_back(*std::move(slack));
      }
    }
    Enter({{}, domain.guards}, inside);
  }

  Span SpanOf(const Expr& expr) {
    const LinearForm form = known_.ValueOf(inside_.Simplify(expr));
    const auto bound = [&](int sign) {
      budget_ = kStepBudget;
      const Expr found = Bound(form, sign, 0);
      return found ? inside_.Simplify(found) : found;
    };
    return {bound(-1), bound(1)};
  }

 private:
  bool Varies(const Expr& expr) const {
    return expr->reads_memory || expr->has_effect || UsesAnyVar(expr, vars_);
  }

  LinearForm Varying(const LinearForm& form) const {
    LinearForm part;
    for (const Term& term : form.terms) {
      if (Varies(term.atom)) part.terms.push_back(term);
    }
    return part;
  }

  static Expr Tighter(const Expr& a, const Expr& b, int sign) {
    if (!a || !b) return a ? a : b;
    return sign > 0 ? Min(a, b) : Max(a, b);
  }

  static Expr Looser(const Expr& a, const Expr& b, int sign) {
    return a && b ? Tighter(a, b, -sign) : Expr();
  }

  // Uses the guards from `first_guard` on.
  Expr Bound(const LinearForm& form, int sign, size_t first_guard) {
    const LinearForm varying = Varying(form);
    if (varying.is_constant()) return known_.IsExact(form) ? form.ToExpr() : Expr();
    if (--budget_ < 0 || form.overflowed) return {};
    Expr best = Eliminate(form, varying, sign);
    for (size_t i = first_guard; i < slacks_.size(); ++i) {
      const LinearForm part = Varying(slacks_[i]);
      const int64_t own = varying.CoefficientOf(part.terms[0].atom);
      const int64_t scale = own / part.terms[0].coefficient;
      if (scale * sign >= 0 ||
          (varying - part * scale).terms.size() + part.terms.size() != varying.terms.size()) {
        continue;
      }
      best = Tighter(best, Bound(form - slacks_[i] * scale, sign, i + 1), sign);
    }
    return best;
  }

  Expr Eliminate(const LinearForm& form, const LinearForm& varying, int sign) {
    Expr atom = known_.InnermostAtom(varying);
    if (!Varies(atom)) {
      const std::vector<Expr> factors = FactorsOf(varying.terms[0].atom);
      atom =
          *std::find_if(factors.begin(), factors.end(), [&](const Expr& e) { return Varies(e); });
    }
    const LinearForm slope = SlopeOf(form, atom);
    const bool rises = known_.ProveNonNegative(slope);
    if (!rises && !known_.ProveNonNegative(slope * -1)) return {};
    const int side = rises ? sign : -sign;
    const auto with = [&](const Expr& value) {
      if (!value) return value;
      return Bound(form + (known_.ValueOf(value) - FormOfAtom(atom)) * slope, sign, slacks_.size());
    };
    const ExprKind kind = atom.kind();
    Expr found;
    if (kind == (side > 0 ? ExprKind::kMin : ExprKind::kMax)) {
      found = Tighter(with(atom[0]), with(atom[1]), sign);
    } else if (kind == ExprKind::kMin || kind == ExprKind::kMax) {
      found = Looser(with(atom[0]), with(atom[1]), sign);
    } else if (kind == ExprKind::kSelect) {
      found = Looser(with(atom[1]), with(atom[2]), sign);
    } else {
      found = with(AtomBound(atom, side));
    }
    if (found) return found;
    const Interval bounds = known_.Bounds(atom);
    if (side > 0 ? !bounds.has_max() : !bounds.has_min()) return {};
    return with(Index(side > 0 ? bounds.max : bounds.min));
  }

  // For a loop's variable it may use outer ones.
  Expr AtomBound(const Expr& atom, int side) {
    for (const LoopRange& loop : domain_.loops) {
      if (loop.var != atom) continue;
      const Expr bound = side > 0 ? loop.min + loop.extent - 1 : loop.min;
      return bound->reads_memory ? Expr() : inside_.Simplify(bound);
    }
    const bool divides = atom.kind() == ExprKind::kFloorDiv;
    if ((!divides && atom.kind() != ExprKind::kFloorMod) || Varies(atom[1]) ||
        !known_.ProveNonNegative(known_.ValueOf(atom[1]) - 1)) {
      return {};
    }
    const LinearForm dividend = known_.ValueOf(atom[0]);
    const Expr near = Bound(dividend, side, 0);
    if (divides) return near ? inside_.Simplify(FloorDiv(near, atom[1])) : near;
    const Expr far = Bound(dividend, -side, 0);
    if (near && far && inside_.CanProveEqual(FloorDiv(near, atom[1]), FloorDiv(far, atom[1]))) {
      return inside_.Simplify(FloorMod(near, atom[1]));
    }
    return side > 0 ? atom[1] - 1 : Index(0);
  }

  const Domain& domain_;
  VarSet vars_;
  Facts& inside_;
  Knowledge& known_;
  std::vector<LinearForm> slacks_;
  int budget_ = 0;
};

std::vector<Span> SpansOver(IndexMap map, Facts& facts) {
  const VarSet vars = VarsOf(map.domain);
  const auto divides_a_loop = [&](const Expr& expr) {
    return (expr.kind() == ExprKind::kFloorDiv || expr.kind() == ExprKind::kFloorMod) &&
           UsesAnyVar(expr, vars);
  };
  if (std::any_of(map.values.begin(), map.values.end(),
                  [&](const Expr& value) { return AnyExpr(value, divides_a_loop); })) {
    map = Untile(std::move(map), facts);
  }
  const FactScope scope(facts);
  Relaxer relaxer(map.domain, facts);
  std::vector<Span> spans;
  spans.reserve(map.values.size());
  for (const Expr& value : map.values) spans.push_back(relaxer.SpanOf(value));
  return spans;
}

std::vector<Span> UnionOf(const std::vector<Access>& accesses, bool use_guards, Facts& facts) {
  const std::vector<Expr>& shape = accesses[0].buffer->shape;
  std::vector<Span> all(shape.size());
  const Access* previous = nullptr;
  for (const Access& access : accesses) {
    const bool is_whole = !shape.empty() && !access.indices[0];
    // An update reads and writes the same element.
    if (!is_whole && previous != nullptr && previous->stmt == access.stmt &&
        previous->domain.guards == access.domain.guards &&
        Equal(previous->indices, access.indices)) {
      continue;
    }
    previous = is_whole ? nullptr : &access;
    IndexMap map{access.domain, access.indices};
    if (!use_guards) map.domain.guards.clear();
    const std::vector<Span> spans =
        is_whole ? std::vector<Span>(shape.size()) : SpansOver(std::move(map), facts);
    for (size_t i = 0; i < shape.size(); ++i) {
      const Expr min = spans[i].min ? spans[i].min : Index(0);
      const Expr max = spans[i].max ? spans[i].max : shape[i] - 1;
      all[i].min = facts.Simplify(all[i].min ? Min(all[i].min, min) : min);
      all[i].max = facts.Simplify(all[i].max ? Max(all[i].max, max) : max);
    }
  }
  return all;
}

// With a literal extent if the span has a small enough bound.
Range RangeOf(const Span& span, const Facts& facts) {
  const Expr extent = facts.Simplify(span.max - span.min + 1);
  const int64_t longest = facts.Bounds(extent).max;
  const bool is_literal = longest <= kLargestTile || extent.kind() == ExprKind::kInt;
  return {span.min, is_literal ? Index(std::max<int64_t>(longest, 0)) : extent};
}

}  // namespace

Span SpanOf(const Expr& expr, const Domain& domain, const Facts& facts) {
  Facts inside = facts;
  return SpansOver({domain, {expr}}, inside)[0];
}

std::vector<Span> SpansOf(const std::vector<Access>& accesses, const Facts& facts) {
  Facts inside = facts;
  return UnionOf(accesses, /*use_guards=*/true, inside);
}

std::vector<Range> RegionOf(const std::vector<Access>& accesses, const Facts& facts) {
  Facts inside = facts;
  const bool is_guarded = std::any_of(accesses.begin(), accesses.end(),
                                      [](const Access& a) { return !a.domain.guards.empty(); });
  const std::vector<Span> tight = UnionOf(accesses, /*use_guards=*/true, inside);
  const std::vector<Span> loose =
      is_guarded ? UnionOf(accesses, /*use_guards=*/false, inside) : tight;
  std::vector<Range> region;
  for (size_t i = 0; i < tight.size(); ++i) {
    Range range = RangeOf(tight[i], facts);
    if (is_guarded) {
      const Range simple = RangeOf(loose[i], facts);
      const std::optional<int64_t> length = AsInt(simple.extent);
      if (length && *length <= AsInt(range.extent).value_or(*length)) range = simple;
    }
    const Expr& size = accesses[0].buffer->shape[i];
    const std::optional<int64_t> whole = AsInt(size);
    // Of data, all that is known may be the range of its type.
    const auto is_data = [&](const Access& a) {
      return a.indices[i] && a.indices[i]->reads_memory;
    };
    const bool is_all = whole ? AsInt(range.extent).value_or(*whole) >= *whole
                              : std::any_of(accesses.begin(), accesses.end(), is_data);
    region.push_back(is_all ? Range{Index(0), size} : range);
  }
  return region;
}

}  // namespace tensorc
