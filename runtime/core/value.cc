#include "runtime/core/value.h"

#include <cstdlib>
#include <cstring>

#include "runtime/base/error.h"
#include "runtime/core/context.h"
#include "runtime/core/function.h"
#include "runtime/core/tensor.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

tc_error* CopyValue(const tc_value& value, tc_value* out) {
  const bool needs_pointer =
      value.tag == TC_VALUE_STRING || value.tag == TC_VALUE_FUNCTION || IsTensor(value);
  if (value.tag < TC_VALUE_NONE || value.tag > TC_VALUE_TENSOR ||
      (needs_pointer && value.as.pointer == nullptr)) {
    return Error(TC_ARGUMENT_ERROR, "cannot copy %s", KindOf(value));
  }
  *out = value;
  if (value.tag == TC_VALUE_FUNCTION) Retain(value.as.function);
  if (value.tag == TC_VALUE_TENSOR) Retain(value.as.tensor);
  if (value.tag != TC_VALUE_STRING) return nullptr;
  out->as.string = strdup(value.as.string);
  if (out->as.string != nullptr) return nullptr;
  *out = {};
  return OutOfMemory();
}

void Release(tc_value& value) {
  if (value.tag == TC_VALUE_STRING) std::free(value.as.pointer);
  if (value.tag == TC_VALUE_FUNCTION) Release(value.as.function);
  if (value.tag == TC_VALUE_TENSOR) Release(value.as.tensor);
  value = {};
}

bool ToDouble(const tc_value& value, double* out) {
  if (value.tag == TC_VALUE_FLOAT) {
    *out = value.as.f64;
  } else if (value.tag == TC_VALUE_UINT) {
    *out = static_cast<double>(value.as.u64);
  } else if (IsInteger(value)) {
    *out = static_cast<double>(value.as.i64);
  } else {
    return false;
  }
  return true;
}

const char* KindOf(const tc_value& value) {
  const bool is_null = value.as.pointer == nullptr;
  // clang-format off
  switch (value.tag) {
    case TC_VALUE_NONE: return "none";
    case TC_VALUE_BOOL: return "a bool";
    case TC_VALUE_INT:
    case TC_VALUE_UINT: return "an integer";
    case TC_VALUE_FLOAT: return "a float";
    case TC_VALUE_STRING: return is_null ? "a NULL string" : "a string";
    case TC_VALUE_POINTER: return "a pointer";
    case TC_VALUE_FUNCTION: return is_null ? "a NULL function" : "a function";
    case TC_VALUE_DLTENSOR:
    case TC_VALUE_TENSOR: return is_null ? "a NULL tensor" : "a tensor";
    default: return "a value with an unknown tag";
  }
  // clang-format on
}

}  // namespace tensorc::runtime
