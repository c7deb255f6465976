#include "compiler/codegen/opencl/operators.h"

#include <string>

#include "absl/strings/str_cat.h"

namespace tensorc::opencl {
namespace {

bool IsNarrowFloat(DType type) { return type.is_float() && type.bits == 16; }

Helper HelperOf(ExprKind kind) {
  switch (kind) {
    case ExprKind::kFloorDiv:
      return Helper::kFloorDiv;
    case ExprKind::kFloorMod:
      return Helper::kFloorMod;
    case ExprKind::kTruncDiv:
      return Helper::kTruncDiv;
    case ExprKind::kTruncMod:
      return Helper::kTruncMod;
    case ExprKind::kShiftLeft:
      return Helper::kShiftLeft;
    case ExprKind::kShiftRight:
      return Helper::kShiftRight;
    default:
      return kind == ExprKind::kMin ? Helper::kMin : Helper::kMax;
  }
}

absl::string_view BuiltinOf(MathFn fn) {
  if (fn == MathFn::kAbs) return "fabs";
  if (fn == MathFn::kRound) return "rint";
  return fn == MathFn::kRoundAway ? "round" : MathName(fn);
}

}  // namespace

const char* SymbolOf(ExprKind kind) {
  // clang-format off
  switch (kind) {
    case ExprKind::kAdd: return "+";
    case ExprKind::kSub: return "-";
    case ExprKind::kMul: return "*";
    case ExprKind::kDiv: return "/";
    case ExprKind::kBitAnd: return "&";
    case ExprKind::kBitOr: return "|";
    case ExprKind::kBitXor: return "^";
    case ExprKind::kEq: return "==";
    case ExprKind::kNe: return "!=";
    case ExprKind::kLt: return "<";
    case ExprKind::kLe: return "<=";
    default: return nullptr;
  }
  // clang-format on
}

Code Operators::Use(Helper helper, DType type, const std::vector<Code>& args, DType result) const {
  return Call(prelude_.Use(helper, type), args, result);
}

Code Operators::Demoted(Code value) const {
  if (value.type.bits >= 32 || value.type.is_bool()) return value;
  return Prefix(absl::StrCat("(", prelude_.NameOf(value.type), ")"), value, value.type);
}

Code Operators::Integer(DType type, int64_t value) const { return Demoted(Literal(type, value)); }

Code Operators::Real(DType type, double value) const {
  if (IsNarrowFloat(type)) return Cast(RealLiteral(kFloat32, value), type);
  prelude_.NameOf(type);
  return RealLiteral(type, value);
}

Code Operators::Convert(const Code& value, DType type) const {
  if (value.type == type) return value;
  return Prefix(absl::StrCat("(", prelude_.NameOf(type), ")"), value, type);
}

Code Operators::Widened(const Code& value) const {
  return IsNarrowFloat(value.type) ? Use(Helper::kWiden, value.type, {value}, kFloat32) : value;
}

Code Operators::Cast(const Code& value, DType type) const {
  if (value.type == type) return value;
  const Code from = Widened(value);
  if (type.is_bool()) return Infix(from, "!=", Literal(kInt32, 0), kBool);
  if (IsNarrowFloat(type)) {
    // An integer that a float does not hold exactly is far past the largest float16.
    const bool rounds_twice = from.type == kFloat64 ||
                              (from.type.is_integer() && from.type.bits >= 32 && type == kBFloat16);
    const Code single = rounds_twice ? Use(Helper::kRoundToOdd, from.type, {from}, kFloat32)
                                     : Convert(from, kFloat32);
    return Use(Helper::kNarrow, type, {single}, type);
  }
  if (!from.type.is_float() || type.is_float()) return Convert(from, type);
  return Call(absl::StrCat("convert_", prelude_.NameOf(type), "_sat"), {from}, type);
}

Code Operators::Reinterpret(const Code& value, DType type) const {
  if (type.is_bool() || value.type.is_bool()) return Cast(value, type);
  return Call(absl::StrCat("as_", prelude_.NameOf(type)), {value}, type);
}

// Signed overflow is undefined in C, and a narrow unsigned type is promoted to a signed one.
Code Operators::Wrapping(const Code& a, absl::string_view symbol, const Code& b) const {
  const DType wide = a.type.bits == 64 ? kUInt64 : kUInt32;
  return Convert(Infix(Convert(a, wide), symbol, Convert(b, wide), wide), a.type);
}

Code Operators::Unary(ExprKind kind, const Code& a) const {
  if (a.type.is_bool()) return kind == ExprKind::kNeg ? a : Prefix("!", a, kBool);
  if (kind == ExprKind::kBitNot) return Demoted(Prefix("~", a, a.type));
  if (IsNarrowFloat(a.type)) return Demoted(Infix(a, "^", {"0x8000"}, a.type));
  if (a.type.is_float()) return Prefix("-", a, a.type);
  const DType wide = a.type.bits == 64 ? kUInt64 : kUInt32;
  return Convert(Prefix("-", Convert(a, wide), wide), a.type);
}

Code Operators::Binary(ExprKind kind, const Code& a, const Code& b) const {
  const DType type = a.type;
  const char* symbol = SymbolOf(kind);
  if (IsComparison(kind)) return Infix(Widened(a), symbol, Widened(b), kBool);
  if (IsNarrowFloat(type)) return Cast(Binary(kind, Widened(a), Widened(b)), type);
  if (type.is_bool()) return Cast(Binary(kind, Convert(a, kUInt32), Convert(b, kUInt32)), kBool);
  if (type.is_integer() && kind <= ExprKind::kMul) return Wrapping(a, symbol, b);
  if (symbol != nullptr) return Demoted(Infix(a, symbol, b, type));
  if (type.is_integer() && (kind == ExprKind::kMin || kind == ExprKind::kMax)) {
    return Call(kind == ExprKind::kMin ? "min" : "max", {a, b}, type);
  }
  return Use(HelperOf(kind), type, {a, b}, type);
}

Code Operators::Math(MathFn fn, std::vector<Code> args) const {
  const DType type = args[0].type;
  if (!type.is_float()) {
    // The built-in `abs` gives an unsigned type.
    const DType result = fn == MathFn::kAbs ? DType{TypeKind::kUInt, type.bits} : type;
    return Convert(Call(MathName(fn), args, result), type);
  }
  for (Code& arg : args) arg = Widened(arg);
  const DType wide = args[0].type;
  if (MathGivesBool(fn)) return Call(BuiltinOf(fn), args, kBool);
  if (fn != MathFn::kSigmoid) return Cast(Call(BuiltinOf(fn), args, wide), type);
  const Code one = Real(wide, 1);
  const Code sum = Infix(one, "+", Call("exp", {Unary(ExprKind::kNeg, args[0])}, wide), wide);
  return Cast(Infix(one, "/", sum, wide), type);
}

}  // namespace tensorc::opencl
