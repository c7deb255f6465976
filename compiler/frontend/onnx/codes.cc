#include "compiler/frontend/onnx/codes.h"

#include <algorithm>
#include <cmath>

#include "compiler/graph/arithmetic.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;
using enum Code::Extras;
using graph::Math;
using graph::Number;

constexpr Code kCodes[] = {
    {17, kFloat32, 8, 3, 7, kNan, 448},
    {18, kFloat32, 8, 3, 8, kNanForMinusZero, 240},
    {19, kFloat32, 8, 2, 15, kInfinities, 57344},
    {20, kFloat32, 8, 2, 16, kNanForMinusZero, 57344},
    {21, kUInt8, 4},
    {22, kInt8, 4},
    {23, kFloat32, 4, 1, 1, kNone, 6},
    {25, kUInt8, 2},
    {26, kInt8, 2},
};

constexpr int kMantissaBits = 23;
constexpr int kBias = 127;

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

Expr FieldOf(const Expr& byte, const Expr& place, int64_t bits) {
  if (bits == 8) return byte;
  return MakeBinary(kBitAnd, MakeBinary(kShiftRight, byte, CastTo(kUInt8, place * bits)),
                    Constant(kUInt8, (1 << bits) - 1));
}

graph::Tensor Decoded(graph::Graph& graph, const Code& code, const graph::Tensor& bytes,
                      const graph::Shape& shape) {
  const Expr per_byte = Index(8 / code.bits);
  // Rows of whole bytes keep their axes, by which the rules can pack them.
  const bool has_rows = !shape.empty() && shape.back()->int_value % per_byte->int_value == 0;
  const int last = has_rows ? static_cast<int>(shape.size()) - 1 : 0;
  const graph::Tensor rows =
      has_rows ? Reshape(graph, bytes, graph::With(shape, last, FloorDiv(shape.back(), per_byte)))
               : bytes;
  return graph.AddMap(shape, [&](const graph::Indices& at) {
    const graph::Indices place = has_rows ? at : graph::Indices{graph::RowMajor(at, shape)};
    const Expr byte = graph.At(rows, graph::With(place, last, FloorDiv(place[last], per_byte)));
    const Expr word = MakeCast(kInt32, FieldOf(byte, FloorMod(place[last], per_byte), code.bits));
    return code.wide.is_float() ? FloatOf(code, word) : IntegerOf(code, word);
  });
}

Expr NearestIn(const Code& code, const Expr& x, Saturation saturation) {
  if (!code.wide.is_float()) return IntegerOf(code, CastTo(kInt32, x));
  const Expr real = x.type() == kFloat64 ? x : CastTo(kFloat32, x);
  const Expr power = MakeReinterpret(
      kFloat32, Masked(MakeReinterpret(kInt32, CastTo(kFloat32, real)), 0xff << kMantissaBits));
  const Expr bounded =
      Min(Max(power, Number(power, std::ldexp(1, 1 - code.bias))), Number(power, 0x1p20));
  const Expr step = CastTo(real.type(), bounded) * Number(real, std::ldexp(1, -code.mantissa_bits));
  Expr rounded = CastTo(kFloat32, Math(MathFn::kRound, graph::Quotient(real, step)) * step);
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

}  // namespace tensorc::onnx
