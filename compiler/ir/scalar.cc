#include "compiler/ir/scalar.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

constexpr int kDoubleFractionBits = 52;
constexpr uint64_t kDoubleExponentMask = uint64_t{0x7FF} << kDoubleFractionBits;

constexpr uint64_t LowBits(int count) { return ~uint64_t{0} >> (64 - count); }

// A float type narrower than double. Going by the fields keeps every bit of a NaN, which the
// processor's own conversions do not.
class NarrowFloat {
 public:
  explicit NarrowFloat(DType type)
      : sign_bit_(type.bits - 1),
        fraction_bits_(type == kFloat32 ? 23 : (type == kFloat16 ? 10 : 7)),
        top_exponent_(static_cast<int>(LowBits(sign_bit_ - fraction_bits_))) {}

  double Decode(uint64_t bits) const {
    const uint64_t fraction = bits & LowBits(fraction_bits_);
    const int exponent = static_cast<int>(bits >> fraction_bits_) & top_exponent_;
    const uint64_t wide_fraction = fraction << (kDoubleFractionBits - fraction_bits_);
    uint64_t wide = 0;
    if (exponent == top_exponent_) {
      wide = kDoubleExponentMask | wide_fraction;
    } else if (exponent != 0) {
      wide = static_cast<uint64_t>(exponent - bias() + 1023) << kDoubleFractionBits | wide_fraction;
    } else {
      wide = std::bit_cast<uint64_t>(std::ldexp(fraction, 1 - bias() - fraction_bits_));
    }
    return std::bit_cast<double>(wide | (bits >> sign_bit_ & 1) << 63);
  }

  // The type holds `value` exactly, or it is a NaN.
  uint64_t Encode(double value) const {
    const auto wide = std::bit_cast<uint64_t>(value);
    const int exponent = static_cast<int>((wide & kDoubleExponentMask) >> kDoubleFractionBits);
    uint64_t bits = (wide & LowBits(kDoubleFractionBits)) >> (kDoubleFractionBits - fraction_bits_);
    if (exponent == 0x7FF) {
      if (std::isnan(value) && bits == 0) bits = uint64_t{1} << (fraction_bits_ - 1);
      bits |= static_cast<uint64_t>(top_exponent_) << fraction_bits_;
    } else if (exponent - 1023 + bias() > 0) {
      bits |= static_cast<uint64_t>(exponent - 1023 + bias()) << fraction_bits_;
    } else {
      bits = static_cast<uint64_t>(std::ldexp(std::abs(value), bias() - 1 + fraction_bits_));
    }
    return bits | wide >> 63 << sign_bit_;
  }

 private:
  int bias() const { return top_exponent_ / 2; }

  int sign_bit_;
  int fraction_bits_;
  int top_exponent_;
};

Scalar Integer(uint64_t bits, DType type) {
  return {.i = WrapToType(static_cast<int64_t>(bits), type)};
}

Scalar Truth(bool value) { return {.i = value ? 1 : 0}; }

// The result of an operation: 16-bit types are computed in float32.
Scalar Rounded(double value, DType type) {
  return {.f = RoundToType(type.bits == 16 ? static_cast<float>(value) : value, type)};
}

Scalar FloatToInteger(double value, DType to) {
  if (std::isnan(value)) return {};
  const int value_bits = to.is_signed() ? to.bits - 1 : to.bits;
  const double limit = std::ldexp(1.0, value_bits);
  if (value >= limit) return Integer(LowBits(value_bits), to);
  if (to.is_unsigned()) return Integer(value > 0 ? static_cast<uint64_t>(value) : 0, to);
  return {.i = static_cast<int64_t>(std::max(value, -limit))};
}

Scalar IntegerToFloat(int64_t value, DType from, DType to) {
  const bool negative = from.is_signed() && value < 0;
  uint64_t magnitude = negative ? 0 - static_cast<uint64_t>(value) : value;
  // One sticky bit stands for those that a double would round away, so that it rounds only once.
  constexpr uint64_t kLost = LowBits(11);
  if (to.bits < 64 && magnitude >> 53 != 0 && (magnitude & kLost) != 0) {
    magnitude = (magnitude & ~kLost) | (kLost + 1);
  }
  const double rounded = RoundToType(static_cast<double>(magnitude), to);
  return {.f = negative ? -rounded : rounded};
}

Scalar ApplyToIntegers(ExprKind kind, DType type, int64_t a, int64_t b) {
  const auto x = static_cast<uint64_t>(a);
  const auto y = static_cast<uint64_t>(b);
  const bool is_signed = type.is_signed();
  const bool less = is_signed ? a < b : x < y;
  const bool shifts_all_out = y >= type.bits;
  switch (kind) {
    case ExprKind::kNeg:
      return Integer(0 - x, type);
    case ExprKind::kNot:
    case ExprKind::kBitNot:
      return type.is_bool() ? Truth(a == 0) : Integer(~x, type);
    case ExprKind::kAdd:
      return Integer(x + y, type);
    case ExprKind::kSub:
      return Integer(x - y, type);
    case ExprKind::kMul:
      return Integer(x * y, type);
    case ExprKind::kFloorDiv:
      return Integer(is_signed || b == 0 ? FloorDiv(a, b) : x / y, type);
    case ExprKind::kFloorMod:
      return Integer(is_signed || b == 0 ? FloorMod(a, b) : x % y, type);
    case ExprKind::kTruncDiv:
      if (b == 0) return {};
      return Integer(is_signed ? (b == -1 ? 0 - x : a / b) : x / y, type);
    case ExprKind::kTruncMod:
      if (b == 0) return {};
      return Integer(is_signed ? (b == -1 ? 0 : a % b) : x % y, type);
    case ExprKind::kMin:
      return {.i = less ? a : b};
    case ExprKind::kMax:
      return {.i = less ? b : a};
    case ExprKind::kAnd:
    case ExprKind::kBitAnd:
      return {.i = a & b};
    case ExprKind::kOr:
    case ExprKind::kBitOr:
      return {.i = a | b};
    case ExprKind::kBitXor:
      return {.i = a ^ b};
    case ExprKind::kShiftLeft:
      return Integer(shifts_all_out ? 0 : x << y, type);
    case ExprKind::kShiftRight:
      if (is_signed) return {.i = a >> (shifts_all_out ? 63 : y)};
      return Integer(shifts_all_out ? 0 : x >> y, type);
    case ExprKind::kEq:
      return Truth(a == b);
    case ExprKind::kNe:
      return Truth(a != b);
    case ExprKind::kLt:
      return Truth(less);
    case ExprKind::kLe:
      return Truth(less || a == b);
    default:
      return {};
  }
}

Scalar ApplyToFloats(ExprKind kind, DType type, double a, double b) {
  switch (kind) {
    case ExprKind::kNeg:
      return {.f = -a};
    case ExprKind::kAdd:
      return Rounded(a + b, type);
    case ExprKind::kSub:
      return Rounded(a - b, type);
    case ExprKind::kMul:
      return Rounded(a * b, type);
    case ExprKind::kDiv:
      return Rounded(a / b, type);
    case ExprKind::kMin:
      return {.f = std::isnan(a) || a < b ? a : b};
    case ExprKind::kMax:
      return {.f = std::isnan(a) || a > b ? a : b};
    case ExprKind::kEq:
      return Truth(a == b);
    case ExprKind::kNe:
      return Truth(a != b);
    case ExprKind::kLt:
      return Truth(a < b);
    case ExprKind::kLe:
      return Truth(a <= b);
    default:
      return {};
  }
}

Scalar MathOfInteger(MathFn fn, DType type, int64_t a) {
  const uint64_t bits = ToBits({.i = a}, type);
  if (fn == MathFn::kPopcount) return Integer(std::popcount(bits), type);
  if (fn == MathFn::kClz) return Integer(std::countl_zero(bits) - (64 - type.bits), type);
  return Integer(type.is_signed() && a < 0 ? 0 - bits : bits, type);
}

// The product of two narrower floats is exact in double. A sum that is not has its last bit set, so
// that rounding it again is rounding once.
double FusedMultiplyAdd(double a, double b, double c, DType type) {
  if (type == kFloat64) return std::fma(a, b, c);
  const double product = a * b;
  const double sum = product + c;
  const double taken = sum - product;
  const double lost = (product - (sum - taken)) + (c - taken);
  const bool is_odd = (std::bit_cast<uint64_t>(sum) & 1) != 0;
  const bool keeps = !(std::abs(lost) > 0) || is_odd;
  return RoundToType(keeps ? sum : std::nextafter(sum, lost * INFINITY), type);
}

double LogOfSummedExps(double x, double y) {
  // Two equal infinities would give NaN.
  const double gap = x == y ? 0 : std::abs(x - y);
  return std::max(x, y) + std::log1p(std::exp(-gap));
}

// In double, which for the narrower types leaves only the last rounding.
double MathOfFloats(MathFn fn, DType type, const Scalar* args) {
  const double x = args[0].f;
  int gamma_sign = 0;
  // clang-format off
  switch (fn) {
    case MathFn::kAbs: return std::abs(x);
    case MathFn::kAcos: return std::acos(x);
    case MathFn::kAcosh: return std::acosh(x);
    case MathFn::kAsin: return std::asin(x);
    case MathFn::kAsinh: return std::asinh(x);
    case MathFn::kAtan: return std::atan(x);
    case MathFn::kAtan2: return std::atan2(x, args[1].f);
    case MathFn::kAtanh: return std::atanh(x);
    case MathFn::kCbrt: return std::cbrt(x);
    case MathFn::kCeil: return std::ceil(x);
    case MathFn::kCopysign: return std::copysign(x, args[1].f);
    case MathFn::kCos: return std::cos(x);
    case MathFn::kCosh: return std::cosh(x);
    case MathFn::kErf: return std::erf(x);
    case MathFn::kErfc: return std::erfc(x);
    case MathFn::kExp: return std::exp(x);
    case MathFn::kExp10: return std::pow(10.0, x);
    case MathFn::kExp2: return std::exp2(x);
    case MathFn::kExpm1: return std::expm1(x);
    case MathFn::kFloor: return std::floor(x);
    case MathFn::kFma: return FusedMultiplyAdd(x, args[1].f, args[2].f, type);
    case MathFn::kFmod: return std::fmod(x, args[1].f);
    case MathFn::kHypot: return std::hypot(x, args[1].f);
    case MathFn::kIsFinite: return std::isfinite(x);
    case MathFn::kIsInf: return std::isinf(x);
    case MathFn::kIsNan: return std::isnan(x);
    case MathFn::kLgamma: return lgamma_r(x, &gamma_sign);
    case MathFn::kLog: return std::log(x);
    case MathFn::kLog10: return std::log10(x);
    case MathFn::kLog1p: return std::log1p(x);
    case MathFn::kLog2: return std::log2(x);
    case MathFn::kLogAddExp: return LogOfSummedExps(x, args[1].f);
    case MathFn::kPow: return std::pow(x, args[1].f);
    case MathFn::kRound: return std::nearbyint(x);
    case MathFn::kRoundAway: return std::round(x);
    case MathFn::kRsqrt: return 1 / std::sqrt(x);
    case MathFn::kSigmoid: return 1 / (1 + std::exp(-x));
    case MathFn::kSin: return std::sin(x);
    case MathFn::kSinh: return std::sinh(x);
    case MathFn::kSqrt: return std::sqrt(x);
    case MathFn::kTan: return std::tan(x);
    case MathFn::kTanh: return std::tanh(x);
    case MathFn::kTgamma: return std::tgamma(x);
    case MathFn::kTrunc: return std::trunc(x);
    case MathFn::kNextafter:
      if (type == kFloat64) return std::nextafter(x, args[1].f);
      return std::nextafter(static_cast<float>(x), static_cast<float>(args[1].f));
    case MathFn::kClz:
    case MathFn::kPopcount: break;
  }
  // clang-format on
  return std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

Scalar FromBits(uint64_t bits, DType type) {
  if (!type.is_float()) return Integer(bits, type);
  return {.f = type.bits == 64 ? std::bit_cast<double>(bits) : NarrowFloat(type).Decode(bits)};
}

uint64_t ToBits(Scalar value, DType type) {
  if (!type.is_float()) return static_cast<uint64_t>(value.i) & LowBits(type.bits);
  return type.bits == 64 ? std::bit_cast<uint64_t>(value.f) : NarrowFloat(type).Encode(value.f);
}

static_assert(std::endian::native == std::endian::little);

Scalar LoadScalar(const void* address, DType type) {
  uint64_t bits = 0;
  std::memcpy(&bits, address, type.bytes());
  return FromBits(bits, type);
}

void StoreScalar(void* address, DType type, Scalar value) {
  const uint64_t bits = ToBits(value, type);
  std::memcpy(address, &bits, type.bytes());
}

Scalar Convert(Scalar value, DType from, DType to) {
  if (!from.is_float()) {
    return to.is_float() ? IntegerToFloat(value.i, from, to) : Integer(value.i, to);
  }
  if (to.is_bool()) return Truth(value.f != 0);
  return to.is_float() ? Scalar{.f = RoundToType(value.f, to)} : FloatToInteger(value.f, to);
}

Scalar Apply(const ExprNode& node, const Scalar* operands) {
  const DType type = node.operands[0].type();
  const Scalar a = operands[0];
  if (node.kind == ExprKind::kCast) return Convert(a, type, node.type);
  if (node.kind == ExprKind::kReinterpret) return FromBits(ToBits(a, type), node.type);
  if (node.kind == ExprKind::kMath) {
    if (!type.is_float()) return MathOfInteger(node.fn, type, a.i);
    const double result = MathOfFloats(node.fn, type, operands);
    return node.type.is_bool() ? Truth(result != 0) : Rounded(result, type);
  }
  const Scalar b = IsBinary(node.kind) ? operands[1] : Scalar();
  return type.is_float() ? ApplyToFloats(node.kind, type, a.f, b.f)
                         : ApplyToIntegers(node.kind, type, a.i, b.i);
}

Expr MakeLiteral(DType type, Scalar value) {
  return type.is_float() ? MakeFloat(type, value.f) : MakeInt(type, value.i);
}

Expr FoldLiterals(const Expr& expr) {
  const ExprKind kind = expr.kind();
  if (!IsBinary(kind) && kind != ExprKind::kCast && kind != ExprKind::kNeg &&
      kind != ExprKind::kNot && kind != ExprKind::kBitNot) {
    return {};
  }
  Scalar operands[2];
  for (size_t i = 0; i < expr->operands.size(); ++i) {
    if (!IsLiteral(expr[i])) return {};
    operands[i] = {expr[i]->int_value, expr[i]->float_value};
  }
  return MakeLiteral(expr.type(), Apply(*expr.get(), operands));
}

}  // namespace tensorc
