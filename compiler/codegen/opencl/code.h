#ifndef TENSORC_COMPILER_CODEGEN_OPENCL_CODE_H_
#define TENSORC_COMPILER_CODEGEN_OPENCL_CODE_H_

// Pieces of C expressions, with no more brackets than reading needs.
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "compiler/ir/dtype.h"

namespace tensorc::opencl {

// From the tightest to the loosest.
enum class Precedence : uint8_t {
  kPrimary,
  kUnary,
  kProduct,
  kSum,
  kBits,
  kComparison,
  kLogic,
  kChoice
};

struct Code {
  std::string text;
  // The C type is exactly this one's, so that no overload is ambiguous; but a bool is any integer
  // that is 0 or 1, and an index that is known to fit may be an int32.
  DType type;
  Precedence precedence = Precedence::kPrimary;
  int depth = 1;
};

Code Literal(DType type, int64_t value);
// Exact, in the fewest digits. For a 16-bit type, give the value's float32.
Code RealLiteral(DType type, double value);

Code Prefix(absl::string_view prefix, const Code& operand, DType type);
Code Infix(const Code& a, absl::string_view symbol, const Code& b, DType type);
Code Call(absl::string_view function, const std::vector<Code>& args, DType type);
Code Choice(const Code& condition, const Code& a, const Code& b);

}  // namespace tensorc::opencl

#endif  // TENSORC_COMPILER_CODEGEN_OPENCL_CODE_H_
