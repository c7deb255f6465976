#ifndef TENSORC_COMPILER_CODEGEN_LLVM_INLINE_MATH_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_INLINE_MATH_H_

#include <vector>

#include "compiler/codegen/llvm/builder.h"
#include "compiler/codegen/llvm/runtime_table.h"
#include "compiler/ir/math_fn.h"

namespace tensorc::llvm_ir {

// `fn` of float32 values within 4 ULP, as code that works on all lanes at once; a lane's result
// does not depend on the others or on their count. Null if there is no such form of `fn`.
Value InlineSingleMath(MathFn fn, const std::vector<Value>& args, const RuntimeTable& runtime);

// The part of that which is computed in float64.
Value InlineThroughDouble(MathFn fn, const std::vector<Value>& args, const RuntimeTable& runtime);

// The same for float64.
Value InlineDoubleMath(MathFn fn, Value x, const RuntimeTable& runtime);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_INLINE_MATH_H_
