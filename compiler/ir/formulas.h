// Operations that the IR has no node for, written with those that it has.

#ifndef TENSORC_COMPILER_IR_FORMULAS_H_
#define TENSORC_COMPILER_IR_FORMULAS_H_

#include "compiler/ir/expr.h"

namespace tensorc {

// Output number `step` of SplitMix64 from the uint64 state `start`.
Expr Mixed(const Expr& start, const Expr& step);
// In [0, 1), with as many digits of `bits` as the float `type` has. It is float32 or float64.
Expr FractionOf(const Expr& bits, DType type);
// A normal deviate from two such fractions, by the transform of Box and Muller.
Expr NormalOf(const Expr& u, const Expr& v);

// Of two integer variables, by the low `bits` of the exponent. It wraps, and a negative exponent
// gives the truncated quotient.
Expr PowerOf(const Expr& base, const Expr& exponent, int bits);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_FORMULAS_H_
