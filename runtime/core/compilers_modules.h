// The ways to load a module that only the compiler has: from memory that it wrote, with no
// copy, and with closures for functions, behind the same argument checks as native code.
#ifndef TENSORC_RUNTIME_CORE_COMPILERS_MODULES_H_
#define TENSORC_RUNTIME_CORE_COMPILERS_MODULES_H_

#include <cstddef>
#include <cstdint>

#include "runtime/format/kernel_abi.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// Null for lack of memory.
char* AllocateModuleStorage(tc_context* context, size_t size);
void FreeModuleStorage(char* storage);
// Owns `storage` even when it fails. A module for another machine loads too.
tc_error* LoadModuleStorage(tc_context* context, char* storage, tc_module** out);

// The context's cache of compiled modules, by keys of 16 or more hexadecimal digits. Null for a
// miss, which a damaged file is too.
tc_module* LoadCachedModule(tc_context* context, const char* key);
void StoreCachedModule(const tc_module& module, const char* key);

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

#endif  // TENSORC_RUNTIME_CORE_COMPILERS_MODULES_H_
