#ifndef TENSORC_COMPILER_CODEGEN_LLVM_MACHINE_MODULE_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_MACHINE_MODULE_H_

#include <llvm-c/Core.h>

#include <cstdint>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "compiler/target/target.h"

namespace tensorc::llvm_ir {

enum class Output : uint8_t { kObject, kAssembly, kLlvmText };

// Makes a module for the architecture of `cpu`, has `fill` define its content, and optimises it.
absl::StatusOr<std::string> CompileModule(const CpuTarget& cpu, Output output,
                                          absl::FunctionRef<absl::Status(LLVMModuleRef)> fill);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_MACHINE_MODULE_H_
