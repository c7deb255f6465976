#include "compiler/codegen/opencl/expr_printer.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "absl/strings/str_cat.h"
#include "compiler/codegen/multiply_add.h"
#include "compiler/codegen/wrapping.h"
#include "compiler/ir/ops.h"
#include "tensorc/runtime.h"

namespace tensorc::opencl {
namespace {

// Compilers refuse brackets that nest a few hundred deep.
constexpr int kDeepestExpr = 24;
// Bounding a larger index at each of its nodes would take quadratic time.
constexpr int kLargestNarrowedIndex = 400;

}  // namespace

void KernelText::Line(absl::string_view line) {
  absl::StrAppend(&text, std::string(2 * static_cast<size_t>(indent), ' '), line, "\n");
}

std::string KernelText::Capture(absl::FunctionRef<void()> print) {
  std::string before = std::exchange(text, "");
  ++indent;
  print();
  --indent;
  return std::exchange(text, std::move(before));
}

void KernelText::Braced(absl::string_view head, absl::FunctionRef<void()> body) {
  Line(absl::StrCat(head, head.empty() ? "{" : " {"));
  ++indent;
  body();
  --indent;
  Line("}");
}

void KernelText::Else(absl::FunctionRef<void()> body) {
  text.resize(text.rfind('\n', text.size() - 2) + 1);
  Braced("} else", body);
}

DType ExprPrinter::WidthOf(const Expr& index) const {
  if (out_.narrow.contains(index.get())) return kInt32;
  const bool fits =
      index->size <= kLargestNarrowedIndex && IntervalOf(kInt32).Contains(out_.facts.Bounds(index));
  return fits ? kInt32 : kInt64;
}

Code ExprPrinter::Define(absl::string_view name, const Code& value) {
  Code defined{out_.names.Claim(name), value.type};
  const std::string type = value.type.is_bool() ? "bool" : out_.prelude.NameOf(value.type);
  out_.Line(absl::StrCat("const ", type, " ", defined.text, " = ", value.text, ";"));
  return defined;
}

Code ExprPrinter::Print(const Expr& expr) {
  const Code code = PrintNode(expr);
  return code.depth > kDeepestExpr ? Define("part", code) : code;
}

Code ExprPrinter::Exactly(const Code& code, const Expr& expr, DType type) const {
  if (expr.kind() == ExprKind::kInt) return operators_.Integer(type, expr->int_value);
  return operators_.Convert(code, type);
}

Code ExprPrinter::PrintAs(const Expr& expr, DType type) { return Exactly(Print(expr), expr, type); }

std::string ExprPrinter::PrintElement(const Buffer& buffer, const Expr& index) {
  return absl::StrCat(out_.buffers.at(buffer), "[", Print(index).text, "]");
}

Code ExprPrinter::PrintNode(const Expr& expr) {
  const DType type = expr.type();
  switch (expr.kind()) {
    case ExprKind::kInt:
      return operators_.Integer(type == kIndex ? WidthOf(expr) : type, expr->int_value);
    case ExprKind::kFloat:
      return operators_.Real(type, expr->float_value);
    case ExprKind::kVar:
      return out_.vars.at(expr);
    case ExprKind::kLoad: {
      const Code index = Print(expr[0]);
      const Code element{absl::StrCat(out_.buffers.at(expr->buffer), "[", index.text, "]"),
                         type.is_bool() ? kUInt8 : type, Precedence::kPrimary, index.depth + 1};
      return operators_.Cast(element, type);
    }
    case ExprKind::kCast: {
      const Code value = Print(expr[0]);
      return type == kIndex && value.type == kInt32 ? value : operators_.Cast(value, type);
    }
    case ExprKind::kReinterpret:
      return operators_.Reinterpret(PrintAs(expr[0], expr[0].type()), type);
    case ExprKind::kNeg:
    case ExprKind::kNot:
    case ExprKind::kBitNot:
      return operators_.Unary(expr.kind(), PrintAs(expr[0], type));
    case ExprKind::kAnd:
      return PrintChoice(expr, expr[1], False());
    case ExprKind::kOr:
      return PrintChoice(expr, True(), expr[1]);
    case ExprKind::kSelect:
      return PrintChoice(expr, expr[1], expr[2]);
    case ExprKind::kLet:
      return PrintLet(expr);
    case ExprKind::kCheckedIndex:
      return PrintCheckedIndex(expr);
    case ExprKind::kCallPacked:  // No other reaches an expression.
      return Call(
          out_.prelude.Use(Helper::kGroupSum, type),
          {{out_.buffers.at(expr[1]->buffer)}, Print(expr[2]), {out_.buffers.at(expr[3]->buffer)}},
          type);
    case ExprKind::kMath: {
      std::vector<Code> args;
      for (const Expr& arg : expr->operands) args.push_back(PrintAs(arg, arg.type()));
      return operators_.Math(expr->fn, std::move(args));
    }
    default:
      break;
  }
  if (type == kIndex) return PrintIndexArithmetic(expr);
  if (const std::optional<size_t> product = FusedProductOf(expr)) {
    std::vector<Code> args = {Print(expr[*product][0]), Print(expr[*product][1]),
                              Print(expr[1 - *product])};
    Code& negated = args[product == 1 ? 0 : 2];
    if (expr.kind() == ExprKind::kSub) negated = operators_.Unary(ExprKind::kNeg, negated);
    return Call(out_.prelude.Use(Helper::kMultiplyAdd, type), args, type);
  }
  const Code a = Print(expr[0]);
  return operators_.Binary(expr.kind(), a, Print(expr[1]));
}

// A GPU takes several instructions for what it does with 64-bit integers.
Code ExprPrinter::PrintIndexArithmetic(const Expr& expr) {
  const ExprKind kind = expr.kind();
  Code a = Print(expr[0]);
  Code b = Print(expr[1]);
  const bool shifts = kind == ExprKind::kShiftLeft || kind == ExprKind::kShiftRight;
  const bool is_narrow = a.type == kInt32 && b.type == kInt32 && !shifts && WidthOf(expr) == kInt32;
  const DType type = is_narrow ? kInt32 : kInt64;
  const bool is_plain = kind <= ExprKind::kMul && (is_narrow || CannotWrap(expr));
  if (is_plain) {
    // One long operand makes the other long too.
    if (a.type != type && b.type != type) {
      AsInt(expr[1]) ? b = Exactly(b, expr[1], type) : a = Exactly(a, expr[0], type);
    }
    return Infix(a, SymbolOf(kind), b, type);
  }
  a = Exactly(a, expr[0], type);
  b = Exactly(b, expr[1], type);
  const bool is_quotient = kind == ExprKind::kFloorDiv || kind == ExprKind::kTruncDiv;
  const bool is_remainder = kind == ExprKind::kFloorMod || kind == ExprKind::kTruncMod;
  const bool floors = kind == ExprKind::kFloorDiv || kind == ExprKind::kFloorMod;
  const bool is_natural = (is_quotient || is_remainder) && out_.facts.Bounds(expr[0]).min >= 0 &&
                          out_.facts.CanProve(Lt(Index(0), expr[1]));
  const int64_t divisor = AsInt(expr[1]).value_or(0);
  Code result;
  if ((floors || is_natural) && divisor > 0 && std::has_single_bit<uint64_t>(divisor)) {
    result = is_quotient
                 ? Infix(a, ">>", Literal(kInt32, std::countr_zero<uint64_t>(divisor)), type)
                 : Infix(a, "&", Literal(type, divisor - 1), type);
  } else if (is_natural) {
    const DType natural = is_narrow ? kUInt32 : kUInt64;
    result = Infix(operators_.Convert(a, natural), is_quotient ? "/" : "%",
                   Exactly(b, expr[1], natural), natural);
  } else {
    result = operators_.Binary(kind, a, b);
  }
  return operators_.Convert(result, is_narrow ? type : WidthOf(expr));
}

Code ExprPrinter::PrintChoice(const Expr& expr, const Expr& if_true, const Expr& if_false) {
  const Code test = Print(expr[0]);
  Code sides[2];
  std::string lines[2];
  const Expr* exprs[] = {&if_true, &if_false};
  for (int side = 0; side < 2; ++side) {
    const FactScope scope(out_.facts);
    if (expr[0]->is_index && expr[0]->size <= kLargestNarrowedIndex) {
      out_.facts.Assume(side == 0 ? expr[0] : Not(expr[0]));
    }
    lines[side] = out_.Capture([&] { sides[side] = Print(*exprs[side]); });
  }
  const DType type = sides[0].type == sides[1].type ? sides[0].type : expr.type();
  if (lines[0].empty() && lines[1].empty()) {
    if (expr.kind() == ExprKind::kAnd) return Infix(test, "&&", sides[0], kBool);
    if (expr.kind() == ExprKind::kOr) return Infix(test, "||", sides[1], kBool);
    Code choice = Choice(test, sides[0], sides[1]);
    // C promotes the sides to int, and an int beside a long to long.
    choice.type = type.bits < 32 && !type.is_bool() ? kInt32 : type;
    return operators_.Convert(choice, type);
  }
  Code chosen{out_.names.Claim("chosen"), type};
  out_.Line(absl::StrCat(out_.prelude.NameOf(type), " ", chosen.text, ";"));
  const auto assign = [&](int side) {
    out_.text += lines[side];
    out_.Line(absl::StrCat(chosen.text, " = ", sides[side].text, ";"));
  };
  out_.Braced(absl::StrCat("if (", test.text, ")"), [&] { assign(0); });
  out_.Else([&] { assign(1); });
  return chosen;
}

Code ExprPrinter::PrintLet(const Expr& let) {
  const Code value = Define(let[0]->text, Print(let[1]));
  // A copy of this let may stand inside its own body.
  const Code outer = std::exchange(out_.vars[let[0]], value);
  Code body = Print(let[2]);
  out_.vars[let[0]] = outer;
  return body;
}

Code ExprPrinter::PrintCheckedIndex(const Expr& expr) {
  Code index = Define("index", Print(expr[0]));
  const Code extent = Print(expr[1]);
  const Code outside = Infix(Infix(index, "<", Literal(kInt32, 0), kBool), "||",
                             Infix(index, ">=", extent, kBool), kBool);
  out_.Braced(absl::StrCat("if (", outside.text, ")"), [&] {
    Fail(TC_BOUNDS_ERROR, absl::StrCat(expr->text, ": index {} is outside the extent {}"),
         {index, extent});
  });
  return index;
}

void ExprPrinter::Fail(int32_t code, const std::string& message, const std::vector<Code>& values) {
  constexpr size_t kValues = 4;
  auto& failures = out_.failures;
  auto known = std::ranges::find_if(
      failures, [&](auto& other) { return other.code == code && other.message == message; });
  if (known == failures.end()) known = failures.insert(known, {code, message});
  std::vector<Code> args = {{"tc_status"}, Literal(kInt32, known - failures.begin() + 1)};
  args.insert(args.end(), values.begin(), values.end());
  args.resize(2 + kValues, Literal(kInt32, 0));
  out_.Line(Call(out_.prelude.Use(Helper::kFail, kInt64), args, kVoid).text + ";");
  out_.Line(out_.on_failure);
}

}  // namespace tensorc::opencl
