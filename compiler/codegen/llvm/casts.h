#ifndef TENSORC_COMPILER_CODEGEN_LLVM_CASTS_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_CASTS_H_

#include "compiler/codegen/llvm/builder.h"

namespace tensorc::llvm_ir {

// The language's cast of each lane to `element`, with no call to a helper on any processor.
Value Cast(Value value, DType element);

// What arithmetic works on: a 16-bit float as a float32, and anything else as it is.
Value Widened(Value value);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_CASTS_H_
