// Where a multiplication fuses with an addition. Deciding that here, and not wherever a back end's
// optimiser finds a chance, makes every lane of a loop and every use of a name round alike.

#ifndef TENSORC_COMPILER_CODEGEN_MULTIPLY_ADD_H_
#define TENSORC_COMPILER_CODEGEN_MULTIPLY_ADD_H_

#include <optional>
#include "compiler/ir/expr.h"

namespace tensorc {

// The position among the operands of `sum` of the product that it takes unrounded, if there is one.
std::optional<size_t> FusedProductOf(const Expr& sum);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_CODEGEN_MULTIPLY_ADD_H_
