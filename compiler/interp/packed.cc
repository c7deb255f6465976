#include "compiler/interp/packed.h"

namespace tensorc::interp {

tc_value ToArgument(Scalar value, DType type) {
  if (type.is_float()) return {.tag = TC_VALUE_FLOAT, .as = {.f64 = value.f}};
  if (type.is_bool()) return {.tag = TC_VALUE_BOOL, .as = {.i64 = value.i}};
  return {.tag = type.is_signed() ? TC_VALUE_INT : TC_VALUE_UINT, .as = {.i64 = value.i}};
}

Scalar FromArgument(const tc_value& value, DType type) {
  switch (value.tag) {
    case TC_VALUE_FLOAT:
      return Convert({.f = value.as.f64}, kFloat64, type);
    case TC_VALUE_UINT:
      return Convert({.i = value.as.i64}, kUInt64, type);
    case TC_VALUE_BOOL:
    case TC_VALUE_INT:
      return Convert({.i = value.as.i64}, kInt64, type);
    default:
      return {};
  }
}

DLDataType ToDLDataType(DType type) {
  uint8_t code = kDLOpaqueHandle;
  if (type.is_bool()) code = kDLBool;
  if (type.is_signed()) code = kDLInt;
  if (type.is_unsigned()) code = kDLUInt;
  if (type.is_float()) code = type == kBFloat16 ? kDLBfloat : kDLFloat;
  return {code, type.bits, 1};
}

DType FromDLDataType(DLDataType type) {
  for (const DType candidate : kElementTypes) {
    const DLDataType spelled = ToDLDataType(candidate);
    if (spelled.code == type.code && spelled.bits == type.bits && type.lanes == 1) return candidate;
  }
  return kVoid;
}

}  // namespace tensorc::interp
