// The polynomials are the functions' own series, cut off below the last bit.
#include <array>
#include <numbers>
#include <span>

#include "compiler/codegen/llvm/float_parts.h"
#include "compiler/codegen/llvm/inline_math.h"
#include "compiler/codegen/llvm/instructions.h"

namespace tensorc::llvm_ir {
namespace {

using std::numbers::ln2;
using std::numbers::log2e;

// Sums of pieces. All but the last have so few bits that their products with a multiple are exact.
constexpr double kLn2[] = {0x1.62e42fefa2p-1, 0x1.9ef35793c7673p-41};
constexpr double kHalfPi[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69,
                              0x1.b839a252049c1p-104};

// 1 / first!, then 1 / (first + step)! times `sign`, and so on.
template <size_t kTerms>
constexpr std::array<double, kTerms> InverseFactorials(int first, int step, double sign) {
  std::array<double, kTerms> terms = {};
  double factorial = 1;
  int factor = 1;
  for (double& term : terms) {
    for (; factor <= first; ++factor) factorial *= factor;
    term = 1 / factorial;
    factorial *= sign;
    first += step;
  }
  return terms;
}

// (e^r - 1 - r) / r^2, for |r| <= ln(2) / 2.
constexpr auto kExpm1 = InverseFactorials<12>(2, 1, 1);
// (r - sin(r)) / r^3 and (1 - cos(r)) / r^2 in r^2, for |r| <= pi / 4.
constexpr auto kSin = InverseFactorials<8>(3, 2, -1);
constexpr auto kCos = InverseFactorials<8>(2, 2, -1);
// 2 (atanh(s) - s) / s^3 in s^2, for |s| <= 3 - sqrt(8).
constexpr double kAtanh[] = {2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11,
                             2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21};

// x - n * the sum of `pieces`.
Value Reduced(Value x, Value n, std::span<const double> pieces) {
  for (const double piece : pieces) x = MulAdd(n, -piece, x);
  return x;
}

Value Expm1OfSmall(Value r) {
  const Value square = r * r;
  return MulAdd(square, Polynomial(r, kExpm1), r);
}

Value Exp(Value x) {
  x = Clamp(x, -746, 710);
  const Exponent n(x, log2e);
  return n.Scale(Expm1OfSmall(Reduced(x, n.value(), kLn2)) + 1);
}

Value Exp2(Value x) {
  x = Clamp(x, -1076, 1025);
  const Exponent n(x, 1);
  return n.Scale(Expm1OfSmall((x - n.value()) * ln2) + 1);
}

Value Expm1(Value x) {
  x = Clamp(x, -40, 710);
  const Exponent n(x, log2e);
  return Expm1From(x, n, Expm1OfSmall(Reduced(x, n.value(), kLn2)));
}

Value Tanh(Value x) {
  const Value doubled = Clamp(x + x, -40, 40);
  const Exponent n(doubled, log2e);
  return TanhFrom(x, n, Expm1OfSmall(Reduced(doubled, n.value(), kLn2)));
}

// 2 atanh(s) for s = f / (2 + f). As 2s is f - s f, the error of the quotient counts for little.
Value LogOfMantissa(Value mantissa) {
  const Value f = mantissa - 1;
  const Value s = f / (f + 2);
  const Value square = s * s;
  const Value series = Polynomial(square, kAtanh);
  return MulAdd(s, MulAdd(square, series, -f), f);
}

Value Log(Value x) {
  const auto [exponent, mantissa] = Split(x);
  const Value low = MulAdd(exponent, kLn2[1], LogOfMantissa(mantissa));
  return WithLogEdges(x, MulAdd(exponent, kLn2[0], low));
}

Value Log2(Value x) {
  const auto [exponent, mantissa] = Split(x);
  return WithLogEdges(x, MulAdd(LogOfMantissa(mantissa), log2e, exponent));
}

Value SinOrCos(MathFn fn, Value x, const RuntimeTable& runtime) {
  const Value magnitude = Abs(x);
  const Value sum = MulAdd(magnitude, 2 * std::numbers::inv_pi, kDoubleRounder);
  const Value r = Reduced(magnitude, sum - kDoubleRounder, kHalfPi);
  const Value square = r * r;
  const Value minus_square = -square;
  const Value minus_cube = minus_square * r;
  const Value sine = MulAdd(minus_cube, Polynomial(square, kSin), r);
  const Value cosine = MulAdd(minus_square, Polynomial(square, kCos), 1);
  // cos(x) is sin(x + pi / 2).
  const Value quarters = Bitcast(sum, kUInt64) + (fn == MathFn::kCos ? 1 : 0);
  const Value result = Select(Eq(quarters & 1, 0), sine, cosine);
  Value flips = quarters >> 1;
  if (fn == MathFn::kSin) flips = flips ^ (Bitcast(x, kUInt64) >> 63);
  const Value with_sign = Bitcast(Bitcast(result, kUInt64) ^ (flips << 63), kFloat64);
  return WithLargeAngles(fn, x, with_sign, runtime);
}

}  // namespace

Value InlineDoubleMath(MathFn fn, Value x, const RuntimeTable& runtime) {
  switch (fn) {
    case MathFn::kExp:
      return Exp(x);
    case MathFn::kExp2:
      return Exp2(x);
    case MathFn::kExpm1:
      return Expm1(x);
    case MathFn::kLog1p: {
      const Value sum = x + 1;
      return Log1pFrom(x, sum, Log(sum));
    }
    case MathFn::kSigmoid:
      return SigmoidFrom(x, Exp(-Abs(x)));
    case MathFn::kTanh:
      return Tanh(x);
    case MathFn::kLog:
      return Log(x);
    case MathFn::kLog2:
      return Log2(x);
    case MathFn::kSin:
    case MathFn::kCos:
      return SinOrCos(fn, x, runtime);
    default:
      return {};
  }
}

}  // namespace tensorc::llvm_ir
