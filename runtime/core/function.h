#ifndef TENSORC_RUNTIME_CORE_FUNCTION_H_
#define TENSORC_RUNTIME_CORE_FUNCTION_H_

#include <cstddef>

#include "runtime/base/sync.h"
#include "runtime/format/dtype_name.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

struct tc_function {
  // Of a compiled function, which lives in its module and shares its reference count.
  tc_module* module;
  const tensorc::runtime::FunctionRecord* record;
  tensorc::runtime::KernelEntry entry;  // Null if the module cannot run here.
  tensorc::runtime::WorkspaceSize workspace_size;
  bool is_plain;  // It runs on the CPU, and BindPlainArguments knows its kind of signature.
  tensorc::runtime::DtypeName result_type;

  // Of a host function.
  tensorc::runtime::RefCount references;
  tc_callback callback;
  void* user_data;
  void (*destroy)(void* user_data);
};

namespace tensorc::runtime {

tc_error* CreateHostFunction(tc_callback callback, void* user_data, void (*destroy)(void*),
                             tc_function** out);
tc_function* Retain(tc_function* function);
void Release(tc_function* function);

tc_error* CallHostFunction(const tc_function& function, const tc_value* args, size_t num_args,
                           tc_value* result);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_FUNCTION_H_
