#ifndef TENSORC_COMPILER_LOWER_TRANSPOSE_H_
#define TENSORC_COMPILER_LOWER_TRANSPOSE_H_

#include <vector>

#include "compiler/ir/stmt.h"

namespace tensorc {

// The columns of the matrix whose rows are the vectors `rows`, by shuffles that are single
// instructions on every target. The steps are added to `bindings`.
std::vector<Expr> TransposeVectors(const std::vector<Expr>& rows, std::vector<Stmt>& bindings);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_TRANSPOSE_H_
