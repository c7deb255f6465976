// What each operation of the language gives on numbers. The interpreter, the typing rules and the
// simplifier all compute with these.

#ifndef TENSORC_COMPILER_IR_SCALAR_H_
#define TENSORC_COMPILER_IR_SCALAR_H_

#include <cstdint>
#include "compiler/ir/expr.h"

namespace tensorc {

// A number, whose type is known from elsewhere.
struct Scalar {
  int64_t i = 0;  // An integer or a bool, as WrapToType leaves it.
  double f = 0;   // A float, rounded to its type.
};

Scalar FromBits(uint64_t bits, DType type);
uint64_t ToBits(Scalar value, DType type);
Scalar LoadScalar(const void* address, DType type);
void StoreScalar(void* address, DType type, Scalar value);

Scalar Convert(Scalar value, DType from, DType to);

// Applies a cast, a reinterpretation, an operator or a math function to the values of its operands.
Scalar Apply(const ExprNode& node, const Scalar* operands);

Expr MakeLiteral(DType type, Scalar value);
// The literal that a cast or an operator gives on literals; otherwise null. Math functions are left
// to the target, whose last digit may differ.
Expr FoldLiterals(const Expr& expr);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_SCALAR_H_
