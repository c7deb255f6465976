#ifndef TENSORC_COMPILER_ARITH_FOLD_H_
#define TENSORC_COMPILER_ARITH_FOLD_H_

#include "compiler/ir/expr.h"

namespace tensorc {

// The literal that a scalar cast or unary or binary operation on literals gives; otherwise null.
Expr FoldLiterals(const Expr& expr);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_FOLD_H_
