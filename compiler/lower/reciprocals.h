#ifndef TENSORC_COMPILER_LOWER_RECIPROCALS_H_
#define TENSORC_COMPILER_LOWER_RECIPROCALS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// In vectorized loops, multiplies by the reciprocal of a divisor that does not change. The language
// allows that where the reciprocal is a normal number, so the dividing loop stays for other values.
Stmt MultiplyByReciprocals(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_RECIPROCALS_H_
