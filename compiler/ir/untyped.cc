#include "compiler/ir/untyped.h"

#include <algorithm>

#include "compiler/base/error.h"
#include "compiler/ir/scalar.h"

namespace tensorc {
namespace {

using absl::int128;

// Bare integers stay below this, so that their sums cannot overflow.
constexpr double kLargestBareInteger = 0x1p125;

Expr MakeBare(DType type, Scalar value, const ValueRange& range, SourcePos pos) {
  ExprNode node;
  node.kind = type.is_float() ? ExprKind::kFloat : ExprKind::kInt;
  node.type = type;
  node.int_value = value.i;
  node.float_value = value.f;  // Not yet rounded to the type.
  node.pos = pos;
  node.written = std::make_shared<const AsWritten>(AsWritten{
      .range = range, .leaves = type == kInt32 ? Leaves::kInt32Literals : Leaves::kInt64});
  return MakeExpr(std::move(node));
}

Expr BareInteger(int128 value, SourcePos pos) {
  const ValueRange range{value, value};
  for (const DType type : {kInt32, kInt64, kUInt64}) {
    if (!RangeOf(type).Contains(range)) continue;
    return MakeBare(type, {.i = static_cast<int64_t>(absl::Int128Low64(value))}, range, pos);
  }
  return MakeBare(kFloat32, {.f = static_cast<double>(value)}, range, pos);
}

absl::Status TooLarge() {
  return Error(kProgramError, "the integer is too large: the limit on a constant is 2**125");
}

bool IsBareInteger(const Expr& expr) {
  return IsBare(expr) && (expr.type().is_integer() || IsHugeInteger(expr));
}

double NumberOf(const Expr& bare) {
  return bare.type().is_float() ? bare->float_value : static_cast<double>(RangeOf(bare).lowest);
}

int128 FloorQuotient(int128 a, int128 b) {
  return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

absl::StatusOr<int128> Product(int128 a, int128 b) {
  if (std::abs(static_cast<double>(a) * static_cast<double>(b)) > kLargestBareInteger) {
    return TooLarge();
  }
  return a * b;
}

absl::StatusOr<int128> Power(int128 base, int128 exponent) {
  int128 power = 1;
  while (exponent > 0) {
    if (exponent % 2 == 1) {
      TC_ASSIGN_OR_RETURN(power, Product(power, base));
    }
    exponent /= 2;
    if (exponent > 0) {
      TC_ASSIGN_OR_RETURN(base, Product(base, base));
    }
  }
  return power;
}

absl::StatusOr<int128> OnIntegers(ExprKind kind, int128 a, int128 b) {
  if ((kind == ExprKind::kShiftLeft || kind == ExprKind::kShiftRight) && b < 0) {
    return Error(kProgramError, "the count of a shift is negative");
  }
  // clang-format off
  switch (kind) {
    case ExprKind::kNeg: return -a;
    case ExprKind::kBitNot: return ~a;
    case ExprKind::kAdd: return a + b;
    case ExprKind::kSub: return a - b;
    case ExprKind::kMul: return Product(a, b);
    case ExprKind::kFloorDiv: return FloorQuotient(a, b);
    case ExprKind::kFloorMod: return b == 0 ? 0 : a - FloorQuotient(a, b) * b;
    case ExprKind::kTruncDiv: return b == 0 ? 0 : a / b;
    case ExprKind::kTruncMod: return b == 0 ? 0 : a % b;
    case ExprKind::kMin: return std::min(a, b);
    case ExprKind::kMax: return std::max(a, b);
    case ExprKind::kBitAnd: return a & b;
    case ExprKind::kBitOr: return a | b;
    case ExprKind::kBitXor: return a ^ b;
    case ExprKind::kShiftRight: return a >> static_cast<int>(std::min<int128>(b, 127));
    default: return Product(a, int128(1) << static_cast<int>(std::min<int128>(b, 126)));
  }
  // clang-format on
}

// Python's `//` and `%`.
double FloorOfFloats(ExprKind kind, double a, double b) {
  const double rest = std::fmod(a, b);
  const bool overshot = rest != 0 && (rest < 0) != (b < 0);
  if (kind == ExprKind::kFloorMod) return overshot ? rest + b : std::copysign(rest, b);
  if (b == 0) return a / b;
  const double whole = std::nearbyint((a - rest) / b);
  return overshot ? whole - 1 : std::copysign(whole, a / b);
}

// `node` is of float64 literals.
Expr Evaluated(const Expr& node, SourcePos pos) {
  Scalar values[3];
  for (size_t i = 0; i < node->operands.size(); ++i) values[i].f = node[i]->float_value;
  const Scalar result = Apply(*node.get(), values);
  return node.type().is_bool() ? MakeInt(kBool, result.i, pos) : BareFloat(result.f, pos);
}

Expr InFloat64(const Expr& bare) { return MakeFloat(kFloat64, NumberOf(bare)); }

ValueRange Corners(const ValueRange& a, const ValueRange& b, int128 (*apply)(int128, int128)) {
  const auto [lowest, highest] =
      std::minmax({apply(a.lowest, b.lowest), apply(a.lowest, b.highest),
                   apply(a.highest, b.lowest), apply(a.highest, b.highest)});
  return {lowest, highest};
}

ValueRange UnclampedRange(ExprKind kind, const ValueRange& a, const ValueRange& b) {
  const auto times = [](int128 x, int128 y) { return x * y; };
  const ValueRange zero;
  const ValueRange negated{-a.highest, -a.lowest};
  switch (kind) {
    case ExprKind::kNeg:
      return negated;
    case ExprKind::kBitNot:
      return {~a.highest, ~a.lowest};
    case ExprKind::kAdd:
      return {a.lowest + b.lowest, a.highest + b.highest};
    case ExprKind::kSub:
      return {a.lowest - b.highest, a.highest - b.lowest};
    case ExprKind::kMul:
      return Corners(a, b, times);
    case ExprKind::kFloorDiv:
      if (b.lowest > 0) return Corners(a, b, FloorQuotient);
      [[fallthrough]];
    case ExprKind::kTruncDiv:
      return Hull(a, b.lowest >= 0 ? zero : negated);
    case ExprKind::kFloorMod:
      return Hull({b.lowest + 1, b.highest - 1}, zero);
    case ExprKind::kTruncMod:
    case ExprKind::kShiftRight:
      return Hull(a, zero);
    case ExprKind::kMin:
      return {std::min(a.lowest, b.lowest), std::min(a.highest, b.highest)};
    case ExprKind::kMax:
      return {std::max(a.lowest, b.lowest), std::max(a.highest, b.highest)};
    case ExprKind::kShiftLeft: {
      const int most = static_cast<int>(std::clamp<int128>(b.highest, 0, 63));
      return Corners(a, {0, int128(1) << most}, times);
    }
    default:
      break;
  }
  if (kind == ExprKind::kBitAnd && b.lowest >= 0) return Hull(b, zero);
  if (kind == ExprKind::kBitAnd && a.lowest >= 0) return Hull(a, zero);
  const ValueRange both = Hull(a, b);
  int128 limit = 1;
  while (limit <= both.highest || -limit > both.lowest) limit *= 2;
  return {both.lowest < 0 ? -limit : 0, limit - 1};
}

}  // namespace

Expr With(const Expr& expr, AsWritten written) {
  ExprNode node = *expr.get();
  node.written = std::make_shared<const AsWritten>(std::move(written));
  return MakeExpr(std::move(node));
}

Expr WithWrittenType(const Expr& expr) {
  if (!IsUntyped(expr)) return expr;
  if (IsLiteral(expr)) {
    return expr.type().is_float() ? MakeFloat(expr.type(), expr->float_value, expr->pos)
                                  : MakeInt(expr.type(), expr->int_value, expr->pos);
  }
  // A copy of a variable would be another variable.
  if (expr.kind() == ExprKind::kVar) {
    return With(MakeCast(expr.type(), expr, expr->pos),
                {.is_untyped = false, .wide = expr.type().is_float() ? Expr() : expr});
  }
  return With(expr, {.is_untyped = false});
}

Expr BareInt(int64_t value, SourcePos pos) { return BareInteger(value, pos); }
Expr BareUnsigned(uint64_t value, SourcePos pos) { return BareInteger(value, pos); }
Expr BareFloat(double value, SourcePos pos) { return MakeBare(kFloat32, {.f = value}, {}, pos); }

bool IsBare(const Expr& expr) { return IsLiteral(expr) && expr->written != nullptr; }

bool IsHugeInteger(const Expr& expr) {
  return IsBare(expr) && expr.type().is_float() && expr->written->range.lowest != 0;
}

bool IsUntyped(const Expr& expr) {
  if (expr->written != nullptr) return expr->written->is_untyped;
  return expr.kind() == ExprKind::kVar && expr->role != VarRole::kValue &&
         (expr.type() == kInt32 || expr.type() == kInt64);
}

bool IsUntypedInteger(const Expr& expr) { return expr.type().is_signed() && IsUntyped(expr); }

ValueRange RangeOf(DType type) {
  if (type.is_bool()) return {0, 1};
  const int128 count = int128(1) << type.bits;
  return type.is_signed() ? ValueRange{-count / 2, count / 2 - 1} : ValueRange{0, count - 1};
}

ValueRange RangeOf(const Expr& integer) {
  if (integer->written != nullptr && integer->written->is_untyped) return integer->written->range;
  if (integer.kind() == ExprKind::kInt) {
    const int128 value = integer.type() == kUInt64
                             ? int128(static_cast<uint64_t>(integer->int_value))
                             : int128(integer->int_value);
    return {value, value};
  }
  ValueRange range = RangeOf(integer.type());
  if (integer.kind() == ExprKind::kVar && integer->role == VarRole::kSize) range.lowest = 0;
  return range;
}

ValueRange Hull(const ValueRange& a, const ValueRange& b) {
  return {std::min(a.lowest, b.lowest), std::max(a.highest, b.highest)};
}

ValueRange RangeOf(ExprKind kind, const ValueRange& a, const ValueRange& b) {
  const ValueRange all = RangeOf(kInt64);
  const ValueRange range = UnclampedRange(kind, a, b);
  return {std::clamp(range.lowest, all.lowest, all.highest),
          std::clamp(range.highest, all.lowest, all.highest)};
}

Leaves LeavesOf(const Expr& integer) {
  if (integer->written != nullptr && integer->written->is_untyped) return integer->written->leaves;
  if (integer.type().bits == 64 || integer.type() == kUInt32) return Leaves::kInt64;
  return IsLiteral(integer) || integer.type().is_bool() ? Leaves::kInt32Literals
                                                        : Leaves::kInt32Sizes;
}

bool IsInt32ForUsualSizes(const Expr& untyped_integer) {
  return untyped_integer.type() == kInt32 || LeavesOf(untyped_integer) == Leaves::kInt32Sizes;
}

Var MakeCounter(std::string name, const ValueRange& range, const std::vector<Expr>& bounds,
                SourcePos pos) {
  // The sum with zero only clamps.
  AsWritten written{.range = RangeOf(ExprKind::kAdd, range)};
  for (const Expr& bound : bounds) written.leaves = std::max(written.leaves, LeavesOf(bound));
  const bool is_narrow = written.leaves != Leaves::kInt64 && RangeOf(kInt32).Contains(range);
  return With(MakeVar(std::move(name), is_narrow ? kInt32 : kInt64, VarRole::kIndex, pos), written);
}

Var MakeCounter(std::string name, const Expr& begin, const Expr& end, SourcePos pos) {
  const int128 first = RangeOf(begin).lowest;
  return MakeCounter(std::move(name), {first, std::max(first, RangeOf(end).highest - 1)},
                     {begin, end}, pos);
}

absl::StatusOr<Expr> FoldBare(ExprKind kind, const std::vector<Expr>& operands, SourcePos pos) {
  if (!std::all_of(operands.begin(), operands.end(), IsBare)) return Expr();
  const Expr& a = operands.front();
  const Expr& b = operands.back();
  if (IsBareInteger(a) && IsBareInteger(b)) {
    if (kind == ExprKind::kDiv || IsComparison(kind)) return Expr();
    TC_ASSIGN_OR_RETURN(const int128 value, OnIntegers(kind, RangeOf(a).lowest, RangeOf(b).lowest));
    if (std::abs(static_cast<double>(value)) > kLargestBareInteger) return TooLarge();
    return BareInteger(value, pos);
  }
  if (kind == ExprKind::kNeg) return BareFloat(-NumberOf(a), pos);
  if (kind == ExprKind::kFloorDiv || kind == ExprKind::kFloorMod) {
    return BareFloat(FloorOfFloats(kind, NumberOf(a), NumberOf(b)), pos);
  }
  if (kind == ExprKind::kTruncMod) return FoldBare(MathFn::kFmod, operands, pos);
  const bool takes_floats = (kind >= ExprKind::kAdd && kind <= ExprKind::kDiv) ||
                            kind == ExprKind::kMin || kind == ExprKind::kMax || IsComparison(kind);
  return takes_floats ? Evaluated(MakeBinary(kind, InFloat64(a), InFloat64(b)), pos) : Expr();
}

absl::StatusOr<Expr> FoldBare(MathFn fn, const std::vector<Expr>& operands, SourcePos pos) {
  if (!std::all_of(operands.begin(), operands.end(), IsBare)) return Expr();
  if (fn == MathFn::kPopcount || fn == MathFn::kClz) return Expr();
  if (std::all_of(operands.begin(), operands.end(), IsBareInteger)) {
    const int128 first = RangeOf(operands.front()).lowest;
    const int128 last = RangeOf(operands.back()).lowest;
    if (fn == MathFn::kAbs) return BareInteger(first < 0 ? -first : first, pos);
    if (fn == MathFn::kFmod) return FoldBare(ExprKind::kTruncMod, operands, pos);
    if (MathRounds(fn)) return operands[0];
    if (fn == MathFn::kPow && last >= 0) {
      TC_ASSIGN_OR_RETURN(const int128 power, Power(first, last));
      return BareInteger(power, pos);
    }
  }
  std::vector<Expr> numbers;
  for (const Expr& operand : operands) numbers.push_back(InFloat64(operand));
  return Evaluated(MakeMath(fn, std::move(numbers)), pos);
}

}  // namespace tensorc
