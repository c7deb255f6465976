#ifndef TENSORC_RUNTIME_CORE_CALL_H_
#define TENSORC_RUNTIME_CORE_CALL_H_

#include <cstddef>

#include "runtime/opencl/run.h"
#include "runtime/opencl/stream.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// The state of a call that a queue makes.
struct Enqueued {
  opencl::Stream* stream;
  opencl::Completion completion;
  bool has_started;  // The arguments were accepted.
};

// Of a compiled function, with options that have been checked. With `enqueued`, a call on a device
// does not wait. `made` is null, or `args` to let the call put there the outputs that it makes.
tc_error* Call(const tc_function& function, const tc_value* args, size_t num_args,
               const tc_call_options& options, tc_value* result, Enqueued* enqueued = nullptr,
               tc_value* made = nullptr);

// The same with the default options, and quicker.
tc_error* Call(const tc_function& function, const tc_value* args, size_t num_args,
               tc_value* result);

tc_error* GetWorkspaceSize(const tc_function& function, const tc_value* args, size_t num_args,
                           const tc_call_options& options, size_t* out);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_CALL_H_
