#include "compiler/ir/codes.h"

#include <algorithm>
#include <cmath>

#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

using enum ExprKind;
using enum Code::Extras;

constexpr Code kCodes[] = {
    {"float8_e4m3fn", 17, kFloat32, 8, 3, 7, kNan, 448},
    {"float8_e4m3fnuz", 18, kFloat32, 8, 3, 8, kNanForMinusZero, 240},
    {"float8_e5m2", 19, kFloat32, 8, 2, 15, kInfinities, 57344},
    {"float8_e5m2fnuz", 20, kFloat32, 8, 2, 16, kNanForMinusZero, 57344},
    {"uint4", 21, kUInt8, 4},
    {"int4", 22, kInt8, 4},
    {"float4_e2m1fn", 23, kFloat32, 4, 1, 1, kNone, 6},
    {"uint2", 25, kUInt8, 2},
    {"int2", 26, kInt8, 2},
};

constexpr int kMantissaBits = 23;
constexpr int kBias = 127;

Expr Number(const Expr& like, double value) { return MakeFloat(like.type(), value); }
Expr Math(MathFn fn, const Expr& x) { return MakeMath(fn, {x}); }
Expr Word(int64_t value) { return Constant(kInt32, value); }
Expr Masked(const Expr& word, int64_t mask) { return MakeBinary(kBitAnd, word, Word(mask)); }

// From the low bits of an int32.
Expr IntegerOf(const Code& code, const Expr& word) {
  const Expr lowest = Word(code.lowest_integer());
  return MakeCast(code.wide, Masked(word - lowest, (1 << code.bits) - 1) + lowest);
}

Expr FloatOf(const Code& code, const Expr& word) {
  const int64_t sign = 1 << (code.bits - 1);
  const Expr rest = Masked(word, sign - 1);
  const Expr normal = MakeReinterpret(
      kFloat32, MakeBinary(kShiftLeft, rest + Word((kBias - code.bias) << code.mantissa_bits),
                           Word(kMantissaBits - code.mantissa_bits)));
  const Expr small =
      MakeCast(kFloat32, rest) * Number(normal, std::ldexp(1, 1 - code.bias - code.mantissa_bits));
  Expr size = Select(Lt(rest, Word(1 << code.mantissa_bits)), small, normal);
  const Expr nan = Number(size, NAN);
  if (code.extras == kNan) size = Select(Eq(rest, Word(sign - 1)), nan, size);
  if (code.extras == kNanForMinusZero) size = Select(Eq(word, Word(sign)), nan, size);
  if (code.extras == kInfinities) {
    const Expr infinity = Word(sign - (1 << code.mantissa_bits));
    size =
        Select(Lt(rest, infinity), size, Select(Eq(rest, infinity), Number(size, INFINITY), nan));
  }
  return size * Select(Lt(word, Word(sign)), Number(size, 1), Number(size, -1));
}

}  // namespace

const Code* FindCode(int64_t onnx_type) {
  const Code* found = std::ranges::find(kCodes, onnx_type, &Code::onnx_type);
  return found == std::end(kCodes) ? nullptr : found;
}

const Code* Float8Named(absl::string_view name) {
  const Code* found = std::ranges::find(kCodes, name, &Code::name);
  return found == std::end(kCodes) || found->bits != 8 ? nullptr : found;
}

Expr ValueOf(const Code& code, const Expr& word) {
  return code.wide.is_float() ? FloatOf(code, word) : IntegerOf(code, word);
}

Expr BitsOf(const Code& code, const Expr& value) {
  const Expr size = Math(MathFn::kAbs, value);
  const Expr small =
      MakeCast(kInt32, size * Number(size, std::ldexp(1, code.bias - 1 + code.mantissa_bits)));
  const Expr normal = MakeBinary(kShiftRight, MakeReinterpret(kInt32, size),
                                 Word(kMantissaBits - code.mantissa_bits)) -
                      Word((kBias - code.bias) << code.mantissa_bits);
  const Expr finite = Select(Lt(size, Number(size, std::ldexp(1, 1 - code.bias))), small, normal);
  const Expr sign = Masked(MakeBinary(kShiftRight, MakeReinterpret(kInt32, value), Word(24)), 0x80);
  const Expr number =
      Min(finite, Word(code.extras == kInfinities ? 0x80 - (1 << code.mantissa_bits) : 0x7f));
  const Expr nan = Word(code.extras == kNanForMinusZero ? 0x80 : 0x7f);
  return MakeCast(kUInt8, Select(Eq(value, value), number + sign, nan));
}

Expr NearestIn(const Code& code, const Expr& x, Saturation saturation) {
  if (!code.wide.is_float()) return IntegerOf(code, CastTo(kInt32, x));
  const Expr real = x.type() == kFloat64 ? x : CastTo(kFloat32, x);
  const Expr power = MakeReinterpret(
      kFloat32, Masked(MakeReinterpret(kInt32, CastTo(kFloat32, real)), 0xff << kMantissaBits));
  const Expr bounded =
      Min(Max(power, Number(power, std::ldexp(1, 1 - code.bias))), Number(power, 0x1p20));
  const Expr step = CastTo(real.type(), bounded) * Number(real, std::ldexp(1, -code.mantissa_bits));
  Expr rounded = CastTo(kFloat32, Math(MathFn::kRound, MakeBinary(kDiv, real, step)) * step);
  if (code.extras == kNanForMinusZero)
    rounded = Select(Eq(rounded, Number(rounded, 0)), Number(rounded, 0), rounded);
  Expr beyond = Number(rounded, code.largest);
  if (saturation == Saturation::kNone && code.extras != kNone) {
    beyond = Number(rounded, code.extras == kInfinities ? INFINITY : NAN);
  } else if (saturation == Saturation::kOfFinite && code.extras == kNanForMinusZero) {
    beyond =
        Select(Lt(Math(MathFn::kAbs, real), Number(real, INFINITY)), beyond, Number(rounded, NAN));
  }
  const Expr signed_beyond =
      Select(Lt(rounded, Number(rounded, 0)), MakeUnary(kNeg, beyond), beyond);
  return Select(Lt(Number(rounded, code.largest), Math(MathFn::kAbs, rounded)), signed_beyond,
                rounded);
}

}  // namespace tensorc
