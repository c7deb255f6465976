// The members of Knowledge that work by intervals.

#include <algorithm>
#include <bit>
#include <cmath>

#include "compiler/arith/knowledge.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// What a size or an index with no known bound is taken to reach, when we ask whether a program's
// literals could make it overflow.
constexpr double kNominalSize = 0x1p31;
constexpr double kExactLimit = 0x1.fp62;
constexpr Interval kWorkers = {0, 1 << 20};

bool IsSumOrProduct(ExprKind kind) {
  return kind == ExprKind::kAdd || kind == ExprKind::kSub || kind == ExprKind::kMul ||
         kind == ExprKind::kNeg;
}

bool Fits(Interval bounds, DType type) {
  if (!bounds.is_bounded()) return false;
  return IntervalOf(type).Contains(bounds) && (type.is_signed() || bounds.min >= 0);
}

// The bounds of a mathematical result once it is stored in `type`.
Interval Wrapped(Interval bounds, DType type) {
  return Fits(bounds, type) ? bounds : IntervalOf(type);
}

Interval BitwiseBounds(ExprKind kind, Interval a, Interval b) {
  if (kind == ExprKind::kBitAnd) {
    if (a.min < 0 && b.min < 0) return {};
    return {0, std::min(a.min < 0 ? b.max : a.max, b.min < 0 ? a.max : b.max)};
  }
  if (a.min < 0 || b.min < 0) return {};
  const int width = std::bit_width(static_cast<uint64_t>(std::max(a.max, b.max)));
  return {0, width >= 63 ? Interval::kNoMax : (int64_t{1} << width) - 1};
}

Interval BinaryBounds(ExprKind kind, DType type, Interval a, Interval b) {
  const bool is_shift = kind == ExprKind::kShiftLeft || kind == ExprKind::kShiftRight;
  if (is_shift) {
    if (b.min < 0 || b.max < b.min || b.max >= std::min<int>(type.bits, 63)) return {};
    b = {int64_t{1} << b.min, int64_t{1} << b.max};
  }
  switch (kind) {
    case ExprKind::kAdd:
      return Wrapped(a + b, type);
    case ExprKind::kSub:
      return Wrapped(a + -b, type);
    case ExprKind::kMul:
    case ExprKind::kShiftLeft:
      return Wrapped(a * b, type);
    case ExprKind::kFloorDiv:
    case ExprKind::kShiftRight:
      return b.min >= 0 ? FloorDiv(a, b) : Wrapped(FloorDiv(a, b), type);
    case ExprKind::kFloorMod:
      return FloorMod(a, b);
    case ExprKind::kTruncDiv:
      return a.min >= 0 && b.min >= 0 ? FloorDiv(a, b) : Wrapped(Hull(a, -a), type);
    case ExprKind::kTruncMod: {
      const Interval size = FloorMod(Hull(a, -a), Hull(b, -b));
      return Intersect(Hull(a, {0, 0}), size);
    }
    case ExprKind::kMin:
      return {std::min(a.min, b.min), std::min(a.max, b.max)};
    case ExprKind::kMax:
      return {std::max(a.min, b.min), std::max(a.max, b.max)};
    case ExprKind::kBitAnd:
    case ExprKind::kBitOr:
    case ExprKind::kBitXor:
      return BitwiseBounds(kind, a, b);
    default:
      return {};
  }
}

// Of a float that is cast to an integer, as far as literals clamp it. NaN gives 0, and a cast
// saturates, so the bounds always hold 0.
Interval TruncatedBounds(const Expr& real) {
  constexpr double kLargest = 0x1p62;
  if (real.kind() == ExprKind::kBroadcast) return TruncatedBounds(real[0]);
  if (real.kind() == ExprKind::kFloat && std::abs(real->float_value) < kLargest) {
    return {static_cast<int64_t>(std::floor(std::min(real->float_value, 0.0))),
            static_cast<int64_t>(std::ceil(std::max(real->float_value, 0.0)))};
  }
  if (real.kind() == ExprKind::kMath && MathRounds(real->fn)) return TruncatedBounds(real[0]);
  if (real.kind() == ExprKind::kMath && real->fn == MathFn::kAbs) return {.min = 0};
  if (real.kind() != ExprKind::kMin && real.kind() != ExprKind::kMax) return {};
  const Interval a = TruncatedBounds(real[0]);
  const Interval b = TruncatedBounds(real[1]);
  if (real.kind() == ExprKind::kMin) return {std::min(a.min, b.min), std::min(a.max, b.max)};
  return {std::max(a.min, b.min), std::max(a.max, b.max)};
}

}  // namespace

Interval Knowledge::Bounds(const Expr& expr) const {
  if (expr.type() != kIndex || !IsSumOrProduct(expr.kind())) return AtomBounds(expr);
  const LinearForm form = Linearize(expr);
  return IsExact(form) ? Bounds(form) : Interval{};
}

Interval Knowledge::SumBounds(const LinearForm& form) const {
  if (form.overflowed) return {};
  Interval sum{form.constant, form.constant};
  for (const Term& term : form.terms) {
    sum = sum + AtomBounds(term.atom) * Interval{term.coefficient, term.coefficient};
  }
  return sum;
}

Interval Knowledge::Bounds(const LinearForm& form) const {
  Interval bounds = SumBounds(form);
  if (form.terms.size() < 2 || form.overflowed) return bounds;
  // A guard such as i * 8 + j < 100 bounds every form that holds its terms in proportion.
  for (const Term& term : form.terms) {
    const Entry* entry = Find(term.atom);
    if (entry == nullptr) continue;
    for (const auto& [fact, leads] : entry->inequalities) {
      if (!leads || fact.terms.size() > form.terms.size()) continue;
      const int64_t own = fact.CoefficientOf(term.atom);
      if (own == 0 || term.coefficient % own != 0) continue;
      const int64_t scale = term.coefficient / own;
      const LinearForm rest = form - fact * scale;
      if (rest.terms.size() + fact.terms.size() != form.terms.size()) continue;
      const Interval sum = SumBounds(rest);
      bounds = Intersect(bounds, scale > 0 ? Interval{.min = sum.min} : Interval{.max = sum.max});
    }
  }
  return bounds;
}

Interval Knowledge::AtomBounds(const Expr& atom) const {
  const DType type = atom.type().element();
  if (!type.is_integer() && !type.is_bool()) return {};
  Interval bounds = IntervalOf(type);
  if (atom->size > kMaxAnalysedSize) return bounds;
  if (atom->operands.empty()) {
    bounds = Intersect(bounds, OperationBounds(atom));
  } else {
    auto cached = bounds_cache_.find(atom);
    if (cached == bounds_cache_.end()) {
      const Interval computed = OperationBounds(atom);
      cached = bounds_cache_.emplace(atom, computed).first;
    }
    bounds = Intersect(bounds, cached->second);
  }
  if (const Entry* entry = Find(atom)) bounds = Intersect(bounds, entry->bounds);
  // An interval cannot hold the upper half of uint64.
  return type == kUInt64 ? Wrapped(bounds, type) : bounds;
}

Interval Knowledge::OperationBounds(const Expr& expr) const {
  const DType type = expr.type().element();
  switch (expr.kind()) {
    case ExprKind::kInt:
      return {expr->int_value, expr->int_value};
    case ExprKind::kVar:
      return expr->role == VarRole::kSize ? Interval{.min = 0} : Interval{};
    case ExprKind::kCast:
      if (type.is_integer() && expr[0].type().is_float()) return TruncatedBounds(expr[0]);
      return type.is_bool() ? Interval{} : Wrapped(Bounds(expr[0]), type);
    case ExprKind::kNeg:
      return Wrapped(-Bounds(expr[0]), type);
    case ExprKind::kSelect:
      return Hull(Bounds(expr[1]), Bounds(expr[2]));
    case ExprKind::kBroadcast:
    case ExprKind::kCheckedIndex:
      return Bounds(expr[0]);
    case ExprKind::kRamp:
      if (type != kIndex) return {};
      return Hull(Bounds(expr[0]), Bounds(expr[0] + expr[1] * (expr.type().lanes - 1)));
    case ExprKind::kWorkerIndex:
      return kWorkers;
    case ExprKind::kWorkerCount:
      return {1, kWorkers.max};
    default:
      break;
  }
  if (!IsBinary(expr.kind()) || type.is_bool()) return {};
  if (expr.kind() == ExprKind::kMul && expr.type() == kIndex) {
    // A product in a form, where it stands for the mathematical one.
    return AtomBounds(expr[0]) * AtomBounds(expr[1]);
  }
  return BinaryBounds(expr.kind(), type, Bounds(expr[0]), Bounds(expr[1]));
}

double Knowledge::Magnitude(const Expr& atom) const {
  const Interval bounds = AtomBounds(atom);
  if (bounds.is_bounded()) {
    return std::max(std::abs(static_cast<double>(bounds.min)),
                    std::abs(static_cast<double>(bounds.max)));
  }
  if (atom->is_index) {
    // An unbounded side says nothing, but a large literal in or around the atom does.
    double magnitude = kNominalSize;
    if (bounds.has_min())
      magnitude = std::max(magnitude, std::abs(static_cast<double>(bounds.min)));
    if (bounds.has_max())
      magnitude = std::max(magnitude, std::abs(static_cast<double>(bounds.max)));
    return magnitude;
  }
  return atom.kind() == ExprKind::kMul ? Magnitude(atom[0]) * Magnitude(atom[1]) : kExactLimit;
}

bool Knowledge::IsExact(const LinearForm& form) const {
  if (form.is_constant()) return !form.overflowed;
  if (form.overflowed) return false;
  if (const Expr atom = form.AsAtom(); atom && atom.kind() != ExprKind::kMul) return true;
  double magnitude = std::abs(static_cast<double>(form.constant));
  for (const Term& term : form.terms) {
    magnitude += std::abs(static_cast<double>(term.coefficient)) * Magnitude(term.atom);
  }
  return magnitude < kExactLimit;
}

// The operation done on the exact values of the operands, if its result fits the narrow type.
std::optional<LinearForm> Knowledge::Widened(const Expr& expr) const {
  constexpr int32_t kMaxWidenedSize = 32;
  const ExprKind kind = expr.kind();
  if (kind == ExprKind::kInt) return FormOf(expr->int_value);
  if (expr->size > kMaxWidenedSize || expr.type().is_bool()) return std::nullopt;
  LinearForm wide;
  if (kind == ExprKind::kCast && HasExactValue(expr[0].type())) {
    wide = ValueOf(expr[0]);
  } else if (kind == ExprKind::kAdd || kind == ExprKind::kSub || kind == ExprKind::kMul ||
             kind == ExprKind::kFloorDiv || kind == ExprKind::kFloorMod || kind == ExprKind::kMin ||
             kind == ExprKind::kMax) {
    wide = Linearize(MakeBinary(kind, ValueOf(expr[0]).ToExpr(), ValueOf(expr[1]).ToExpr()));
  } else {
    return std::nullopt;
  }
  if (!Fits(Bounds(wide), expr.type())) return std::nullopt;
  return wide;
}

LinearForm Knowledge::ValueOf(const Expr& expr) const {
  if (expr.type() != kIndex) {
    const std::optional<LinearForm> wide = Widened(expr);
    return wide ? *wide : FormOfAtom(MakeCast(kIndex, expr));
  }
  LinearForm form = Linearize(expr);
  // The extra node hides a sum that may wrap from every rule.
  return IsExact(form) ? form : FormOfAtom(MakeReinterpret(kIndex, expr));
}

}  // namespace tensorc
