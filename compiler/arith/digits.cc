#include "compiler/arith/digits.h"

#include <algorithm>
#include <utility>

#include "compiler/arith/division.h"

namespace tensorc {
namespace {

constexpr size_t kMaxEquations = 256;

}  // namespace

DigitSolver::DigitSolver(const std::vector<LinearForm>& equations, VarSet unknowns,
                         Knowledge& known)
    : unknowns_(std::move(unknowns)), known_(known) {
  for (const LinearForm& form : equations) Add(form);
  for (size_t tried = 0; tried < equations_.size() && !has_no_solution_;) {
    for (; tried < equations_.size() && !has_no_solution_; ++tried) {
      const bool is_split = Split(LinearForm(equations_[tried].form));
      equations_[tried].is_split = is_split;
    }
    JoinRemainders();
  }
}

std::vector<LinearForm> DigitSolver::Results() const {
  std::vector<LinearForm> results;
  for (const Equation& equation : equations_) {
    if (!equation.is_split) results.push_back(equation.form);
  }
  return results;
}

void DigitSolver::Add(const LinearForm& form) {
  if (form.overflowed || equations_.size() >= kMaxEquations) return;
  const LinearForm reduced = Reduce(form);
  if (reduced.is_constant() && !reduced.overflowed && reduced.constant != 0)
    has_no_solution_ = true;
  const auto is_known = [&](const Equation& other) { return other.form == form; };
  if (form.is_constant() || std::any_of(equations_.begin(), equations_.end(), is_known)) return;
  equations_.push_back({form});
  if (!reduced.is_constant() && !reduced.overflowed) basis_.push_back(reduced);
  for (const Term& term : form.terms) {
    for (const Expr& factor : FactorsOf(term.atom)) {
      const auto is_same = [&](const Expr& other) { return Equal(other, factor); };
      if (factor.kind() == ExprKind::kFloorMod &&
          std::none_of(remainders_.begin(), remainders_.end(), is_same)) {
        remainders_.push_back(factor);
      }
    }
  }
}

LinearForm DigitSolver::Reduce(LinearForm form) const {
  for (const LinearForm& zero : basis_) {
    const auto& [atom, coefficient] = zero.terms.back();
    const int64_t own = form.CoefficientOf(atom);
    if (own == 0) continue;
    form = own % coefficient == 0 ? form - zero * (own / coefficient)
                                  : form * coefficient - zero * own;
  }
  return form;
}

bool DigitSolver::IsZero(const LinearForm& form) const {
  const LinearForm reduced = Reduce(form);
  return !reduced.overflowed && reduced == FormOf(0);
}

bool DigitSolver::Split(const LinearForm& form) {
  if (form.terms.size() == 2 && form.constant == 0 && CommonDivisor(form) == 1 &&
      form.terms[0].coefficient == -form.terms[1].coefficient &&
      form.terms[0].atom.kind() != ExprKind::kMul) {
    const Interval bounds = known_.Bounds(form);
    has_no_solution_ |= bounds.min > 0 || bounds.max < 0;
    return false;
  }
  std::vector<LinearForm> units;
  for (const Term& term : form.terms) {
    for (const Expr& factor : FactorsOf(term.atom)) {
      if (!UsesAnyVar(factor, unknowns_)) continue;
      LinearForm unit = SlopeOf(form, factor);
      if (!known_.ProveNonNegative(unit)) unit = unit * -1;
      if (unit == FormOf(1) || std::find(units.begin(), units.end(), unit) != units.end()) continue;
      units.push_back(unit);
    }
  }
  if (CommonDivisor(form) > 1) units.push_back(FormOf(CommonDivisor(form)));
  const auto splits = [&](const LinearForm& unit) { return SplitAt(form, unit); };
  if (std::any_of(units.begin(), units.end(), splits)) return true;
  has_no_solution_ |= known_.ProveNonNegative(form - 1) || known_.ProveNonNegative(form * -1 - 1);
  return false;
}

bool DigitSolver::SplitAt(const LinearForm& form, const LinearForm& unit) {
  if (!known_.ProveNonNegative(unit - 1)) return false;
  const auto [quotient, remainder] = Divide(form, unit);
  for (const int64_t carry : {0, 1}) {
    const LinearForm low = remainder - unit * carry;
    if (known_.ProveNonNegative(unit - low - 1) && known_.ProveNonNegative(unit + low - 1)) {
      Add(quotient + carry);
      Add(low);
      return true;
    }
    if (remainder.constant == 0) break;
  }
  return false;
}

void DigitSolver::JoinRemainders() {
  const std::vector<Expr> remainders = remainders_;
  for (size_t i = 0; i < remainders.size(); ++i) {
    const Expr& a = remainders[i];
    const LinearForm divisor = known_.ValueOf(a[1]);
    if (!known_.ProveNonNegative(divisor - 1)) continue;
    const auto quotient = [&](const Expr& remainder) {
      return SimplifyFloorDiv(known_.ValueOf(remainder[0]), divisor, known_);
    };
    if (IsZero(FormOfAtom(a)) && IsZero(quotient(a))) Add(known_.ValueOf(a[0]));
    for (size_t j = 0; j < i; ++j) {
      const Expr& b = remainders[j];
      if (Equal(a[1], b[1]) && IsZero(FormOfAtom(a) - FormOfAtom(b)) &&
          IsZero(quotient(a) - quotient(b))) {
        Add(known_.ValueOf(a[0]) - known_.ValueOf(b[0]));
      }
    }
  }
}

}  // namespace tensorc
