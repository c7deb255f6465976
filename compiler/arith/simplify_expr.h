#ifndef TENSORC_COMPILER_ARITH_SIMPLIFY_EXPR_H_
#define TENSORC_COMPILER_ARITH_SIMPLIFY_EXPR_H_

#include "compiler/arith/knowledge.h"
#include "compiler/ir/expr.h"

namespace tensorc {

// Facts::Simplify. It leaves `known` as it was.
Expr SimplifyExpr(const Expr& expr, Knowledge& known);

// Records that `var` holds `value`, which is simplified.
void DefineAs(const Var& var, const Expr& value, bool keep_var, Knowledge& known);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_SIMPLIFY_EXPR_H_
