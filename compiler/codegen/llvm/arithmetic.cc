#include "compiler/codegen/llvm/arithmetic.h"

#include <bit>
#include <cstdint>
#include <utility>

#include "compiler/codegen/llvm/casts.h"
#include "compiler/codegen/llvm/instructions.h"

namespace tensorc::llvm_ir {
namespace {

bool GivesQuotient(ExprKind kind) {
  return kind == ExprKind::kFloorDiv || kind == ExprKind::kTruncDiv;
}

bool Floors(ExprKind kind) { return kind == ExprKind::kFloorDiv || kind == ExprKind::kFloorMod; }

// No processor divides vectors of integers. A float with more digits than they have is off by less
// than the distance of their quotient from the next integer.
Value TruncatedQuotient(Value a, Value divisor) {
  if (!a.type.is_vector() || a.type.bits > 32) return a / divisor;
  const DType real = a.type.bits == 32 ? kFloat64 : kFloat32;
  const Value dividend = Convert(a, real);
  return Convert(dividend / Convert(divisor, real), a.type);
}

Value Divide(ExprKind kind, Value a, Value b) {
  const bool is_signed = a.type.is_signed();
  // The divisors that could trap are replaced by 1, which leaves the right remainder of 0.
  const Value traps = is_signed ? Eq(b, 0) | Eq(b, -1) : Eq(b, 0);
  const Value divisor = Select(~traps, b, 1);
  Value quotient = TruncatedQuotient(a, divisor);
  Value remainder = a - quotient * divisor;
  if (is_signed && Floors(kind)) {
    const Value rounded_up = Ne(remainder, 0) & Lt(remainder ^ divisor, 0);
    quotient = quotient - Convert(rounded_up, a.type);
    remainder = remainder + Select(rounded_up, divisor, 0);
  }
  return GivesQuotient(kind) ? Select(traps, a * b, quotient) : remainder;
}

Value Shift(ExprKind kind, Value a, Value b) {
  const int bits = a.type.bits;
  const Value fits = Lt(Bitcast(b, {TypeKind::kUInt, a.type.bits}), bits);
  if (kind == ExprKind::kShiftLeft) return Select(fits, a << b, 0);
  return a.type.is_signed() ? a >> Select(fits, b, bits - 1) : Select(fits, a >> b, 0);
}

Value Extreme(ExprKind kind, Value a, Value b) {
  const bool is_max = kind == ExprKind::kMax;
  if (!a.type.is_float()) {
    if (a.type.is_signed()) return Apply(is_max ? "smax" : "smin", {a, b});
    return Apply(is_max ? "umax" : "umin", {a, b});
  }
  if (a.builder->is_arm()) return Apply(is_max ? "maximum" : "minimum", {a, b});
  // One x86 instruction keeps a NaN in `a`. The test of `b` folds away for a literal, and in
  // max(total, next) it is off the path from one iteration to the next.
  if (a.is_constant()) std::swap(a, b);
  const Value extreme = is_max ? AtLeast(a, b) : AtMost(a, b);
  if (a.builder->has_avx512() && a.type.is_vector()) return Select(Eq(b, b), extreme, b);
  // All ones is a NaN, and choosing it is an `or`, which is cheaper than a blend.
  const DType bits{TypeKind::kInt, a.type.bits};
  return Bitcast(Bitcast(extreme, bits) | -Convert(IsNan(b), bits), a.type);
}

Value BinaryOfWidened(ExprKind kind, Value a, Value b) {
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
    case ExprKind::kMax:
      return Extreme(kind, a, b);
    case ExprKind::kBitAnd:
    case ExprKind::kAnd:
      return a & b;
    case ExprKind::kBitOr:
    case ExprKind::kOr:
      return a | b;
    case ExprKind::kBitXor:
      return a ^ b;
    case ExprKind::kShiftLeft:
    case ExprKind::kShiftRight:
      return Shift(kind, a, b);
    case ExprKind::kEq:
      return Eq(a, b);
    case ExprKind::kNe:
      return Ne(a, b);
    case ExprKind::kLt:
      return Lt(a, b);
    case ExprKind::kLe:
      return Le(a, b);
    default:
      return Divide(kind, a, b);
  }
}

}  // namespace

Value Unary(ExprKind kind, Value a) {
  if (kind != ExprKind::kNeg) return ~a;
  if (a.type.is_float() && a.type.bits == 16) return Bitcast(Bitcast(a, kUInt16) ^ 0x8000, a.type);
  return -a;
}

Value Binary(ExprKind kind, Value a, Value b) {
  const bool is_arithmetic =
      kind <= ExprKind::kTruncMod || kind == ExprKind::kShiftLeft || kind == ExprKind::kShiftRight;
  // Arithmetic on bools is that on 0 and 1, after which anything but zero is true.
  const bool on_bools = a.type.is_bool() && is_arithmetic;
  const Value left = on_bools ? Convert(a, kUInt8) : Widened(a);
  const Value right = on_bools ? Convert(b, kUInt8) : Widened(b);
  const Value result = BinaryOfWidened(kind, left, right);
  return IsComparison(kind) ? result : Cast(result, a.type);
}

Value DivideByLiteral(ExprKind kind, Value a, int64_t divisor, const Interval& range) {
  // Up to here float32 is off by less than the half that is added.
  constexpr int64_t kLargestViaFloat = 1 << 20;
  const bool may_be_negative = range.min < 0;
  const DType natural{TypeKind::kUInt, a.type.bits};
  const auto divide = [&](Value value) {
    return Bitcast(Bitcast(value, natural) / divisor, a.type);
  };
  Value quotient;
  const bool multiplies = a.type.is_vector() && a.type.bits == 32 && !may_be_negative &&
                          !std::has_single_bit<uint64_t>(divisor);
  if (multiplies && IntervalOf(kUInt16).Contains({divisor, std::max(range.max, divisor)})) {
    quotient = Convert(Convert(a, kUInt16) / divisor, a.type);
  } else if (multiplies && range.max <= kLargestViaFloat) {
    const double inverse = 1 / static_cast<double>(divisor);
    const Value real = Convert(Bitcast(a, kInt32), kFloat32);
    quotient = Bitcast(Convert(MulAdd(real, inverse, inverse / 2), kInt32), a.type);
  } else if (!a.type.is_signed() || !may_be_negative) {
    quotient = divide(a);
  } else if (!Floors(kind)) {
    quotient = a / divisor;
  } else if (std::has_single_bit<uint64_t>(divisor)) {
    quotient = a >> std::countr_zero<uint64_t>(divisor);
  } else {
    // For a negative a, a // d is ~(~a // d).
    const Value sign = a >> (a.type.bits - 1);
    quotient = divide(a ^ sign) ^ sign;
  }
  return GivesQuotient(kind) ? quotient : a - quotient * divisor;
}

}  // namespace tensorc::llvm_ir
