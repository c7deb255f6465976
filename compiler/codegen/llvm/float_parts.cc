#include "compiler/codegen/llvm/float_parts.h"

#include <cmath>
#include <limits>
#include <vector>

#include "absl/strings/str_cat.h"
#include "compiler/codegen/llvm/instructions.h"

namespace tensorc::llvm_ir {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Format {
  DType real;
  DType bits;
  DType signed_bits;
  int fraction_bits;
  int bias;
  int64_t sqrt_half;  // Its bits.
};

Format FormatOf(Value x) {
  return x.type.bits == 32 ? Format{kFloat32, kUInt32, kInt32, 23, 127, 0x3F3504F3}
                           : Format{kFloat64, kUInt64, kInt64, 52, 1023, 0x3FE6A09E667F3BCD};
}

// The number whose exponent field is the low bits of `bits`.
Value FromExponent(Value bits) {
  const Format format = FormatOf(bits);
  return Bitcast(bits << format.fraction_bits, format.real);
}

}  // namespace

Value Polynomial(Value x, std::span<const double> coefficients) {
  Value sum = x.builder->Float(x.type, coefficients.back());
  for (size_t i = coefficients.size() - 1; i-- > 0;) sum = MulAdd(sum, x, coefficients[i]);
  return sum;
}

Value Clamp(Value x, double low, double high) { return AtMost(AtLeast(x, low), high); }

Value Abs(Value x) { return Apply("fabs", {x}); }

// The offset rounds, and holds the exponent's bias for each of the halves of n.
Exponent::Exponent(Value x, double factor)
    : offset_(std::ldexp(1.5, FormatOf(x).fraction_bits) + 2 * FormatOf(x).bias),
      sum_(factor == 1 ? x + offset_ : MulAdd(x, factor, offset_)) {}

Value Exponent::value() const { return sum_ - offset_; }

Value Exponent::Scale(Value x) const {
  if (x.builder->has_avx512() && x.type.is_vector()) return ScaleWithAvx512(x);
  // In two halves, since 2^n itself may be out of range.
  const Value both = Bitcast(sum_, FormatOf(x).bits);
  const Value half = both >> 1;
  const Value scaled = x * FromExponent(half);
  return scaled * FromExponent(both - half);
}

Value Exponent::Power() const {
  const Format format = FormatOf(sum_);
  return FromExponent(Bitcast(sum_, format.bits) - format.bias);
}

Value Exponent::ScaleWithAvx512(Value x) const {
  Builder& builder = *x.builder;
  const int width = RunWidth(x);
  const int bits = width * x.type.bits;
  return MapRuns({x, value()}, x.lanes(), width, [&](std::vector<Value> args) {
    args.push_back(args[0]);
    args.push_back(builder.Int(width == 16 ? kInt16 : kInt8, -1));
    if (bits == 512) args.push_back(builder.Int(kInt32, kX86CurrentRounding));
    return builder.Intrinsic(
        absl::StrCat("x86.avx512.mask.scalef.", x.type.bits == 32 ? "ps." : "pd.", bits),
        args[0].type, args);
  });
}

Parts Split(Value x) {
  const Format format = FormatOf(x);
  const Value is_subnormal = Lt(x, std::ldexp(1, 1 - format.bias));
  const Value normal = Select(is_subnormal, x * std::ldexp(1, format.fraction_bits), x);
  const Value bits = Bitcast(normal, format.signed_bits) - format.sqrt_half;
  // Only AVX-512 and Arm convert vectors of int64.
  const Value exponent = Convert(Convert(bits >> format.fraction_bits, kInt32), format.real);
  const Value fraction = bits & ((int64_t{1} << format.fraction_bits) - 1);
  return {Select(is_subnormal, exponent - format.fraction_bits, exponent),
          Bitcast(fraction + format.sqrt_half, format.real)};
}

Value WithLogEdges(Value x, Value usual) {
  const Value minus_infinity = x.builder->Float(x.type, -kInfinity);
  const Value not_positive =
      Select(Eq(x, 0), minus_infinity, std::numeric_limits<double>::quiet_NaN());
  const Value positive = Select(Lt(x, kInfinity), usual, x);
  return Select(Gt(x, 0), positive, not_positive);
}

Value Log1pFrom(Value x, Value sum, Value log_of_sum) {
  const Value lost = x - (sum - 1);
  const Value is_finite = Lt(Abs(log_of_sum), kInfinity);
  return Apply("copysign", {Select(is_finite, log_of_sum + lost / sum, log_of_sum), x});
}

Value Expm1From(Value x, const Exponent& n, Value expm1_of_r) {
  const Value power = n.Power();
  const Value usual = MulAdd(expm1_of_r, power, power - 1);
  // From here on the 1 is below the last bit, and 2^n may be out of range.
  const Value large = n.Scale(expm1_of_r + 1);
  return Apply("copysign", {Select(Gt(x, 64), large, usual), x});
}

// m / (m + 2) for m = e^2x - 1.
Value TanhFrom(Value x, const Exponent& n, Value expm1_of_r) {
  const Value power = n.Power();
  const Value m = MulAdd(expm1_of_r, power, power - 1);
  return Apply("copysign", {m / (m + 2), x});
}

Value SigmoidFrom(Value x, Value exp_of_minus_magnitude) {
  const Value numerator = Select(Lt(x, 0), exp_of_minus_magnitude, 1);
  return numerator / (exp_of_minus_magnitude + 1);
}

Value WithLargeAngles(MathFn fn, Value x, Value usual, const RuntimeTable& runtime) {
  const Value is_large = Gt(Abs(x), 0x1p20);
  return x.builder->IfElse(
      AnyLane(is_large),
      [&] { return Select(is_large, runtime.CallMath(MathName(fn), {x}), usual); },
      [&] { return usual; });
}

}  // namespace tensorc::llvm_ir
