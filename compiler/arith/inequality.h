#ifndef TENSORC_COMPILER_ARITH_INEQUALITY_H_
#define TENSORC_COMPILER_ARITH_INEQUALITY_H_

#include <optional>

#include "compiler/arith/facts.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/expr.h"

// What a comparison says of a loop variable.
namespace tensorc {

// For `a < b` or `a <= b` on indices, the form that is at most zero exactly when it holds.
std::optional<LinearForm> ExcessOf(const Expr& comparison);
Expr AtMostZero(const LinearForm& excess);

// If `term` holds exactly for the values of `var` below some number, that number.
std::optional<Expr> UpperBoundFrom(const Expr& term, const Var& var);

// Whether `index` is inside the flat `buffer` whatever guards the access.
bool IsAlwaysInside(const Buffer& buffer, const Expr& index, const Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_INEQUALITY_H_
