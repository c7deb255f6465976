#ifndef TENSORC_COMPILER_CODEGEN_LLVM_FUNCTION_EMITTER_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_FUNCTION_EMITTER_H_

#include <string>

#include "compiler/codegen/llvm/builder.h"
#include "compiler/codegen/llvm/native_code.h"

namespace tensorc::llvm_ir {

// Each defines a function of runtime/format/kernel_abi.h, and whatever it calls.
Value DefineKernelEntry(Builder& builder, const NativeFunc& func, const std::string& name);
// A KernelEntry too, for the calls of the entry function named `caller`. They find it in their own
// module if it was defined there first, and otherwise when they are linked.
Value DefineCalledKernel(Builder& builder, const Func& kernel, const std::string& caller);
Value DefineWorkspaceSize(Builder& builder, const NativeFunc& func, const std::string& name);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_FUNCTION_EMITTER_H_
