#include "compiler/arith/division.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

constexpr size_t kMaxTerms = 32;

LinearForm Unsimplified(ExprKind kind, const LinearForm& a, const LinearForm& b) {
  if (a.is_constant() && b.is_constant()) {
    return FormOf(kind == ExprKind::kFloorDiv ? FloorDiv(a.constant, b.constant)
                                              : FloorMod(a.constant, b.constant));
  }
  if (a == FormOf(0) || b == FormOf(0)) return {};
  if (b == FormOf(1)) return kind == ExprKind::kFloorDiv ? a : FormOf(0);
  return FormOfAtom(MakeBinary(kind, a.ToExpr(), b.ToExpr()));
}

bool CanReason(const LinearForm& a, const LinearForm& b, const Knowledge& known) {
  return !(a.is_constant() && b.is_constant()) && a.terms.size() <= kMaxTerms && known.IsExact(a) &&
         known.IsExact(b);
}

// a // b for a positive b, if it is one number throughout.
std::optional<int64_t> FixedQuotient(const LinearForm& a, const LinearForm& b, Knowledge& known) {
  int64_t quotient = 0;
  if (b.is_constant()) {
    const Interval bounds = known.Bounds(a);
    if (bounds.has_min()) quotient = FloorDiv(bounds.min, b.constant);
    if (bounds.is_bounded() && FloorDiv(bounds.max, b.constant) == quotient) return quotient;
  } else if (known.Bounds(a).max < 0) {
    quotient = -1;
  }
  const LinearForm remainder = a - b * quotient;
  if (known.ProveNonNegative(b - remainder - 1) && known.ProveNonNegative(remainder)) {
    return quotient;
  }
  return std::nullopt;
}

// a = high * unit + low, with 0 <= low < unit, where `unit` divides the divisor.
struct Digits {
  LinearForm high;
  LinearForm low;
  int64_t unit;
};

std::optional<Digits> SplitDigits(const LinearForm& a, int64_t divisor, Knowledge& known) {
  std::vector<int64_t> units;
  for (const Term& term : a.terms) units.push_back(std::gcd(term.coefficient, divisor));
  units.push_back(std::gcd(CommonDivisor(a), divisor));
  std::sort(units.rbegin(), units.rend());
  units.erase(std::unique(units.begin(), units.end()), units.end());
  for (const int64_t unit : units) {
    if (unit == 1) break;
    const auto [high, low] = Divide(a, FormOf(unit));
    if (const std::optional<int64_t> carry = FixedQuotient(low, FormOf(unit), known)) {
      return Digits{high + *carry, low - FormOf(unit) * *carry, unit};
    }
  }
  return std::nullopt;
}

// The divisor of a remainder as a multiple of `b`.
std::optional<LinearForm> ModulusOver(const Expr& atom, const LinearForm& b, Knowledge& known) {
  if (atom.kind() != ExprKind::kFloorMod) return std::nullopt;
  const LinearForm modulus = Linearize(atom[1]);
  const auto [times, left_over] = Divide(modulus, b);
  const bool fits = left_over == FormOf(0) && known.IsExact(modulus) &&
                    known.IsExact(Linearize(atom[0])) && known.ProveNonNegative(times - 1);
  return fits ? std::optional(times) : std::nullopt;
}

// For a positive b that divides no term of a.
LinearForm DivideRest(const LinearForm& a, const LinearForm& b, Knowledge& known) {
  if (const std::optional<int64_t> quotient = FixedQuotient(a, b, known)) return FormOf(*quotient);
  if (b.is_constant()) {
    if (const std::optional<Digits> digits = SplitDigits(a, b.constant, known)) {
      return SimplifyFloorDiv(digits->high, FormOf(b.constant / digits->unit), known);
    }
  }
  if (a.terms.size() == 1 && a.terms[0].coefficient == 1) {
    const Expr& atom = a.terms[0].atom;
    if (atom.kind() == ExprKind::kFloorDiv) {
      const LinearForm inner = Linearize(atom[1]);
      const LinearForm dividend = Linearize(atom[0]) + inner * a.constant;
      const LinearForm divisor = inner * b;
      if (known.IsExact(Linearize(atom[0])) && known.IsExact(inner) &&
          CanReason(dividend, divisor, known) && known.ProveNonNegative(inner - 1)) {
        return SimplifyFloorDiv(dividend, divisor, known);
      }
    } else if (const auto times = ModulusOver(atom, b, known); times && a.constant == 0) {
      return SimplifyFloorMod(SimplifyFloorDiv(Linearize(atom[0]), b, known), *times, known);
    }
  }
  return Unsimplified(ExprKind::kFloorDiv, a, b);
}

// The remainders among the factors of the terms, each once.
std::vector<Expr> RemaindersIn(const LinearForm& form) {
  std::vector<Expr> remainders;
  for (const Term& term : form.terms) {
    if (term.atom.kind() != ExprKind::kFloorMod && term.atom.kind() != ExprKind::kMul) continue;
    for (const Expr& factor : FactorsOf(term.atom)) {
      const auto is_same = [&](const Expr& other) { return Equal(other, factor); };
      if (factor.kind() == ExprKind::kFloorMod && factor->size <= kMaxAnalysedSize &&
          std::none_of(remainders.begin(), remainders.end(), is_same)) {
        remainders.push_back(factor);
      }
    }
  }
  return remainders;
}

// Whether every term of `part` is in `form` with the same coefficient.
bool Holds(const LinearForm& form, const LinearForm& part) {
  return !part.is_constant() &&
         std::all_of(part.terms.begin(), part.terms.end(),
                     [&](const Term& t) { return form.CoefficientOf(t.atom) == t.coefficient; });
}

std::optional<LinearForm> JoinOneDigit(const LinearForm& form, const Expr& low,
                                       const std::vector<Expr>& remainders, Knowledge& known) {
  const LinearForm x = Linearize(low[0]);
  const LinearForm base = Linearize(low[1]);
  if (!known.IsExact(base) || !known.ProveNonNegative(base - 1)) return std::nullopt;
  const auto [weight, rest] = Divide(form, FormOfAtom(low));
  const LinearForm quotient = SimplifyFloorDiv(x, base, known);
  const LinearForm high_weight = weight * base;
  if (const LinearForm high = quotient * high_weight; Holds(rest, high)) {
    return rest - high + x * weight;
  }
  for (const Expr& middle : remainders) {
    const LinearForm digit = FormOfAtom(middle) * high_weight;
    if (middle == low || !Holds(rest, digit)) continue;
    const LinearForm radix = Linearize(middle[1]);
    if (known.IsExact(radix) && known.IsExact(radix * base) && known.ProveNonNegative(radix - 1) &&
        SimplifyFloorMod(quotient, radix, known) == FormOfAtom(middle)) {
      const LinearForm joined = SimplifyFloorMod(x, radix * base, known);
      if (joined.terms.size() == 1) return rest - digit + joined * weight;
    }
  }
  return std::nullopt;
}

}  // namespace

LinearForm SimplifyFloorDiv(const LinearForm& a, const LinearForm& b, Knowledge& known) {
  if (!CanReason(a, b, known) || !known.ProveNonNegative(b - 1)) {
    return Unsimplified(ExprKind::kFloorDiv, a, b);
  }
  const auto [quotient, rest] = Divide(a, b);
  if (!known.IsExact(rest)) return Unsimplified(ExprKind::kFloorDiv, a, b);
  const LinearForm extra = DivideRest(rest, b, known);
  // Taking out a multiple of a sum pays only if it settles the division.
  const bool is_sum = b.terms.size() + (b.constant != 0 ? 1 : 0) > 1;
  if (is_sum && !extra.is_constant() && !(rest == a)) {
    return Unsimplified(ExprKind::kFloorDiv, a, b);
  }
  return quotient + extra;
}

LinearForm SimplifyFloorMod(const LinearForm& a, const LinearForm& b, Knowledge& known) {
  if (!CanReason(a, b, known) || !known.ProveNonNegative(b - 1)) {
    return Unsimplified(ExprKind::kFloorMod, a, b);
  }
  const LinearForm rest = Divide(a, b).remainder;
  if (!known.IsExact(rest)) return Unsimplified(ExprKind::kFloorMod, a, b);
  if (const std::optional<int64_t> quotient = FixedQuotient(rest, b, known)) {
    return rest - b * *quotient;
  }
  for (const Term& term : rest.terms) {
    if (!ModulusOver(term.atom, b, known)) continue;
    const LinearForm bare =
        rest + (Linearize(term.atom[0]) - FormOfAtom(term.atom)) * term.coefficient;
    if (known.IsExact(bare)) return SimplifyFloorMod(bare, b, known);
  }
  if (b.is_constant()) {
    if (const std::optional<Digits> digits = SplitDigits(rest, b.constant, known)) {
      const LinearForm radix = FormOf(b.constant / digits->unit);
      return SimplifyFloorMod(digits->high, radix, known) * digits->unit + digits->low;
    }
  }
  const bool is_sum = b.terms.size() + (b.constant != 0 ? 1 : 0) > 1;
  return Unsimplified(ExprKind::kFloorMod, is_sum ? a : rest, b);
}

LinearForm JoinDigits(LinearForm form, Knowledge& known) {
  for (size_t round = 0; round < kMaxTerms; ++round) {
    if (form.terms.size() < 2 || form.terms.size() > kMaxTerms) break;
    const std::vector<Expr> remainders = RemaindersIn(form);
    std::optional<LinearForm> joined;
    for (size_t i = 0; i < remainders.size() && !joined; ++i) {
      joined = JoinOneDigit(form, remainders[i], remainders, known);
    }
    if (!joined) break;
    form = *std::move(joined);
  }
  return form;
}

}  // namespace tensorc
