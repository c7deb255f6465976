#ifndef TENSORC_COMPILER_CODEGEN_OPENCL_OPERATORS_H_
#define TENSORC_COMPILER_CODEGEN_OPENCL_OPERATORS_H_

#include <vector>

#include "compiler/codegen/opencl/code.h"
#include "compiler/codegen/opencl/prelude.h"
#include "compiler/ir/expr.h"

namespace tensorc::opencl {

// The language's operations in OpenCL C, with no undefined case.
class Operators {
 public:
  explicit Operators(Prelude& prelude) : prelude_(prelude) {}

  Code Integer(DType type, int64_t value) const;
  Code Real(DType type, double value) const;
  // C's own conversion.
  Code Convert(const Code& value, DType type) const;
  Code Cast(const Code& value, DType type) const;
  Code Reinterpret(const Code& value, DType type) const;
  Code Unary(ExprKind kind, const Code& a) const;
  // Not kAnd or kOr. The operands have one type.
  Code Binary(ExprKind kind, const Code& a, const Code& b) const;
  Code Math(MathFn fn, std::vector<Code> args) const;

 private:
  Code Use(Helper helper, DType type, const std::vector<Code>& args, DType result) const;
  Code Widened(const Code& value) const;
  // Undoes C's promotion to int.
  Code Demoted(Code value) const;
  Code Wrapping(const Code& a, absl::string_view symbol, const Code& b) const;

  Prelude& prelude_;
};

// Of an operator that C has too; otherwise null.
const char* SymbolOf(ExprKind kind);

}  // namespace tensorc::opencl

#endif  // TENSORC_COMPILER_CODEGEN_OPENCL_OPERATORS_H_
