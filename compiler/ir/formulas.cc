#include "compiler/ir/formulas.h"

#include <cmath>
#include <numbers>

#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

using enum ExprKind;

Expr Bits(uint64_t value) { return MakeInt(kUInt64, static_cast<int64_t>(value)); }

}  // namespace

Expr Mixed(const Expr& start, const Expr& step) {
  const auto fold = [](const Expr& value, int shift) {
    const Var bits = MakeVar("bits", kUInt64, VarRole::kValue);
    return MakeLet(bits, value,
                   MakeBinary(kBitXor, bits, MakeBinary(kShiftRight, bits, Bits(shift))));
  };
  const Expr state = start + (CastTo(kUInt64, step) + Bits(1)) * Bits(0x9e3779b97f4a7c15);
  return fold(fold(fold(state, 30) * Bits(0xbf58476d1ce4e5b9), 27) * Bits(0x94d049bb133111eb), 31);
}

Expr FractionOf(const Expr& bits, DType type) {
  const int digits = type == kFloat64 ? 53 : type == kFloat32 ? 24 : type == kFloat16 ? 11 : 8;
  const DType wide = type == kFloat64 ? kFloat64 : kFloat32;
  const Expr top = MakeBinary(kShiftRight, bits, Bits(64 - digits));
  return MakeCast(wide, MakeCast(wide == kFloat64 ? kInt64 : kInt32, top)) *
         MakeFloat(wide, std::ldexp(1.0, -digits));
}

Expr NormalOf(const Expr& u, const Expr& v) {
  const Expr radius =
      MakeMath(MathFn::kSqrt, {MakeMath(MathFn::kLog, {MakeFloat(u.type(), 1) - u}) * -2});
  return radius * MakeMath(MathFn::kCos, {v * MakeFloat(v.type(), 2 * std::numbers::pi)});
}

Expr PowerOf(const Expr& base, const Expr& exponent, int bits) {
  const Expr one = Constant(base.type(), 1);
  std::vector<Var> squares;
  Expr power = one;
  for (int bit = 0; bit < bits; ++bit) {
    const Expr mask = MakeInt(exponent.type(), static_cast<int64_t>(uint64_t{1} << bit));
    const Expr is_set = Ne(MakeBinary(kBitAnd, exponent, mask), Constant(exponent.type(), 0));
    power =
        power *
        Select(is_set, squares.emplace_back(MakeVar("square", base.type(), VarRole::kValue)), one);
  }
  for (size_t i = squares.size(); i-- > 0;) {
    power = MakeLet(squares[i], i == 0 ? base : squares[i - 1] * squares[i - 1], power);
  }
  if (!exponent.type().is_signed()) return power;
  const Expr is_unit =
      Or(Eq(base, one), base.type().is_signed() ? Eq(base, Constant(base.type(), -1)) : False());
  return Select(Or(Le(Constant(exponent.type(), 0), exponent), is_unit), power,
                Constant(base.type(), 0));
}

}  // namespace tensorc
