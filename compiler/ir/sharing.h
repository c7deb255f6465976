// An expression that is built in a loop, such as `e = e * e + e`, is small as a graph and huge as a
// tree, and every pass walks trees.

#ifndef TENSORC_COMPILER_IR_SHARING_H_
#define TENSORC_COMPILER_IR_SHARING_H_

#include "compiler/ir/expr.h"

namespace tensorc {

// Binds the large parts that `expr` uses more than once to names, if its tree is much larger than
// its graph. Nothing is computed that would not have been.
Expr NameSharedParts(const Expr& expr);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_SHARING_H_
