#ifndef TENSORC_COMPILER_LOWER_EXPAND_MATH_H_
#define TENSORC_COMPILER_LOWER_EXPAND_MATH_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Writes out the math functions that no back end has: logaddexp, and fma of 16-bit floats. With
// `may_use_float64`, logaddexp stays accurate where its two parts cancel.
Stmt ExpandMath(const Stmt& body, bool may_use_float64);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_EXPAND_MATH_H_
