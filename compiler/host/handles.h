#ifndef TENSORC_COMPILER_HOST_HANDLES_H_
#define TENSORC_COMPILER_HOST_HANDLES_H_

// The compiler's side of the runtime's C ABI.
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "tensorc/runtime.h"

namespace tensorc {

struct ReleaseHandle {
  void operator()(tc_context* context) const { tc_context_release(context); }
  void operator()(tc_module* module) const { tc_module_release(module); }
  void operator()(tc_function* function) const { tc_function_release(function); }
  void operator()(tc_tensor* tensor) const { tc_tensor_release(tensor); }
};

template <typename T>
using Owned = std::unique_ptr<T, ReleaseHandle>;

// Releases `error`.
absl::Status ToStatus(tc_error* error);
// Null for success.
tc_error* ToError(const absl::Status& status);
// The TC_ code.
int32_t ErrorCodeOf(const absl::Status& status);

absl::StatusOr<Owned<tc_function>> FunctionOf(tc_module* module, const std::string& name);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_HOST_HANDLES_H_
