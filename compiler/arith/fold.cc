#include "compiler/arith/fold.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

template <typename T>
Expr FoldComparison(ExprKind kind, T a, T b) {
  const bool holds = kind == ExprKind::kEq   ? a == b
                     : kind == ExprKind::kNe ? a != b
                     : kind == ExprKind::kLt ? a < b
                                             : a <= b;
  return holds ? True() : False();
}

uint64_t FoldDivision(ExprKind kind, DType type, int64_t a, int64_t b) {
  const bool divides = kind == ExprKind::kFloorDiv || kind == ExprKind::kTruncDiv;
  if (b == 0) return 0;
  if (!type.is_signed()) {
    return divides ? static_cast<uint64_t>(a) / b : static_cast<uint64_t>(a) % b;
  }
  if (kind == ExprKind::kFloorDiv || kind == ExprKind::kFloorMod || b == -1) {
    return divides ? FloorDiv(a, b) : FloorMod(a, b);
  }
  return divides ? a / b : a % b;
}

std::optional<uint64_t> FoldIntegers(ExprKind kind, DType type, int64_t a, int64_t b) {
  const auto x = static_cast<uint64_t>(a);
  const auto y = static_cast<uint64_t>(b);
  const bool is_less = type.is_signed() ? a < b : x < y;
  switch (kind) {
    case ExprKind::kAdd:
      return x + y;
    case ExprKind::kSub:
      return x - y;
    case ExprKind::kMul:
      return x * y;
    case ExprKind::kFloorDiv:
    case ExprKind::kFloorMod:
    case ExprKind::kTruncDiv:
    case ExprKind::kTruncMod:
      return FoldDivision(kind, type, a, b);
    case ExprKind::kMin:
      return is_less ? x : y;
    case ExprKind::kMax:
      return is_less ? y : x;
    case ExprKind::kAnd:
    case ExprKind::kBitAnd:
      return x & y;
    case ExprKind::kOr:
    case ExprKind::kBitOr:
      return x | y;
    case ExprKind::kBitXor:
      return x ^ y;
    case ExprKind::kShiftLeft:
      return y < type.bits ? x << y : 0;
    case ExprKind::kShiftRight:
      if (type.is_signed()) return a >> std::min<uint64_t>(y, 63);
      return y < type.bits ? x >> y : 0;
    default:
      return std::nullopt;
  }
}

std::optional<double> FoldFloats(ExprKind kind, double a, double b) {
  switch (kind) {
    case ExprKind::kAdd:
      return a + b;
    case ExprKind::kSub:
      return a - b;
    case ExprKind::kMul:
      return a * b;
    case ExprKind::kDiv:
      return a / b;
    case ExprKind::kMin:
      return std::isnan(a) || a < b ? a : b;
    case ExprKind::kMax:
      return std::isnan(a) || a > b ? a : b;
    default:
      return std::nullopt;
  }
}

Expr FoldBinary(ExprKind kind, const Expr& a, const Expr& b) {
  const DType type = a.type();
  if (type.is_float()) {
    if (IsComparison(kind)) return FoldComparison(kind, a->float_value, b->float_value);
    const std::optional<double> result = FoldFloats(kind, a->float_value, b->float_value);
    if (!result) return {};
    // A double is wide enough that rounding it to float32 gives float32's own result.
    return MakeFloat(type, type.bits == 16 ? RoundToType(*result, kFloat32) : *result);
  }
  if (IsComparison(kind)) {
    return type.is_signed() ? FoldComparison(kind, a->int_value, b->int_value)
                            : FoldComparison<uint64_t>(kind, a->int_value, b->int_value);
  }
  const std::optional<uint64_t> result = FoldIntegers(kind, type, a->int_value, b->int_value);
  return result ? MakeInt(type, static_cast<int64_t>(*result)) : Expr();
}

int64_t Saturate(double value, DType type) {
  if (std::isnan(value)) return 0;
  const int magnitude_bits = type.is_signed() ? type.bits - 1 : type.bits;
  const uint64_t highest = ~uint64_t{0} >> (64 - magnitude_bits);
  const double limit = std::ldexp(1.0, magnitude_bits);
  if (value >= limit) return static_cast<int64_t>(highest);
  if (value >= 0) return static_cast<int64_t>(static_cast<uint64_t>(value));
  return type.is_signed() ? static_cast<int64_t>(std::max(value, -limit)) : 0;
}

Expr FoldCast(DType type, const Expr& value) {
  if (value.kind() == ExprKind::kFloat) {
    if (type.is_float()) return MakeFloat(type, value->float_value);
    if (type.is_bool()) return value->float_value != 0 ? True() : False();
    return MakeInt(type, Saturate(value->float_value, type));
  }
  if (!type.is_float()) return MakeInt(type, value->int_value);
  // A larger integer would be rounded twice on its way through a double.
  constexpr int64_t kExact = int64_t{1} << 53;
  const int64_t lowest = value.type().is_signed() ? -kExact : 0;
  if (value->int_value < lowest || value->int_value > kExact) return {};
  return MakeFloat(type, static_cast<double>(value->int_value));
}

}  // namespace

Expr FoldLiterals(const Expr& expr) {
  for (const Expr& operand : expr->operands) {
    if (operand.kind() != ExprKind::kInt && operand.kind() != ExprKind::kFloat) return {};
  }
  const DType type = expr.type();
  switch (expr.kind()) {
    case ExprKind::kCast:
      return FoldCast(type, expr[0]);
    case ExprKind::kNeg:
      if (type.is_float()) return MakeFloat(type, -expr[0]->float_value);
      return FoldBinary(ExprKind::kSub, MakeInt(type, 0), expr[0]);
    case ExprKind::kNot:
    case ExprKind::kBitNot:
      return type.is_bool() ? Not(expr[0]) : MakeInt(type, ~expr[0]->int_value);
    default:
      return IsBinary(expr.kind()) ? FoldBinary(expr.kind(), expr[0], expr[1]) : Expr();
  }
}

}  // namespace tensorc
