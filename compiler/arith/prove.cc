// Finds a lower bound of a form by replacing its innermost atom with a bound on it, again and
// again: Fourier-Motzkin elimination along one path at a time, within a budget.

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "compiler/arith/knowledge.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

constexpr int64_t kStepBudget = 80;
constexpr size_t kMaxTerms = 24;
constexpr size_t kMaxFactsTried = 8;
constexpr int64_t kUnknown = Interval::kNoMin;
constexpr int64_t kAnyGoal = Interval::kNoMax;

// form = slope * atom + rest, with sign * slope >= 0.
struct Pivot {
  const LinearForm& form;
  Expr atom;
  LinearForm slope;
  int sign = 0;
};

Interval Point(int64_t value) { return {value, value}; }

class Search {
 public:
  Search(Knowledge& known, int64_t budget) : known_(known), budget_(budget) {}

  int64_t budget() const { return budget_; }

  int64_t Lower(const LinearForm& form, int64_t goal) {
    const Interval bounds = known_.Bounds(form);
    const bool is_hopeless = goal != kAnyGoal && bounds.max < goal;
    if (bounds.min >= goal || is_hopeless || !CanImprove(form) || --budget_ < 0) return bounds.min;
    // Dividing by the common factor lets the bound round up.
    const int64_t divisor = CommonDivisor(form);
    if (divisor == 1) return std::max(bounds.min, Eliminate(form, goal));
    const auto [reduced, offset] = Divide(form, FormOf(divisor));
    const int64_t shifted = (Point(goal) + Point(-offset.constant)).max;
    const int64_t found =
        Eliminate(reduced, goal == kAnyGoal ? kAnyGoal : CeilDiv(shifted, divisor));
    const Interval scaled = Interval{.min = found} * Point(divisor) + Point(offset.constant);
    return std::max(bounds.min, scaled.min);
  }

 private:
  bool CanImprove(const LinearForm& form) const {
    if (form.overflowed || form.terms.size() > kMaxTerms) return false;
    bool can_improve = false;
    for (const Term& term : form.terms) {
      if (term.atom->size > kMaxAnalysedSize) return false;
      const Knowledge::Entry* entry = known_.Find(term.atom);
      can_improve |=
          term.atom.kind() != ExprKind::kVar || (entry != nullptr && !entry->inequalities.empty());
    }
    return can_improve;
  }

  bool AtLeast(const LinearForm& form, int64_t goal) { return Lower(form, goal) >= goal; }

  int SignOf(const LinearForm& form) {
    if (form.is_constant()) return form.constant > 0 ? 1 : (form.constant < 0 ? -1 : 0);
    if (AtLeast(form, 0)) return 1;
    return AtLeast(form * -1, 0) ? -1 : 0;
  }

  int64_t Eliminate(const LinearForm& form, int64_t goal) {
    Pivot pivot{form, known_.InnermostAtom(form)};
    pivot.slope = SlopeOf(form, pivot.atom);
    pivot.sign = SignOf(pivot.slope);
    if (pivot.sign == 0) return kUnknown;

    int64_t best = kUnknown;
    const auto reaches_goal = [&](int64_t found) {
      best = std::max(best, found);
      return best >= goal || budget_ < 0;
    };
    for (const LinearForm& fact : FactsOn(pivot.atom, /*leading=*/true)) {
      if (reaches_goal(Apply(pivot, fact, goal))) return best;
    }
    if (reaches_goal(SplitCases(pivot, goal))) return best;
    for (const LinearForm& fact : FactsByDefinition(pivot)) {
      if (reaches_goal(Apply(pivot, fact, goal))) return best;
    }
    // These bring in atoms from further inside, so one of them on a path is enough.
    if (went_inward_) return best;
    went_inward_ = true;
    for (const LinearForm& fact : FactsOn(pivot.atom, /*leading=*/false)) {
      if (reaches_goal(Apply(pivot, fact, goal))) break;
    }
    went_inward_ = false;
    return best;
  }

  // The newest first.
  std::vector<LinearForm> FactsOn(const Expr& atom, bool leading) const {
    std::vector<LinearForm> facts;
    const Knowledge::Entry* entry = known_.Find(atom);
    if (entry == nullptr) return facts;
    for (size_t i = entry->inequalities.size(); i-- > 0 && facts.size() < kMaxFactsTried;) {
      if (entry->inequalities[i].leads == leading) facts.push_back(entry->inequalities[i].form);
    }
    return facts;
  }

  // Forms that are not negative and bound the atom on the side that matters.
  std::vector<LinearForm> FactsByDefinition(const Pivot& pivot) {
    const Expr& atom = pivot.atom;
    const LinearForm self = FormOfAtom(atom);
    const bool from_below = pivot.sign > 0;
    const ExprKind kind = atom.kind();
    std::vector<LinearForm> facts;
    if (kind == (from_below ? ExprKind::kMax : ExprKind::kMin)) {
      for (const Expr& side : atom->operands) {
        facts.push_back((self - known_.ValueOf(side)) * pivot.sign);
      }
    } else if (kind == ExprKind::kFloorDiv || kind == ExprKind::kFloorMod) {
      const LinearForm dividend = known_.ValueOf(atom[0]);
      const LinearForm divisor = known_.ValueOf(atom[1]);
      if (!AtLeast(divisor, 1)) {
        // Nothing follows.
      } else if (kind == ExprKind::kFloorDiv) {
        const LinearForm remainder = dividend - self * divisor;
        facts.push_back(from_below ? divisor - remainder - 1 : remainder);
      } else {
        if (!from_below && !divisor.is_constant()) facts.push_back(divisor - self - 1);
        if (pivot.form.terms.size() > 1) {
          const LinearForm quotient = FormOfAtom(FloorDiv(atom[0], atom[1]));
          facts.push_back((self - dividend + quotient * divisor) * pivot.sign);
        }
      }
    }
    const Interval bounds = known_.Bounds(self);
    if (from_below ? bounds.has_min() : bounds.has_max()) {
      const LinearForm limit = (self - (from_below ? bounds.min : bounds.max)) * pivot.sign;
      // A remainder's own range is what most proofs need.
      facts.insert(kind == ExprKind::kFloorMod ? facts.begin() : facts.end(), limit);
    }
    return facts;
  }

  // The atom equals one of two operands, so the bound must hold for both.
  int64_t SplitCases(const Pivot& pivot, int64_t goal) {
    const Expr& atom = pivot.atom;
    const bool selects = atom.kind() == ExprKind::kSelect;
    if (!selects && atom.kind() != (pivot.sign > 0 ? ExprKind::kMin : ExprKind::kMax)) {
      return kUnknown;
    }
    int64_t worst = kAnyGoal;
    for (const int side : {0, 1}) {
      const size_t mark = known_.Mark();
      if (selects) known_.Assume(atom[0], side == 0);
      const LinearForm change = known_.ValueOf(atom[selects ? side + 1 : side]) - FormOfAtom(atom);
      worst = std::min(worst, Lower(pivot.form + change * pivot.slope, goal));
      known_.ForgetSince(mark);
      if (worst == kUnknown || (goal != kAnyGoal && worst < goal)) return kUnknown;
    }
    return worst;
  }

  // Cancels the atom against fact >= 0.
  int64_t Apply(const Pivot& pivot, const LinearForm& fact, int64_t goal) {
    const LinearForm own = SlopeOf(fact, pivot.atom) * pivot.sign;
    const LinearForm weight = pivot.slope * pivot.sign;
    if (own.overflowed || SignOf(own) <= 0) return kUnknown;
    if (own.is_constant()) {
      const int64_t scale = own.constant;
      const int64_t scaled_goal =
          goal == kAnyGoal ? goal : ((Point(goal) + Point(-1)) * Point(scale) + Point(1)).max;
      const int64_t found = Lower(pivot.form * scale - fact * weight, scaled_goal);
      return found == kUnknown ? kUnknown : CeilDiv(found, scale);
    }
    const auto [times, left_over] = Divide(weight, own);
    if (left_over == FormOf(0) && SignOf(times) > 0) return Lower(pivot.form - fact * times, goal);
    // With a symbolic scale we can only decide: own * x >= 1 means x >= 1.
    if (goal == kAnyGoal) return kUnknown;
    return AtLeast((pivot.form - goal + 1) * own - fact * weight, 1) ? goal : kUnknown;
  }

  Knowledge& known_;
  int64_t budget_;
  bool went_inward_ = false;
};

}  // namespace

int64_t Knowledge::LowerBound(const LinearForm& form, int64_t goal) {
  // A search assumes the conditions of selects, which asks for proofs. Those get no steps, or two
  // facts could send each to the other for ever.
  const int64_t steps = ExchangeSteps(0);
  const int64_t budget = std::clamp<int64_t>(steps, 0, kStepBudget);
  Search search(*this, budget);
  const int64_t bound = search.Lower(form, goal);
  steps_left_ = steps - (budget - search.budget());
  return bound;
}

}  // namespace tensorc
