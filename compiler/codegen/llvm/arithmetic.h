#ifndef TENSORC_COMPILER_CODEGEN_LLVM_ARITHMETIC_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_ARITHMETIC_H_

#include "compiler/arith/interval.h"
#include "compiler/codegen/llvm/builder.h"
#include "compiler/ir/expr.h"

// The language's operators, for any type and any count of lanes. None has an undefined case.
namespace tensorc::llvm_ir {

Value Unary(ExprKind kind, Value a);
Value Binary(ExprKind kind, Value a, Value b);

// One of the four integer divisions, by a positive literal.
Value DivideByLiteral(ExprKind kind, Value a, int64_t divisor, const Interval& range);

// See ExprKind::kDotAccumulate.
Value DotAccumulate(Value a, Value b, Value accumulator);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_ARITHMETIC_H_
