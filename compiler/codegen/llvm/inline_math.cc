// Each polynomial is a minimax fit, weighted by the relative error of the function's result, with
// its coefficients rounded to float32 one at a time and the later ones fitted again.
#include "compiler/codegen/llvm/inline_math.h"

#include <cmath>
#include <limits>
#include <numbers>
#include <span>

#include "compiler/codegen/llvm/float_parts.h"
#include "compiler/codegen/llvm/instructions.h"

namespace tensorc::llvm_ir {
namespace {

using std::numbers::ln2;
using std::numbers::log2e;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
// Its product with an exponent is exact.
constexpr double kLn2High = 0x1.63p-1;

// e^r for |r| <= ln(2) / 2, with relative errors of 9e-8 and 3e-9.
constexpr double kExp[] = {1, 0.999999702, 0.499991477, 0.166676491, 0.0418982469, 0.00828968454};
constexpr double kCloserExp[] = {
    1, 1, 0.49999994, 0.166665211, 0.0416682772, 0.00836868677, 0.00138198247};
// (e^r - 1 - r) / r^2 there.
constexpr double kExpm1[] = {0.49999997, 0.166665465, 0.0416674353, 0.00836627185, 0.00138706958};
// 2^r for |r| <= 1/2.
constexpr double kExp2[] = {1, 0.693147004, 0.240222469, 0.0555071123, 0.00967129413, 0.0013269406};
// (log(1 + f) - f) / f^2 and log2(1 + f) / f, for 1 + f between sqrt(1/2) and sqrt(2).
constexpr double kLog[] = {-0.499999911, 0.333339483, -0.250017822, 0.199621513,
                           -0.165701091, 0.149169251, -0.143093601, 0.0873943046};
constexpr double kLog2[] = {1.44269502,   -0.721347392, 0.48090896,   -0.360700577, 0.287953496,
                            -0.239014849, 0.21548076,   -0.206787497, 0.125843495};
// 8 (1 - erfc(a)^(1/8)) / a - 1 for a in [0, 4].
constexpr double kErfRoot[] = {0.128379166,    0.557042778,  0.0167132951,    -0.0527164154,
                               -0.00148932601, 0.0041011665, -0.000710553373, 3.83584193e-05};
// (sin(r) - r) / r^3 in r^2, for |r| <= pi / 2.
constexpr double kSin[] = {-0.166666597, 0.00833306927, -0.000198097681, 2.60605384e-06};
// (atan(z) - z) / z^3 in z^2, for |z| <= 1.
constexpr double kAtan[] = {-0.333331525,  0.199937686,  -0.142110243,  0.106658928,
                            -0.0755199343, 0.0432094261, -0.0163665209, 0.00292035984};
// The series themselves of e^r, and of atanh(s) / s in s^2.
constexpr double kExpSeries[] = {1,         1,         1.0 / 2,    1.0 / 6,    1.0 / 24,
                                 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320};
constexpr double kAtanh[] = {1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11};

// x - n ln(2).
Value Reduced(Value x, Value n) { return MulAdd(n, kLn2High - ln2, MulAdd(n, -kLn2High, x)); }

// Past these bounds e^x is zero or infinite.
constexpr double kLowestExpArgument = -104;
constexpr double kHighestExpArgument = 89;

Value ExpOfClamped(Value x, std::span<const double> polynomial) {
  const Exponent n(x, log2e);
  return n.Scale(Polynomial(Reduced(x, n.value()), polynomial));
}

// Some processors take a hundred cycles to underflow, which every masked score of a softmax would.
Value ExpOfAtMostHighest(Value x, std::span<const double> polynomial) {
  const Value is_kept = ~Lt(x, kLowestExpArgument);
  return Select(is_kept, ExpOfClamped(Select(is_kept, x, 0), polynomial), 0);
}

Value Exp2(Value x) {
  x = Clamp(x, -151, 129);
  const Exponent n(x, 1);
  return n.Scale(Polynomial(x - n.value(), kExp2));
}

Value Expm1(Value x) {
  x = Clamp(x, -20, kHighestExpArgument);
  const Exponent n(x, log2e);
  const Value r = Reduced(x, n.value());
  const Value square = r * r;
  return Expm1From(x, n, MulAdd(square, Polynomial(r, kExpm1), r));
}

Value Sigmoid(Value x) { return SigmoidFrom(x, ExpOfAtMostHighest(-Abs(x), kCloserExp)); }

Value Tanh(Value x) {
  const Value doubled = Clamp(x + x, -20, 20);
  const Exponent n(doubled, log2e);
  // The error of reducing in one step grows with n, but the result depends on it ever less.
  const Value r = MulAdd(n.value(), -ln2, doubled);
  const Value square = r * r;
  return TanhFrom(x, n, MulAdd(square, Polynomial(r, kExpm1), r));
}

// 1 - (1 - u)^8, with u = 1 - erfc^(1/8) so smooth that one polynomial serves every argument. Each
// of the three squarings is written so that a small u keeps its digits.
Value Erf(Value x) {
  const Value a = AtMost(Abs(x), 4);
  Value u = MulAdd(Polynomial(a, kErfRoot), a, a);
  for (const double scale : {-1.0 / 16, -1.0 / 8, -1.0 / 4}) u = MulAdd(u * scale, u, u);
  // `u` is not negative, so setting the sign is enough.
  const Value sign = Bitcast(x, kUInt32) & (int64_t{1} << 31);
  return Bitcast(Bitcast(u, kUInt32) | sign, kFloat32);
}

Value Log(Value x) {
  const auto [exponent, mantissa] = Split(x);
  const Value f = mantissa - 1;
  const Value square = f * f;
  return WithLogEdges(x, MulAdd(exponent, ln2, MulAdd(square, Polynomial(f, kLog), f)));
}

// `scale` is the logarithm of 2 in the base that is wanted.
Value ScaledLog2(Value x, double scale) {
  const auto [exponent, mantissa] = Split(x);
  const Value f = mantissa - 1;
  const Value log2 = MulAdd(Polynomial(f, kLog2), f, exponent);
  return WithLogEdges(x, scale == 1 ? log2 : log2 * scale);
}

// The angle is found in the first eighth of the circle, and then mirrored.
Value Atan2(Value y, Value x) {
  const Value across = Abs(x);
  const Value up = Abs(y);
  const Value is_steep = Gt(up, across);
  const Value low = Select(is_steep, across, up);
  const Value high = Select(is_steep, up, across);
  // Two zeros, or two infinities, have no quotient.
  const Value of_equals = Convert(Ne(high, 0), kFloat32);
  const Value z = Select(Ne(low, high), low / high, of_equals);
  const Value square = z * z;
  const Value cube = square * z;
  Value angle = MulAdd(cube, Polynomial(square, kAtan), z);
  angle = Select(is_steep, -angle + std::numbers::pi / 2, angle);
  angle = Select(Lt(Bitcast(x, kInt32), 0), -angle + std::numbers::pi, angle);
  return Apply("copysign", {angle, y});
}

// sqrt(1 - x^2), with its digits kept near 1.
Value OtherLeg(Value x) {
  const Value above = x + 1;
  return Apply("sqrt", {(-x + 1) * above});
}

Value IsInteger(Value wide) {
  const Value magnitude = Abs(wide);
  return Eq((magnitude + 0x1p52) - 0x1p52, magnitude);
}

// 2^(y log2 |x|), in float64, so that a result which float32 holds exactly, such as 10^2, is exact.
Value Pow(Value x, Value y) {
  Builder& builder = *x.builder;
  const Value magnitude = Abs(x);
  const auto [exponent, mantissa] = Split(magnitude);
  const Value m = Convert(mantissa, kFloat64);
  const Value above = m - 1;
  const Value s = above / (m + 1);
  const Value series = Polynomial(s * s, kAtanh) * s;
  Value log2 = MulAdd(series, 2 * log2e, Convert(exponent, kFloat64));
  // Huge but finite, so that y = 0 gives 1.
  log2 = Select(Ne(magnitude, 0), log2, -1e100);
  log2 = Select(Ne(magnitude, kInfinity), log2, 1e100);
  // Any larger y acts as this even integer does.
  const Value wide_y = Convert(Clamp(y, -0x1p40, 0x1p40), kFloat64);
  const Value power = Clamp(log2 * wide_y, -151, 129);
  constexpr double kBiasedRounder = kDoubleRounder + 1023;
  const Value sum = power + kBiasedRounder;
  const Value fraction = Polynomial((power - (sum - kBiasedRounder)) * ln2, kExpSeries);
  Value result = Convert(fraction * Bitcast(Bitcast(sum, kUInt64) << 52, kFloat64), kFloat32);

  const Value is_integer = IsInteger(wide_y);
  const Value is_odd = is_integer & ~IsInteger(wide_y * 0.5);
  result = Select(is_odd, Apply("copysign", {result, x}), result);
  const Value is_negative = Lt(x, 0);
  const Value is_finite_negative = is_negative & Gt(x, -kInfinity);
  const Value has_no_root = is_finite_negative & ~is_integer;
  result = Select(has_no_root | IsNan(x), builder.Float(x.type, kNan), result);
  const Value base_is_one = Eq(x, 1);
  return Select(base_is_one | Eq(y, 0), builder.Float(x.type, 1), result);
}

// In float64, so that no result passes 1.
Value SinOrCos(MathFn fn, Value x, const RuntimeTable& runtime) {
  constexpr double kPiHigh = 0x1.921FB544p1;
  constexpr double kPiLow = 0x1.0B4611A626331p-33;
  const bool is_cos = fn == MathFn::kCos;
  const Value wide = Convert(x, kFloat64);
  // cos(x) is sin(x + pi / 2).
  const Value sum = MulAdd(wide, std::numbers::inv_pi, is_cos ? 0.5 : 0.0) + kDoubleRounder;
  const Value n = is_cos ? (sum - kDoubleRounder) - 0.5 : sum - kDoubleRounder;
  const Value r = MulAdd(n, -kPiLow, MulAdd(n, -kPiHigh, wide));
  const Value square = r * r;
  const Value sine = Convert(r * MulAdd(square, Polynomial(square, kSin), 1), kFloat32);
  const Value flip = Convert(Bitcast(sum, kUInt64), kUInt32) << 31;
  return WithLargeAngles(fn, x, Bitcast(Bitcast(sine, kUInt32) ^ flip, kFloat32), runtime);
}

}  // namespace

Value InlineSingleMath(MathFn fn, const std::vector<Value>& args, const RuntimeTable& runtime) {
  const Value x = args[0];
  switch (fn) {
    case MathFn::kExp:
      return ExpOfAtMostHighest(AtMost(x, kHighestExpArgument), kExp);
    case MathFn::kExp2:
      return Exp2(x);
    case MathFn::kExpm1:
      return Expm1(x);
    case MathFn::kLog1p: {
      const Value sum = x + 1;
      return Log1pFrom(x, sum, Log(sum));
    }
    case MathFn::kAtan:
      return Atan2(x, x.builder->Float(x.type, 1));
    case MathFn::kAtan2:
      return Atan2(x, args[1]);
    case MathFn::kAsin:
      return Atan2(x, OtherLeg(x));
    case MathFn::kAcos:
      return Atan2(OtherLeg(x), x);
    case MathFn::kSigmoid:
      return Sigmoid(x);
    case MathFn::kTanh:
      return Tanh(x);
    case MathFn::kErf:
      return Erf(x);
    case MathFn::kLog:
      return Log(x);
    case MathFn::kLog2:
      return ScaledLog2(x, 1);
    case MathFn::kLog10:
      return ScaledLog2(x, ln2 * std::numbers::log10e);
    case MathFn::kPow:
      return Pow(x, args[1]);
    case MathFn::kSin:
    case MathFn::kCos:
      return SinOrCos(fn, x, runtime);
    default:
      return InlineThroughDouble(fn, args, runtime);
  }
}

}  // namespace tensorc::llvm_ir
