#ifndef TENSORC_COMPILER_INTERP_VALUE_H_
#define TENSORC_COMPILER_INTERP_VALUE_H_

#include <cstdint>

#include "compiler/ir/expr.h"
#include "tensorc/runtime.h"

// What each operation of the language gives on numbers.
namespace tensorc::interp {

// A scalar, whose type is known from elsewhere.
struct Value {
  int64_t i = 0;  // An integer or a bool, as WrapToType leaves it.
  double f = 0;   // A float, rounded to its type.
};

Value FromBits(uint64_t bits, DType type);
uint64_t ToBits(Value value, DType type);
Value LoadValue(const void* address, DType type);
void StoreValue(void* address, DType type, Value value);

Value Convert(Value value, DType from, DType to);

// Applies a cast, a reinterpretation, an operator or a math function to the values of its operands.
Value Apply(const ExprNode& node, const Value* operands);

// As a packed function takes it.
tc_value ToArgument(Value value, DType type);
// A packed number, converted to `type`. Anything else gives zero.
Value FromArgument(const tc_value& value, DType type);

DLDataType ToDLDataType(DType type);
// kVoid for a type that the language lacks.
DType FromDLDataType(DLDataType type);

}  // namespace tensorc::interp

#endif  // TENSORC_COMPILER_INTERP_VALUE_H_
