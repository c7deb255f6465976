#include "compiler/codegen/opencl/code.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"

namespace tensorc::opencl {
namespace {

std::string Bracketed(const Code& code, bool needed) {
  return needed ? absl::StrCat("(", code.text, ")") : code.text;
}

Precedence PrecedenceOf(absl::string_view symbol) {
  if (symbol == "*" || symbol == "/" || symbol == "%") return Precedence::kProduct;
  if (symbol == "+" || symbol == "-") return Precedence::kSum;
  if (symbol == "&&" || symbol == "||") return Precedence::kLogic;
  if (symbol == "&" || symbol == "|" || symbol == "^" || symbol == ">>") return Precedence::kBits;
  return Precedence::kComparison;
}

Code Signed(std::string text, DType type) {
  const Precedence precedence = text[0] == '-' ? Precedence::kUnary : Precedence::kPrimary;
  return {std::move(text), type, precedence};
}

}  // namespace

Code Literal(DType type, int64_t value) {
  if (type == kUInt64) return {absl::StrCat(static_cast<uint64_t>(value), "UL"), type};
  if (type == kInt64 && value == std::numeric_limits<int64_t>::min()) return {"LONG_MIN", type};
  if (type == kInt32 && value == std::numeric_limits<int32_t>::min()) return {"INT_MIN", type};
  return Signed(absl::StrCat(value, type == kInt64 ? "L" : type == kUInt32 ? "U" : ""), type);
}

Code RealLiteral(DType type, double value) {
  if (!std::isfinite(value)) {
    const Code single = Signed(std::isnan(value) ? "NAN"
                               : value < 0       ? "-INFINITY"
                                                 : "INFINITY",
                               kFloat32);
    return type == kFloat64 ? Prefix("(double)", single, type) : single;
  }
  char digits[32];
  char* end = type == kFloat64
                  ? std::to_chars(digits, std::end(digits), value).ptr
                  : std::to_chars(digits, std::end(digits), static_cast<float>(value)).ptr;
  const std::string text(digits, end);
  const bool looks_whole = text.find_first_of(".e") == std::string::npos;
  return Signed(absl::StrCat(text, looks_whole ? ".0" : "", type == kFloat64 ? "" : "f"), type);
}

Code Prefix(absl::string_view prefix, const Code& operand, DType type) {
  const bool needed =
      operand.precedence > Precedence::kUnary || (prefix == "-" && operand.text[0] == '-');
  return {absl::StrCat(prefix, Bracketed(operand, needed)), type, Precedence::kUnary,
          operand.depth + 1};
}

Code Infix(const Code& a, absl::string_view symbol, const Code& b, DType type) {
  const Precedence own = PrecedenceOf(symbol);
  // Few remember how C ranks the operators on bits, or `&&` against `||`.
  const auto needs_brackets = [&](const Code& side, bool is_left) {
    if (own == Precedence::kBits) return side.precedence > Precedence::kUnary;
    if (side.precedence != own)
      return side.precedence > own || side.precedence == Precedence::kBits;
    if (own == Precedence::kLogic) {
      return side.text.find(symbol == "&&" ? "||" : "&&") != std::string::npos;
    }
    return !is_left || own == Precedence::kComparison;
  };
  return {absl::StrCat(Bracketed(a, needs_brackets(a, true)), " ", symbol, " ",
                       Bracketed(b, needs_brackets(b, false))),
          type, own, std::max(a.depth, b.depth) + 1};
}

Code Call(absl::string_view function, const std::vector<Code>& args, DType type) {
  Code call{absl::StrCat(function, "("), type};
  for (const Code& arg : args) {
    absl::StrAppend(&call.text, &arg == args.data() ? "" : ", ", arg.text);
    call.depth = std::max(call.depth, arg.depth + 1);
  }
  call.text += ")";
  return call;
}

Code Choice(const Code& condition, const Code& a, const Code& b) {
  const auto part = [](const Code& code) {
    return Bracketed(code, code.precedence == Precedence::kChoice);
  };
  return {absl::StrCat(part(condition), " ? ", part(a), " : ", b.text), a.type, Precedence::kChoice,
          std::max({condition.depth, a.depth, b.depth}) + 1};
}

}  // namespace tensorc::opencl
