#ifndef TENSORC_COMPILER_CODEGEN_LLVM_FUNCTION_EMITTER_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_FUNCTION_EMITTER_H_

#include <string>

#include "compiler/codegen/llvm/builder.h"
#include "compiler/codegen/llvm/native_code.h"

namespace tensorc::llvm_ir {

// Each defines a function of runtime/format/kernel_abi.h, and whatever it calls.
Value DefineKernelEntry(Builder& builder, const NativeFunc& func, const std::string& name);
Value DefineWorkspaceSize(Builder& builder, const NativeFunc& func, const std::string& name);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_FUNCTION_EMITTER_H_
