#include "runtime/core/function.h"

#include <cstddef>

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/core/context.h"
#include "runtime/core/module.h"
#include "runtime/core/value.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

tc_error* CreateHostFunction(tc_callback callback, void* user_data, void (*destroy)(void*),
                             tc_function** out) {
  *out = Allocator().New<tc_function>().release();
  if (*out == nullptr) return OutOfMemory();
  (*out)->callback = callback;
  (*out)->user_data = user_data;
  (*out)->destroy = destroy;
  return nullptr;
}

tc_function* Retain(tc_function* function) {
  (function->module != nullptr ? function->module->references : function->references).Increment();
  return function;
}

void Release(tc_function* function) {
  if (function == nullptr) return;
  if (function->module != nullptr) {
    Release(function->module);
  } else if (function->references.Decrement()) {
    if (function->destroy != nullptr) function->destroy(function->user_data);
    Free(function);
  }
}

tc_error* CallHostFunction(const tc_function& function, const tc_value* args, size_t num_args,
                           tc_value* result) {
  tc_value value = {};
  tc_error* error = function.callback(function.user_data, args, num_args, &value);
  if (error != nullptr || result == nullptr) Release(value);
  if (result != nullptr) *result = value;
  return error;
}

}  // namespace tensorc::runtime
