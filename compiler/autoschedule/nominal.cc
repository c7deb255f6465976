#include "compiler/autoschedule/nominal.h"

#include <algorithm>
#include <cmath>
#include "compiler/arith/facts.h"

namespace tensorc {
namespace {

constexpr double kLargest = static_cast<double>(int64_t{1} << 40);

// Whoever writes `hi - lo` or `n - 2000` expects something to be left.
double GuessSum(double a, double b, bool is_a_literal, bool is_b_literal) {
  const double larger = std::max(a, b);
  if (larger <= 0 || a + b >= larger / 2) return a + b;
  return (a > b ? is_a_literal : is_b_literal) ? larger / 2 : larger;
}

double Guess(const Expr& expr) {
  if (const auto literal = AsInt(expr)) return static_cast<double>(*literal);
  if (!expr.type().is_integer()) return kNominalSize;
  if (expr.kind() == ExprKind::kCast) return Guess(expr[0]);
  if (expr.kind() == ExprKind::kNeg) return -Guess(expr[0]);
  if (expr.kind() == ExprKind::kSelect) return std::max(Guess(expr[1]), Guess(expr[2]));
  if (!IsBinary(expr.kind())) return kNominalSize;
  const double a = Guess(expr[0]);
  const double b = Guess(expr[1]);
  switch (expr.kind()) {
    case ExprKind::kAdd:
    case ExprKind::kSub:
      return GuessSum(a, expr.kind() == ExprKind::kAdd ? b : -b, AsInt(expr[0]).has_value(),
                      AsInt(expr[1]).has_value());
    case ExprKind::kMul:
      return std::clamp(a * b, -kLargest, kLargest);
    case ExprKind::kFloorDiv:
    case ExprKind::kTruncDiv:
      return AsInt(expr[1]).value_or(0) != 0 ? a / b : a;
    case ExprKind::kFloorMod:
    case ExprKind::kTruncMod:
      return std::min(std::abs(a), std::abs(b) - 1);
    case ExprKind::kMin:
    case ExprKind::kBitAnd:
      return std::min(std::abs(a), std::abs(b));
    case ExprKind::kMax:
      return std::max(a, b);
    default:
      return kNominalSize;
  }
}

int64_t Clamped(double number, double least) {
  return static_cast<int64_t>(std::clamp(number, least, kLargest));
}

}  // namespace

int64_t NominalExtent(const Expr& extent) {
  const Expr simple = AsInt(extent) ? extent : Simplify(extent);
  return Clamped(Guess(simple), AsInt(simple) ? 1 : 2);
}

int64_t NominalStride(const Expr& stride) {
  const Expr simple = AsInt(stride) ? stride : Simplify(stride);
  const int64_t guess = Clamped(Guess(simple), -kLargest);
  return AsInt(simple) || std::abs(guess) > 1 ? guess : kNominalSize;
}

double NominalBytes(const Buffer& buffer) {
  double bytes = buffer->type.bytes();
  for (const Expr& extent : buffer->shape) bytes *= static_cast<double>(NominalExtent(extent));
  return bytes;
}

}  // namespace tensorc
