#ifndef TENSORC_COMPILER_ARITH_LINEAR_H_
#define TENSORC_COMPILER_ARITH_LINEAR_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/ir/expr.h"

namespace tensorc {

// An atom is whatever is not a sum: a variable, a division, a load, or a product of such.
struct Term {
  Expr atom;
  int64_t coefficient = 1;
};

// A kIndex expression as constant + the sum of its terms, with products multiplied out. The terms
// are in a fixed order, distinct and not zero. Arithmetic on forms wraps, as the language's does.
struct LinearForm {
  std::vector<Term> terms;
  int64_t constant = 0;
  bool overflowed = false;  // A number wrapped, so the form is right only modulo 2^64.

  bool is_constant() const { return terms.empty(); }
  // The atom, if the form is nothing else; otherwise null.
  Expr AsAtom() const;
  // Of the term that is exactly `atom`.
  int64_t CoefficientOf(const Expr& atom) const;
  Expr ToExpr() const;
};

// Looks through +, - and * alone. Simplify first, so that equal atoms are spelled alike.
LinearForm Linearize(const Expr& expr);
LinearForm FormOf(int64_t constant);
LinearForm FormOfAtom(const Expr& atom);
// Sorts and merges `terms`.
LinearForm SumOf(std::vector<Term> terms, int64_t constant = 0);

LinearForm operator+(const LinearForm& a, const LinearForm& b);
LinearForm operator-(const LinearForm& a, const LinearForm& b);
LinearForm operator*(const LinearForm& a, const LinearForm& b);
LinearForm operator+(LinearForm a, int64_t b);
LinearForm operator-(LinearForm a, int64_t b);
LinearForm operator*(LinearForm a, int64_t b);
bool operator==(const LinearForm& a, const LinearForm& b);

// The atoms that `atom` is a product of; itself if it is no product.
std::vector<Expr> FactorsOf(const Expr& atom);
// The greatest common divisor of the coefficients; 0 if there are none.
int64_t CommonDivisor(const LinearForm& form);

// dividend = quotient * divisor + remainder.
struct Division {
  LinearForm quotient;
  LinearForm remainder;
};
// Takes the multiples of the divisor's highest term into the quotient. For a literal divisor, which
// must be positive, the remainder's constant ends up in [0, divisor).
Division Divide(const LinearForm& dividend, const LinearForm& divisor);

// What `atom` is multiplied by, in the products that hold it too.
LinearForm SlopeOf(const LinearForm& form, const Expr& atom);

// The s for which expr = s * var + rest, where neither s nor rest uses `var`: 0 if it is not used,
// n for `var * n`, and nothing for `var // 2`.
std::optional<Expr> StrideOf(const Expr& expr, const Var& var);

// A total order by structure that is the same in every run. Negative if `a` comes first.
int CompareExprs(const Expr& a, const Expr& b);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_LINEAR_H_
