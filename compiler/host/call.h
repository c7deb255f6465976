#ifndef TENSORC_COMPILER_HOST_CALL_H_
#define TENSORC_COMPILER_HOST_CALL_H_

// Between the interpreter's arrays and calls through the runtime.
#include <span>

#include "absl/status/statusor.h"
#include "compiler/interp/reference.h"
#include "compiler/ir/func.h"
#include "tensorc/runtime.h"

namespace tensorc {

// A copy of a tensor on the CPU, with `strides` or else compact. Messages call it `what`.
absl::StatusOr<interp::Array> CopyTensor(tc_context* context, const DLTensor& tensor,
                                         absl::string_view what, std::vector<int64_t> strides = {});

// The same, but it borrows the elements of a tensor that is compact already.
absl::StatusOr<interp::Array> BorrowTensor(tc_context* context, const DLTensor& tensor,
                                           absl::string_view what);

// As tc_function_call, but it stops if this thread's work is cancelled.
absl::Status CallFunction(tc_function* function, std::span<const tc_value> args,
                          tc_value* result = nullptr);

// Calls `function` on `data` in place, by way of copies if it runs on `device` and that is not the
// CPU. `data` follows the parameters of `func`, whose constants are not passed.
absl::Status CallOn(tc_context* context, tc_function* function, DLDevice device, const Func& func,
                    interp::CallData& data);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_HOST_CALL_H_
