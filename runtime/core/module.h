#ifndef TENSORC_RUNTIME_CORE_MODULE_H_
#define TENSORC_RUNTIME_CORE_MODULE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/base/file.h"
#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/core/compilers_modules.h"
#include "runtime/core/module_file.h"
#include "runtime/cpu/image.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "runtime/opencl/program.h"
#include "tensorc/runtime.h"

struct tc_module {
  ~tc_module();

  tensorc::runtime::RefCount references;
  tc_context* context;
  // What holds the bytes, unless they are linked into the program: one of these two.
  tensorc::runtime::Owned<char> storage;
  tensorc::runtime::Mapping mapping;
  tensorc::runtime::ModuleFile file;

  // The variant that runs; if none does, the first one, which still describes the functions.
  const tensorc::runtime::VariantRecord* variant;
  int64_t variant_index = -1;
  DLDevice device = {kDLCPU, 0};
  tc_error* reason;  // Why that device; or what calls report, if nothing runs.

  // The code: an image, or the program's own, or an interpreter.
  tensorc::runtime::Image image;
  const tc_linked_module* linked;
  tensorc::runtime::Interpreter interpreter;
  tensorc::runtime::opencl::Held<tensorc::runtime::opencl::Program> program;

  tensorc::runtime::Owned<void*> constants;  // By section: an address, or a cl_mem.
  tensorc::runtime::Owned<tc_function> functions;
  std::atomic<int64_t> seeds_drawn[2];  // By whether they are repeatable.
};

namespace tensorc::runtime {

tc_error* LoadModuleFile(tc_context* context, const char* path, const tc_load_options& options,
                         tc_module** out);
tc_error* LoadModuleBytes(tc_context* context, std::span<const char> bytes,
                          const tc_load_options& options, tc_module** out);
tc_error* LoadLinkedModule(tc_context* context, const tc_linked_module& linked,
                           const tc_load_options& options, tc_module** out);
void Release(tc_module* module);

// Fails for a module whose code is not in its bytes.
tc_error* GetModuleBytes(const tc_module& module, std::span<const char>* out);
tc_error* SaveModule(const tc_module& module, const char* path);

// The caller owns `*out`.
tc_error* FindFunction(tc_module* module, const char* name, tc_function** out);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_MODULE_H_
