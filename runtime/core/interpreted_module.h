// A module whose functions are closures of the host, behind the same argument checks as native
// code.
#ifndef TENSORC_RUNTIME_CORE_INTERPRETED_MODULE_H_
#define TENSORC_RUNTIME_CORE_INTERPRETED_MODULE_H_

#include <cstddef>
#include <cstdint>

#include "runtime/format/kernel_abi.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

struct Interpreter {
  // Runs function number `function` as a KernelEntry would, from any thread.
  int32_t (*run)(void* state, size_t function, const KernelTable* table, KernelCall* call,
                 const Slot* slots, Slot* result);
  void (*destroy)(void* state);
  void* state;
};

// `bytes`, which is copied, is from WriteModule: one variant with no image and no architecture.
// Owns `interpreter.state` even when it fails.
tc_error* LoadInterpretedModule(tc_context* context, const void* bytes, size_t size,
                                const Interpreter& interpreter, tc_module** out);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_INTERPRETED_MODULE_H_
