#include "compiler/arith/linear.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr int64_t kLowest = std::numeric_limits<int64_t>::min();
// A product with more terms than this is not multiplied out.
constexpr size_t kMaxProductTerms = 32;
// Nor is one of more factors, which repeated squaring soon makes.
constexpr size_t kMaxDegree = 16;

// The lowest value counts as an overflow, so that a sound form can always be negated.
int64_t Plus(int64_t a, int64_t b, bool& overflowed) {
  int64_t sum = 0;
  overflowed |= __builtin_add_overflow(a, b, &sum) || sum == kLowest;
  return sum;
}

int64_t Times(int64_t a, int64_t b, bool& overflowed) {
  int64_t product = 0;
  overflowed |= __builtin_mul_overflow(a, b, &product) || product == kLowest;
  return product;
}

template <typename T>
int Order(const T& a, const T& b) {
  if (a == b) return 0;
  return a < b ? -1 : 1;
}

int CompareStructure(const ExprNode* a, const ExprNode* b) {
  if (a == b) return 0;
  if (a->kind != b->kind) return Order(a->kind, b->kind);
  if (a->int_value != b->int_value) return Order(a->int_value, b->int_value);
  if (a->type.bits != b->type.bits) return Order(a->type.bits, b->type.bits);
  if (a->type.kind != b->type.kind) return Order(a->type.kind, b->type.kind);
  if (a->operands.size() != b->operands.size()) {
    return Order(a->operands.size(), b->operands.size());
  }
  if (a->buffer && a->buffer->name != b->buffer->name) {
    return Order(a->buffer->name, b->buffer->name);
  }
  for (size_t i = 0; i < a->operands.size(); ++i) {
    const int order = CompareStructure(a->operands[i].get(), b->operands[i].get());
    if (order != 0) return order;
  }
  return Order(std::bit_cast<int64_t>(a->float_value), std::bit_cast<int64_t>(b->float_value));
}

const ExprNode* FirstLeaf(const ExprNode* node) {
  while (!node->operands.empty()) node = node->operands[0].get();
  return node;
}

bool ComesBefore(const Expr& a, const Expr& b) { return CompareExprs(a, b) < 0; }

Expr ProductOfAtoms(const Expr& a, const Expr& b) {
  std::vector<Expr> factors = FactorsOf(a);
  for (const Expr& factor : FactorsOf(b)) {
    factors.insert(std::upper_bound(factors.begin(), factors.end(), factor, ComesBefore), factor);
  }
  return ProductOf(factors);
}

size_t DegreeOf(const LinearForm& form) {
  size_t degree = 0;
  for (const Term& term : form.terms) {
    size_t factors = 1;
    for (const Expr* rest = &term.atom; rest->kind() == ExprKind::kMul; rest = &(*rest)[0])
      ++factors;
    degree = std::max(degree, factors);
  }
  return degree;
}

// Appends a term that sorts no earlier than the last one.
void Append(LinearForm& form, const Expr& atom, int64_t coefficient) {
  if (!form.terms.empty() && form.terms.back().atom->hash == atom->hash &&
      Equal(form.terms.back().atom, atom)) {
    coefficient = Plus(form.terms.back().coefficient, coefficient, form.overflowed);
    form.terms.pop_back();
  }
  if (coefficient != 0) form.terms.push_back({atom, coefficient});
}

LinearForm AddScaled(const LinearForm& a, const LinearForm& b, int64_t scale) {
  LinearForm sum;
  sum.overflowed = a.overflowed || b.overflowed;
  sum.constant = Plus(a.constant, Times(b.constant, scale, sum.overflowed), sum.overflowed);
  sum.terms.reserve(a.terms.size() + b.terms.size());
  size_t next = 0;
  for (const Term& term : b.terms) {
    for (; next < a.terms.size() && !ComesBefore(term.atom, a.terms[next].atom); ++next) {
      sum.terms.push_back(a.terms[next]);
    }
    Append(sum, term.atom, Times(term.coefficient, scale, sum.overflowed));
  }
  for (; next < a.terms.size(); ++next) sum.terms.push_back(a.terms[next]);
  return sum;
}

void Accumulate(const Expr& expr, int64_t scale, LinearForm& sum) {
  bool& overflowed = sum.overflowed;
  const ExprKind kind = expr.kind();
  if (kind == ExprKind::kInt) {
    sum.constant = Plus(sum.constant, Times(expr->int_value, scale, overflowed), overflowed);
  } else if (kind == ExprKind::kAdd || kind == ExprKind::kSub) {
    Accumulate(expr[0], scale, sum);
    Accumulate(expr[1], kind == ExprKind::kAdd ? scale : Times(scale, -1, overflowed), sum);
  } else if (kind == ExprKind::kNeg) {
    Accumulate(expr[0], Times(scale, -1, overflowed), sum);
  } else if (kind != ExprKind::kMul) {
    sum.terms.push_back({expr, scale});
  } else if (expr[1].kind() == ExprKind::kInt) {
    Accumulate(expr[0], Times(scale, expr[1]->int_value, overflowed), sum);
  } else {
    const LinearForm product = Linearize(expr[0]) * Linearize(expr[1]) * scale;
    sum.terms.insert(sum.terms.end(), product.terms.begin(), product.terms.end());
    sum.constant = Plus(sum.constant, product.constant, overflowed);
    overflowed |= product.overflowed;
  }
}

// The product of the factors of `atom` that are left after taking away `divisors`; 1 if none is.
// Null if it does not have them all.
Expr WithoutFactors(const Expr& atom, const std::vector<Expr>& divisors) {
  std::vector<Expr> factors = FactorsOf(atom);
  for (const Expr& divisor : divisors) {
    const auto found = std::find_if(factors.begin(), factors.end(),
                                    [&](const Expr& factor) { return Equal(factor, divisor); });
    if (found == factors.end()) return {};
    factors.erase(found);
  }
  return ProductOf(factors);
}

Division DivideByLiteral(const LinearForm& dividend, int64_t divisor) {
  Division result;
  for (const Term& term : dividend.terms) {
    if (term.coefficient % divisor == 0) {
      result.quotient.terms.push_back({term.atom, term.coefficient / divisor});
    } else {
      result.remainder.terms.push_back(term);
    }
  }
  result.quotient.constant = FloorDiv(dividend.constant, divisor);
  result.remainder.constant = FloorMod(dividend.constant, divisor);
  result.quotient.overflowed = result.remainder.overflowed = dividend.overflowed;
  return result;
}

}  // namespace

int CompareExprs(const Expr& a, const Expr& b) {
  if (a == b) return 0;
  // Ordering by the first variable, with sizes last, spells an address as people do: i * n + j.
  const ExprNode* first = FirstLeaf(a.get());
  const ExprNode* second = FirstLeaf(b.get());
  if (first->role != second->role) return Order(first->role, second->role);
  const int order = CompareStructure(first, second);
  return order != 0 ? order : CompareStructure(a.get(), b.get());
}

Expr LinearForm::AsAtom() const {
  return terms.size() == 1 && terms[0].coefficient == 1 && constant == 0 ? terms[0].atom : Expr();
}

int64_t LinearForm::CoefficientOf(const Expr& atom) const {
  for (const Term& term : terms) {
    if (term.atom->hash == atom->hash && Equal(term.atom, atom)) return term.coefficient;
  }
  return 0;
}

Expr LinearForm::ToExpr() const {
  const auto scaled = [](const Expr& atom, int64_t by) { return by == 1 ? atom : atom * by; };
  const auto subtracts = [](int64_t number) { return number < 0 && number != kLowest; };
  Expr sum;
  for (const Term& term : terms) {
    if (subtracts(term.coefficient)) continue;
    sum = sum ? sum + scaled(term.atom, term.coefficient) : scaled(term.atom, term.coefficient);
  }
  const bool starts_with_constant = !sum;
  if (starts_with_constant) sum = Index(constant);
  for (const Term& term : terms) {
    if (subtracts(term.coefficient)) sum = sum - scaled(term.atom, -term.coefficient);
  }
  if (starts_with_constant || constant == 0) return sum;
  return subtracts(constant) ? sum - -constant : sum + constant;
}

LinearForm Linearize(const Expr& expr) {
  LinearForm unsorted;
  Accumulate(expr, 1, unsorted);
  LinearForm form = SumOf(std::move(unsorted.terms), unsorted.constant);
  form.overflowed |= unsorted.overflowed;
  return form;
}

LinearForm FormOf(int64_t constant) { return {{}, constant, constant == kLowest}; }

LinearForm FormOfAtom(const Expr& atom) { return {{{atom, 1}}}; }

LinearForm SumOf(std::vector<Term> terms, int64_t constant) {
  const auto in_order = [](const Term& a, const Term& b) { return ComesBefore(a.atom, b.atom); };
  if (!std::is_sorted(terms.begin(), terms.end(), in_order)) {
    std::sort(terms.begin(), terms.end(), in_order);
  }
  LinearForm form = FormOf(constant);
  form.terms.reserve(terms.size());
  for (const Term& term : terms) Append(form, term.atom, term.coefficient);
  return form;
}

LinearForm operator+(const LinearForm& a, const LinearForm& b) { return AddScaled(a, b, 1); }
LinearForm operator-(const LinearForm& a, const LinearForm& b) { return AddScaled(a, b, -1); }

LinearForm operator*(const LinearForm& a, const LinearForm& b) {
  if (a.is_constant() || b.is_constant()) {
    LinearForm product = a.is_constant() ? b * a.constant : a * b.constant;
    product.overflowed |= a.overflowed || b.overflowed;
    return product;
  }
  const auto reads = [](const Term& term) { return term.atom->reads_memory; };
  const size_t count =
      (a.terms.size() + (a.constant != 0 ? 1 : 0)) * (b.terms.size() + (b.constant != 0 ? 1 : 0));
  const bool is_data = std::any_of(a.terms.begin(), a.terms.end(), reads) &&
                       std::any_of(b.terms.begin(), b.terms.end(), reads);
  if (count > (is_data ? 1 : kMaxProductTerms) || a.overflowed || b.overflowed ||
      DegreeOf(a) + DegreeOf(b) > kMaxDegree) {
    LinearForm whole = FormOfAtom(MakeBinary(ExprKind::kMul, a.ToExpr(), b.ToExpr()));
    whole.overflowed = true;
    return whole;
  }
  bool overflowed = false;
  std::vector<Term> terms;
  for (const Term& x : a.terms) {
    for (const Term& y : b.terms) {
      terms.push_back(
          {ProductOfAtoms(x.atom, y.atom), Times(x.coefficient, y.coefficient, overflowed)});
    }
    terms.push_back({x.atom, Times(x.coefficient, b.constant, overflowed)});
  }
  for (const Term& y : b.terms) {
    terms.push_back({y.atom, Times(y.coefficient, a.constant, overflowed)});
  }
  LinearForm product = SumOf(std::move(terms), Times(a.constant, b.constant, overflowed));
  product.overflowed |= overflowed;
  return product;
}

LinearForm operator+(LinearForm a, int64_t b) {
  a.constant = Plus(a.constant, b, a.overflowed);
  return a;
}

LinearForm operator-(LinearForm a, int64_t b) {
  const int64_t negated = Times(b, -1, a.overflowed);
  return std::move(a) + negated;
}

LinearForm operator*(LinearForm a, int64_t b) {
  if (b == 1) return a;
  a.constant = Times(a.constant, b, a.overflowed);
  for (Term& term : a.terms) term.coefficient = Times(term.coefficient, b, a.overflowed);
  std::erase_if(a.terms, [](const Term& term) { return term.coefficient == 0; });
  return a;
}

bool operator==(const LinearForm& a, const LinearForm& b) {
  return a.constant == b.constant && std::equal(a.terms.begin(), a.terms.end(), b.terms.begin(),
                                                b.terms.end(), [](const Term& x, const Term& y) {
                                                  return x.coefficient == y.coefficient &&
                                                         Equal(x.atom, y.atom);
                                                });
}

std::vector<Expr> FactorsOf(const Expr& atom) {
  if (atom.kind() != ExprKind::kMul) return {atom};
  std::vector<Expr> factors = FactorsOf(atom[0]);
  factors.push_back(atom[1]);
  return factors;
}

int64_t CommonDivisor(const LinearForm& form) {
  int64_t divisor = 0;
  for (const Term& term : form.terms) {
    if (term.coefficient == kLowest) return 1;
    divisor = std::gcd(divisor, term.coefficient);
  }
  return divisor;
}

Division Divide(const LinearForm& dividend, const LinearForm& divisor) {
  if (divisor.is_constant()) return DivideByLiteral(dividend, divisor.constant);
  const Term& highest = *std::max_element(
      divisor.terms.begin(), divisor.terms.end(), [](const Term& a, const Term& b) {
        return FactorsOf(a.atom).size() < FactorsOf(b.atom).size();
      });
  const std::vector<Expr> factors = FactorsOf(highest.atom);
  Division result{{}, dividend};
  for (const Term& term : dividend.terms) {
    if (FloorMod(term.coefficient, highest.coefficient) != 0) continue;
    const Expr rest = WithoutFactors(term.atom, factors);
    if (!rest) continue;
    result.quotient =
        result.quotient + Linearize(rest) * FloorDiv(term.coefficient, highest.coefficient);
  }
  result.remainder = dividend - result.quotient * divisor;
  return result;
}

LinearForm SlopeOf(const LinearForm& form, const Expr& atom) {
  const auto is_product = [](const Term& term) { return term.atom.kind() == ExprKind::kMul; };
  if (std::none_of(form.terms.begin(), form.terms.end(), is_product)) {
    return FormOf(form.CoefficientOf(atom));
  }
  return Divide(form, FormOfAtom(atom)).quotient;
}

std::optional<Expr> StrideOf(const Expr& expr, const Var& var) {
  LinearForm stride;
  for (const Term& term : Linearize(expr).terms) {
    if (!UsesVar(term.atom, var)) continue;
    const Expr rest = WithoutFactors(term.atom, {var});
    if (!rest || UsesVar(rest, var)) return std::nullopt;
    stride = stride + Linearize(rest) * term.coefficient;
  }
  return stride.ToExpr();
}

}  // namespace tensorc
