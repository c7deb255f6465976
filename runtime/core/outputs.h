// Outputs that the call makes for its caller.
#ifndef TENSORC_RUNTIME_CORE_OUTPUTS_H_
#define TENSORC_RUNTIME_CORE_OUTPUTS_H_

#include <cstddef>
#include <cstdint>

#include "runtime/core/kernel_call.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// As tc_function_run, with options that have been checked.
tc_error* CallAndMakeOutputs(const tc_function& function, tc_value* args, size_t num_args,
                             const tc_call_options& options, tc_value* result);

// As KernelTable::deliver.
tc_error* DeliverOutput(const KernelCall& call, size_t index, void* data, const int64_t* shape);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_OUTPUTS_H_
