#include "compiler/interp/rounding.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tensorc::interp {
namespace {

constexpr double kAnything = std::numeric_limits<double>::infinity();

// The spacing of the type's numbers above 1.
double Epsilon(DType type) {
  if (type.bits == 16) return type == kFloat16 ? 0x1p-10 : 0x1p-7;
  return type.bits == 32 ? 0x1p-23 : 0x1p-52;
}

// What an underflow may lose, on a device that flushes float32's subnormals too.
double Underflow(DType type) {
  if (type == kFloat16) return 0x1p-24;
  return type.bits == 64 ? 0x1p-1074 : 0x1p-126;
}

double Ulps(double count, double value, DType type) {
  return count * (Epsilon(type) * std::abs(value) + Underflow(type));
}

// How many units in the last place the operation itself may differ by.
double OwnUlps(const ExprNode& node, double math_ulps) {
  // A product may go unrounded into a sum. An OpenCL device need not divide exactly.
  if (node.kind == ExprKind::kMul) return 1;
  if (node.kind == ExprKind::kDiv) return math_ulps > kCpuMathUlps ? 3 : 0;
  if (node.kind != ExprKind::kMath) return 0;
  switch (node.fn) {
    case MathFn::kAbs:
    case MathFn::kCeil:
    case MathFn::kCopysign:
    case MathFn::kFloor:
    case MathFn::kFmod:
    case MathFn::kNextafter:
    case MathFn::kRound:
    case MathFn::kRoundAway:
    case MathFn::kTrunc:
      return 0;
    default:
      return node.type.bits == 16 ? 1 : math_ulps + 1;
  }
}

Rounding OfSum(const ExprNode& node, const Scalar* operands, const Rounding* roundings,
               double sum) {
  const auto magnitude = [&](int i) {
    if (roundings[i].additions > 0) return roundings[i].magnitude;
    return std::isfinite(operands[i].f) ? std::abs(operands[i].f) : 0;
  };
  const bool has_order = roundings[0].Bound(node.type) + roundings[1].Bound(node.type) > 0;
  if (has_order && magnitude(0) + magnitude(1) > LargestFinite(node.type)) return {kAnything};
  const double sign = node.kind == ExprKind::kAdd ? 1 : -1;
  const double lost = std::isfinite(sum) ? operands[0].f + sign * operands[1].f - sum : 0;
  return {.inherited = roundings[0].inherited + roundings[1].inherited,
          .additions = roundings[0].additions + roundings[1].additions + 1,
          .magnitude = magnitude(0) + magnitude(1),
          .drift = roundings[0].drift + sign * roundings[1].drift + lost};
}

// How far the result moves when operand `index` moves by `bound` either way.
double Sensitivity(const ExprNode& node, const Scalar* operands, size_t index, double bound,
                   double result) {
  if (node.kind == ExprKind::kMul && std::isfinite(result)) {
    return bound * std::abs(operands[1 - index].f);
  }
  if (node.kind == ExprKind::kDiv && index == 1 && bound >= std::abs(operands[1].f)) {
    return kAnything;
  }
  double furthest = 0;
  for (const double step : {-bound, bound}) {
    Scalar moved[3];
    std::copy_n(operands, node.operands.size(), moved);
    moved[index].f += step;
    const double other = Apply(node, moved).f;
    if (std::isnan(result) && !std::isnan(other)) return kAnything;
    const double distance = std::abs(other - result);
    // A step may leave the function's domain, as below zero for a square root.
    if (!std::isnan(distance)) furthest = std::max(furthest, distance);
  }
  return furthest;
}

// Whether fusing this product, or regrouping a chain of them, could overflow or underflow
// elsewhere.
bool IsFragileProduct(const ExprNode& node, const Scalar* operands, const Rounding* roundings,
                      double product) {
  if (node.kind != ExprKind::kMul) return false;
  const double a = std::abs(operands[0].f);
  const double b = std::abs(operands[1].f);
  if (std::isinf(product) && std::isfinite(a) && std::isfinite(b)) return true;
  const double limit = node.type == kFloat64 ? 0x1p900 : 0x1p100;
  const auto is_extreme = [&](double x) { return std::isfinite(x) && x > limit; };
  return (is_extreme(a) || is_extreme(b)) && roundings[0].inherited + roundings[1].inherited > 0;
}

}  // namespace

double Rounding::Bound(DType type) const {
  return inherited + 2 * std::sqrt(additions) * Epsilon(type) * magnitude + 2 * std::abs(drift);
}

Rounding RoundingOf(const ExprNode& node, const Scalar* operands, const Rounding* roundings,
                    Scalar result, double math_ulps) {
  const DType from = node.operands[0].type();
  if (!from.is_float()) return {};
  const auto is_anything = [](const Rounding& r) { return !std::isfinite(r.inherited); };
  if (std::any_of(roundings, roundings + node.operands.size(), is_anything) ||
      IsFragileProduct(node, operands, roundings, result.f)) {
    return {kAnything};
  }
  if (node.kind == ExprKind::kAdd || node.kind == ExprKind::kSub) {
    return OfSum(node, operands, roundings, result.f);
  }
  const bool picks = node.kind == ExprKind::kMin || node.kind == ExprKind::kMax;
  double inherited = 0;
  for (size_t i = 0; i < node.operands.size(); ++i) {
    const double bound = roundings[i].Bound(from);
    if (bound == 0) continue;
    const double moved = Sensitivity(node, operands, i, bound, result.f);
    inherited = picks ? std::max(inherited, moved) : inherited + moved;
  }
  if (!std::isfinite(result.f)) return {inherited};
  // Without float64, the larger operand and the logarithm that is added to it may cancel.
  if (node.kind == ExprKind::kMath && node.fn == MathFn::kLogAddExp &&
      (math_ulps > kCpuMathUlps || node.type == kFloat64)) {
    inherited += Ulps(math_ulps, 1, node.type);
  }
  if (node.kind == ExprKind::kMath && node.fn == MathFn::kFma) {
    inherited += Ulps(1, operands[0].f * operands[1].f, node.type);
  }
  return {.inherited = inherited + Ulps(OwnUlps(node, math_ulps), result.f, node.type)};
}

}  // namespace tensorc::interp
