#include "tests/support/random_expr.h"

#include <cmath>
#include <iterator>

#include "absl/strings/str_cat.h"

namespace tensorc {

using enum ExprKind;

RandomExprs::RandomExprs(uint64_t seed) : random_(seed) {
  for (const DType type : kElementTypes) {
    for (const char* name : {"a_", "b_"}) {
      vars_.push_back(MakeVar(absl::StrCat(name, TypeName(type)), type, VarRole::kValue));
    }
  }
}

DType RandomExprs::DrawType() { return kElementTypes[Below(std::size(kElementTypes))]; }

Scalar RandomExprs::DrawValue(DType type) {
  if (type.is_bool()) return {.i = static_cast<int64_t>(Below(2))};
  if (Below(5) == 0) return FromBits(random_(), type);
  const int power = Pick({0, 1, 3, 5, 6, 7, 8, 11, 15, 16, 23, 24, 31, 32, 53, 63});
  const int nudge = Pick({-1, 0, 0, 1});
  if (type.is_integer()) {
    const uint64_t near = (uint64_t{1} << power) + nudge;
    return FromBits(Pick<uint64_t>({near, 0 - near, Below(9) - 4}), type);
  }
  // Halfway between two values of each 16-bit type, and then one step off.
  const double tie = Pick({1 + 0x1p-11, 1 + 0x3p-11, 1 + 0x1p-8, 65520.0, 0x3p-25, 0x1p-25});
  const double plain = Pick<double>({0, 0.5, 1.5, 2.5, INFINITY, NAN, LargestFinite(type)});
  const double value = RoundToType(Pick({plain, plain, tie, std::ldexp(1, power)}), type);
  const uint64_t bits = ToBits({.f = Pick({value, -value})}, type);
  return FromBits(bits + nudge, type);
}

Expr RandomExprs::DrawVar(DType type) {
  size_t first = 0;
  while (vars_[first].type() != type) ++first;
  return vars_[first + Below(2)];
}

Expr RandomExprs::DrawLeaf(DType type) {
  if (Below(4) != 0) return DrawVar(type);
  const Scalar value = DrawValue(type);
  return type.is_float() ? MakeFloat(type, value.f) : MakeInt(type, value.i);
}

Expr RandomExprs::DrawBinary(ExprKind kind, DType type, int depth) {
  const Expr a = Draw(type, depth - 1);
  return MakeBinary(kind, a, Draw(type, static_cast<int>(Below(depth))));
}

Expr RandomExprs::DrawBool(int depth) {
  switch (Below(5)) {
    case 0:
      return MakeUnary(kNot, Draw(kBool, depth - 1));
    case 1:
      return DrawBinary(Pick({kAnd, kOr}), kBool, depth);
    case 2: {
      const MathFn fn = Pick({MathFn::kIsNan, MathFn::kIsInf, MathFn::kIsFinite});
      return MakeMath(fn, {Draw(Pick({kFloat16, kBFloat16, kFloat32, kFloat64}), depth - 1)});
    }
    default: {
      const ExprKind kind = Pick({kEq, kNe, kLt, kLe});
      return DrawBinary(kind, DrawType(), depth);
    }
  }
}

Expr RandomExprs::DrawInteger(DType type, int depth) {
  switch (Below(10)) {
    case 0: {
      const ExprKind kind = Pick({kNeg, kBitNot});
      return MakeUnary(kind, Draw(type, depth - 1));
    }
    case 1: {
      const MathFn fn = Pick({MathFn::kAbs, MathFn::kPopcount, MathFn::kClz});
      return MakeMath(fn, {Draw(type, depth - 1)});
    }
    case 2:
      return MakeReinterpret(type, DrawVar({Pick({TypeKind::kInt, TypeKind::kUInt}), type.bits}));
    default:
      return DrawBinary(Pick({kAdd, kSub, kMul, kFloorDiv, kFloorMod, kTruncDiv, kTruncMod, kMin,
                              kMax, kBitAnd, kBitOr, kBitXor, kShiftLeft, kShiftRight}),
                        type, depth);
  }
}

Expr RandomExprs::DrawFloat(DType type, int depth) {
  switch (Below(9)) {
    case 0:
      return MakeUnary(kNeg, Draw(type, depth - 1));
    case 1:
    case 2: {
      const MathFn fn = Pick({MathFn::kAbs, MathFn::kCeil, MathFn::kFloor, MathFn::kRound,
                              MathFn::kRoundAway, MathFn::kTrunc, MathFn::kSqrt});
      return MakeMath(fn, {Draw(type, depth - 1)});
    }
    case 3:
      return MakeReinterpret(type, DrawVar({TypeKind::kInt, type.bits}));
    case 4: {
      const Expr dividend = Draw(type, depth - 1);
      return MakeBinary(kDiv, dividend, DrawVar(type));
    }
    case 5:
      if (sums_above_ == 0) return DrawBinary(kMul, type, depth);
      [[fallthrough]];
    default: {
      const ExprKind kind = Pick({kAdd, kSub, kMin, kMax});
      ++sums_above_;
      const Expr result = DrawBinary(kind, type, depth);
      --sums_above_;
      // Either zero may come from two zeros, and adding zero makes both positive.
      return kind == kMin || kind == kMax ? MakeBinary(kAdd, result, MakeFloat(type, 0)) : result;
    }
  }
}

Expr RandomExprs::Draw(DType type, int depth) {
  if (depth <= 0) return DrawLeaf(type);
  switch (Below(10)) {
    case 0: {
      const Expr condition = Draw(kBool, depth - 1);
      const Expr a = Draw(type, depth - 1);
      return MakeSelect(condition, a, DrawLeaf(type));
    }
    case 1:
    case 2:
    case 3:
      return MakeCast(type, Draw(DrawType(), depth - 1));
    default:
      if (type.is_bool()) return DrawBool(depth);
      return type.is_float() ? DrawFloat(type, depth) : DrawInteger(type, depth);
  }
}

bool IsSameValue(Scalar a, Scalar b, DType type) {
  return (std::isnan(a.f) && std::isnan(b.f)) || ToBits(a, type) == ToBits(b, type);
}

}  // namespace tensorc
