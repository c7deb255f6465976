// Between the language's numbers and types and those of a packed call.

#ifndef TENSORC_COMPILER_INTERP_PACKED_H_
#define TENSORC_COMPILER_INTERP_PACKED_H_

#include "compiler/ir/scalar.h"
#include "tensorc/runtime.h"

namespace tensorc::interp {

tc_value ToArgument(Scalar value, DType type);
// A packed number, converted to `type`. Anything else gives zero.
Scalar FromArgument(const tc_value& value, DType type);

DLDataType ToDLDataType(DType type);
// kVoid for a type that the language lacks.
DType FromDLDataType(DLDataType type);

}  // namespace tensorc::interp

#endif  // TENSORC_COMPILER_INTERP_PACKED_H_
