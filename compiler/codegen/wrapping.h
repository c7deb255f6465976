#ifndef TENSORC_COMPILER_CODEGEN_WRAPPING_H_
#define TENSORC_COMPILER_CODEGEN_WRAPPING_H_

#include "compiler/ir/expr.h"

namespace tensorc {

// Whether `expr` is an index that is computed as on mathematical integers, so that a back end may
// leave its overflow undefined. Data wraps, and so may an index with a huge literal.
bool CannotWrap(const Expr& expr);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_CODEGEN_WRAPPING_H_
