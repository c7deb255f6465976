#include "compiler/autoschedule/nominal.h"

#include <algorithm>
#include <cmath>
#include "compiler/arith/facts.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr double kLargest = static_cast<double>(int64_t{1} << 40);

// Whoever writes `hi - lo` or `n - 2000` expects something to be left.
double GuessSum(double a, double b, bool is_a_literal, bool is_b_literal) {
  const double larger = std::max(a, b);
  if (larger <= 0 || a + b >= larger / 2) return a + b;
  return (a > b ? is_a_literal : is_b_literal) ? larger / 2 : larger;
}

double Guess(const Expr& expr, double unknown = kNominalSize) {
  if (const auto literal = AsInt(expr)) return static_cast<double>(*literal);
  if (!expr.type().is_integer()) return unknown;
  const auto operand = [&](size_t i) { return Guess(expr[i], unknown); };
  if (expr.kind() == ExprKind::kCast) return operand(0);
  if (expr.kind() == ExprKind::kNeg) return -operand(0);
  if (expr.kind() == ExprKind::kSelect) return std::max(operand(1), operand(2));
  if (!IsBinary(expr.kind())) return unknown;
  const double a = operand(0);
  const double b = operand(1);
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
      return unknown;
  }
}

int64_t Clamped(double number, double least) {
  return static_cast<int64_t>(std::clamp(number, least, kLargest));
}

double CyclesWithin(const Stmt& stmt, Facts& facts) {
  const FactScope scope(facts);
  // What a vector or the threads are taken to gain, on any machine.
  constexpr double kGain = 4;
  double cycles = 0;
  // The bindings and the guard of a block mostly leave the loops.
  if (stmt.As<Block>() == nullptr) {
    ForEachOwnExpr(stmt, [&](const Expr& expr) { cycles += expr->size / 8.0; });
  }
  double trips = NominalTrips(stmt);
  if (const auto* loop = stmt.As<For>()) {
    // The rows of a triangle are half as long as the longest.
    if (const Interval range = facts.Bounds(loop->extent); range.is_bounded()) {
      trips = std::min(
          trips,
          std::max(static_cast<double>(range.max) / 2 + std::max<double>(range.min, 0) / 2, 1.0));
    }
    if (loop->kind == LoopKind::kVectorized || loop->kind == LoopKind::kParallel) {
      trips /= std::min(trips, kGain);
    }
    facts.AddLoop(loop->var, loop->min, loop->extent);
    cycles = 0;
  }
  ForEachChild(stmt, [&](const Stmt& child) { cycles += CyclesWithin(child, facts); });
  return trips * std::max(cycles, 0.125);
}

}  // namespace

int64_t NominalExtent(const Expr& extent) {
  const Expr simple = AsInt(extent) ? extent : Simplify(extent);
  return Clamped(Guess(simple), AsInt(simple) ? 1 : 2);
}

int64_t LeastExtent(const Expr& extent) { return Clamped(Guess(extent, 1), 1); }

double NominalTrips(const Stmt& stmt) {
  constexpr double kGuessedWhileTrips = 16;
  if (const auto* loop = stmt.As<For>()) return static_cast<double>(NominalExtent(loop->extent));
  return stmt.As<While>() != nullptr ? kGuessedWhileTrips : 1;
}

double CyclesAsWritten(const Stmt& stmt) {
  Facts facts;
  return CyclesWithin(stmt, facts);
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
