#ifndef TENSORC_COMPILER_CODEGEN_LLVM_MATH_FUNCTIONS_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_MATH_FUNCTIONS_H_

#include <vector>

#include "compiler/codegen/llvm/builder.h"
#include "compiler/codegen/llvm/runtime_table.h"
#include "compiler/ir/math_fn.h"

namespace tensorc::llvm_ir {

// Any math function, on any type that it takes: an instruction, inline code, or else libm.
Value Math(MathFn fn, std::vector<Value> args, const RuntimeTable& runtime);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_MATH_FUNCTIONS_H_
