#ifndef TENSORC_RUNTIME_CORE_VALUE_H_
#define TENSORC_RUNTIME_CORE_VALUE_H_

#include "tensorc/runtime.h"

namespace tensorc::runtime {

tc_error* CopyValue(const tc_value& value, tc_value* out);
// Makes it none.
void Release(tc_value& value);

inline bool IsTensor(const tc_value& value) {
  return value.tag == TC_VALUE_DLTENSOR || value.tag == TC_VALUE_TENSOR;
}

inline bool IsInteger(const tc_value& value) {
  return value.tag == TC_VALUE_BOOL || value.tag == TC_VALUE_INT || value.tag == TC_VALUE_UINT;
}

// False unless it is a number.
bool ToDouble(const tc_value& value, double* out);

// For messages: "an integer", "a tensor".
const char* KindOf(const tc_value& value);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_VALUE_H_
