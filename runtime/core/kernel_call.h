// What generated code can ask of the runtime while it runs.
#ifndef TENSORC_RUNTIME_CORE_KERNEL_CALL_H_
#define TENSORC_RUNTIME_CORE_KERNEL_CALL_H_

#include <atomic>
#include <cstdint>

#include "runtime/format/kernel_abi.h"
#include "runtime/opencl/run.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

struct Temporary;

struct KernelCall {
  const tc_function* function;
  int64_t num_threads;
  opencl::Run* run;  // Null on the CPU.
  std::atomic<tc_error*> error;
  const tc_call_options* options;
  uint64_t cache_generation;  // Of the context's workspaces, when the call began.

  Temporary* temporaries;
  std::atomic<int64_t> are_temporaries_locked;  // A whole word, which is quicker to clear.

  double* stage_seconds;  // Null unless the call is profiled.
  double* current_stage;
  int64_t stage_start;

  const tc_value* args;
  const Slot* slots;
  tc_value* made;  // `args`, if the call may put tensors there; otherwise null.
};

extern const KernelTable kKernelTable;

// Frees what the kernel left, ends its last stage, and returns its error.
tc_error* EndCall(KernelCall& call, int32_t status);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_KERNEL_CALL_H_
