#include "compiler/ir/promotion.h"

#include <algorithm>

#include "compiler/base/error.h"
#include "compiler/ir/scalar.h"
#include "compiler/ir/untyped.h"

namespace tensorc {
namespace {

// Expressions as written share their parts, so a walk over a larger one could take for ever.
constexpr int kLargestWalked = 256;

bool IsRingOperation(ExprKind kind) { return kind >= ExprKind::kAdd && kind <= ExprKind::kMul; }
bool IsBitwise(ExprKind kind) { return kind >= ExprKind::kBitAnd && kind <= ExprKind::kShiftRight; }

// Whether `integer` takes the unsigned type of its partner, and does not push it to a wider one.
bool Adapts(ExprKind kind, const Expr& integer, DType partner) {
  if (!partner.is_unsigned() || !integer.type().is_signed()) return false;
  if (partner == kUInt64 && IsBitwise(kind)) return true;
  if (!IsUntyped(integer) || partner.bits < 32) return false;
  if (partner == kUInt64) return RangeOf(integer).lowest >= 0 || IsRingOperation(kind);
  return LeavesOf(integer) != Leaves::kInt64 &&
         (kind == ExprKind::kBitAnd || RangeOf(partner).Contains(RangeOf(integer)));
}

// A 64-bit sum or choice of 32-bit values, computed in `type` instead, which gives the same low
// bits and leaves an update such as `S[0] += i * n` in plain sight. Null if it is anything else.
Expr Narrowed(DType type, const Expr& value) {
  if (IsUntyped(value)) return LeavesOf(value) == Leaves::kInt64 ? Expr() : Converted(type, value);
  if (value.kind() == ExprKind::kInt) return Converted(type, value);
  if (value.kind() == ExprKind::kCast) {
    return value[0].type().is_integer() && value[0].type().bits <= 32 ? Converted(type, value[0])
                                                                      : Expr();
  }
  const bool selects = value.kind() == ExprKind::kSelect;
  if (!selects && !IsRingOperation(value.kind())) return {};
  const Expr a = Narrowed(type, value[selects ? 1 : 0]);
  const Expr b = Narrowed(type, value[selects ? 2 : 1]);
  if (!a || !b) return {};
  return selects ? MakeSelect(value[0], a, b, value->pos)
                 : MakeBinary(value.kind(), a, b, value->pos);
}

bool HasWideData(const Expr& value) {
  if (IsUntyped(value)) return value->written != nullptr && value->written->has_wide_data;
  return value.type().is_integer() && value.type().bits == 64 && value->reads_memory;
}

// Whether only bare literals make `value` wider than `type`, as in `byte + 1`.
bool IsWiderByLiterals(const Expr& value, DType type) {
  if (IsLiteral(value)) {
    return type.is_float() || (!value.type().is_float() && RangeOf(type).Contains(RangeOf(value)));
  }
  if (PromotedType(type, value.type()) == type) return true;
  if (value->size > kLargestWalked || value->buffer || value->operands.empty()) return false;
  return std::all_of(value->operands.begin(), value->operands.end(),
                     [&](const Expr& operand) { return IsWiderByLiterals(operand, type); });
}

Expr AnyValueOf(DType type) { return MakeVar("held", type, VarRole::kValue); }

}  // namespace

DType PromotedType(DType a, DType b) {
  if (a == b || b.is_bool()) return a;
  if (a.is_bool()) return b;
  if (a.is_float() != b.is_float()) return a.is_float() ? a : b;
  if (a.is_unsigned() != b.is_unsigned()) {
    if (a.is_unsigned()) std::swap(a, b);
    if (a.bits > b.bits) return a;
    return b.bits == 64 ? kFloat64 : DType{TypeKind::kInt, static_cast<uint8_t>(b.bits * 2)};
  }
  if (a.bits != b.bits) return a.bits > b.bits ? a : b;
  return kFloat32;  // Neither 16-bit float holds the other.
}

DType CommonType(ExprKind kind, const Expr& a, const Expr& b) {
  if (Adapts(kind, a, b.type())) return b.type();
  return Adapts(kind, b, a.type()) ? a.type() : PromotedType(a.type(), b.type());
}

Expr Converted(DType type, const Expr& value) {
  if (value.type() == type) return value;
  if (value.kind() == ExprKind::kInt || (value.kind() == ExprKind::kFloat && type.is_float())) {
    const Scalar number = Convert(Scalar{value->int_value, value->float_value}, value.type(), type);
    return type.is_float() ? MakeFloat(type, number.f, value->pos)
                           : MakeInt(type, number.i, value->pos);
  }
  if (value.type().is_float() && IsUntyped(value)) {
    const bool needs_digits =
        type == kFloat64 || IsBare(value) || (type.bits == 64 && HasWideData(value));
    if (needs_digits && IsBare(value)) {
      return MakeInt(type, Convert(Scalar{.f = value->float_value}, kFloat64, type).i, value->pos);
    }
    if (needs_digits) return Converted(type, value->written->wide);
  }
  if (value.type() == kInt64 && type.is_integer() && type.bits == 32 && !IsUntyped(value) &&
      value->size <= kLargestWalked) {
    if (Expr narrow = Narrowed(type, value)) return narrow;
  }
  return MakeCast(type, value, value->pos);
}

absl::StatusOr<Expr> KeepingDigits(const std::vector<Expr>& operands, Operation operation) {
  TC_ASSIGN_OR_RETURN(const Expr result, operation(operands));
  const auto has_float_type = [](const Expr& e) { return e.type().is_float() && !IsUntyped(e); };
  if (result.type() != kFloat32 || IsLiteral(result) || result.kind() == ExprKind::kVar ||
      std::any_of(operands.begin(), operands.end(), has_float_type)) {
    return result;
  }
  std::vector<Expr> wide_operands;
  for (const Expr& operand : operands) wide_operands.push_back(Converted(kFloat64, operand));
  TC_ASSIGN_OR_RETURN(Expr wide, operation(wide_operands));
  return With(result, {.has_wide_data = std::any_of(operands.begin(), operands.end(), HasWideData),
                       .wide = std::move(wide)});
}

absl::StatusOr<Expr> Holding(const Expr& held, const Expr& value, bool may_grow_on) {
  if (IsUntypedInteger(held) && IsUntypedInteger(value)) {
    const ValueRange old = RangeOf(held);
    ValueRange range = Hull(old, RangeOf(value));
    if (old.Contains(range)) return held;
    if (may_grow_on && range.lowest < old.lowest) range.lowest = RangeOf(kInt64).lowest;
    if (may_grow_on && range.highest > old.highest) range.highest = RangeOf(kInt64).highest;
    return MakeCounter("held", range, {held, value});
  }
  const DType type = CommonType(ExprKind::kSelect, held, value);
  for (const Expr& one : {held, value}) {
    // Of float32, as any float type is good enough for a literal.
    constexpr ValueRange kExactInFloat{-(1 << 24), 1 << 24};
    if (!type.is_float() || !one.type().is_integer()) continue;
    if (one == value && held.type().is_float()) continue;
    if (IsUntyped(one) && kExactInFloat.Contains(RangeOf(one))) continue;
    return Error(kProgramError, "both ", TypeName(held.type()), " and ", TypeName(value.type()));
  }
  if (type == held.type()) {
    const bool learns_type = IsUntyped(held) && !IsUntyped(value) && !value.type().is_bool() &&
                             value.type().is_float() == type.is_float();
    return learns_type ? AnyValueOf(type) : held;
  }
  if (!IsUntyped(held) && held.type().bits < 32 && !held.type().is_bool() &&
      IsWiderByLiterals(value, held.type())) {
    return held;
  }
  return IsUntyped(held) && IsUntyped(value) && type == kFloat32 ? BareFloat(0) : AnyValueOf(type);
}

Expr LoadLike(const Expr& held, const Expr& load) {
  if (!IsUntyped(held)) return load;
  if (held.type().is_float()) return With(load, {.wide = MakeCast(kFloat64, load)});
  return With(load, {.range = RangeOf(held), .leaves = LeavesOf(held)});
}

}  // namespace tensorc
