#include "compiler/ir/ops.h"

#include <algorithm>
#include <utility>

namespace tensorc {
namespace {

bool AreIndexLiterals(const Expr& a, const Expr& b) {
  return a.kind() == ExprKind::kInt && b.kind() == ExprKind::kInt && a.type() == kIndex;
}

// Unsigned arithmetic wraps, as the language's does.
uint64_t Bits(const Expr& literal) { return static_cast<uint64_t>(literal->int_value); }
Expr IndexOfBits(uint64_t bits) { return Index(static_cast<int64_t>(bits)); }

Expr Truth(bool value) { return MakeInt(kBool, value ? 1 : 0); }

}  // namespace

Expr Index(int64_t value) { return MakeInt(kIndex, value); }
Expr True() { return Truth(true); }
Expr False() { return Truth(false); }
Var IndexVar(std::string name) { return MakeVar(std::move(name), kIndex, VarRole::kIndex); }

Expr Constant(DType type, int64_t value) {
  return type.is_float() ? MakeFloat(type, static_cast<double>(value)) : MakeInt(type, value);
}

Expr operator+(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return IndexOfBits(Bits(a) + Bits(b));
  if (IsInt(a, 0)) return b;
  return IsInt(b, 0) ? a : MakeBinary(ExprKind::kAdd, a, b);
}

Expr operator-(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return IndexOfBits(Bits(a) - Bits(b));
  return IsInt(b, 0) ? a : MakeBinary(ExprKind::kSub, a, b);
}

Expr operator*(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return IndexOfBits(Bits(a) * Bits(b));
  if (IsInt(a, 1) || (IsInt(b, 0) && !a->has_effect)) return b;
  if (IsInt(b, 1) || (IsInt(a, 0) && !b->has_effect)) return a;
  return MakeBinary(ExprKind::kMul, a, b);
}

Expr operator+(const Expr& a, int64_t b) { return a + Constant(a.type(), b); }
Expr operator-(const Expr& a, int64_t b) { return a - Constant(a.type(), b); }
Expr operator*(const Expr& a, int64_t b) { return a * Constant(a.type(), b); }

Expr FloorDiv(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return Index(FloorDiv(a->int_value, b->int_value));
  return IsInt(b, 1) ? a : MakeBinary(ExprKind::kFloorDiv, a, b);
}

Expr FloorMod(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return Index(FloorMod(a->int_value, b->int_value));
  if (IsInt(b, 1) && !a->has_effect) return MakeInt(a.type(), 0);
  return MakeBinary(ExprKind::kFloorMod, a, b);
}

Expr CeilDiv(const Expr& a, const Expr& b) { return FloorDiv(a + (b - 1), b); }

Expr Min(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return Index(std::min(a->int_value, b->int_value));
  return MakeBinary(ExprKind::kMin, a, b);
}

Expr Max(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return Index(std::max(a->int_value, b->int_value));
  return MakeBinary(ExprKind::kMax, a, b);
}

Expr Eq(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return Truth(a->int_value == b->int_value);
  return MakeBinary(ExprKind::kEq, a, b);
}

Expr Ne(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return Truth(a->int_value != b->int_value);
  return MakeBinary(ExprKind::kNe, a, b);
}

Expr Lt(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return Truth(a->int_value < b->int_value);
  return MakeBinary(ExprKind::kLt, a, b);
}

Expr Le(const Expr& a, const Expr& b) {
  if (AreIndexLiterals(a, b)) return Truth(a->int_value <= b->int_value);
  return MakeBinary(ExprKind::kLe, a, b);
}

Expr And(const Expr& a, const Expr& b) {
  if (IsInt(a, 0) || IsInt(b, 1)) return a;
  if (IsInt(a, 1) || (IsInt(b, 0) && !a->has_effect)) return b;
  return MakeBinary(ExprKind::kAnd, a, b);
}

Expr Or(const Expr& a, const Expr& b) {
  if (IsInt(a, 1) || IsInt(b, 0)) return a;
  if (IsInt(a, 0) || (IsInt(b, 1) && !a->has_effect)) return b;
  return MakeBinary(ExprKind::kOr, a, b);
}

Expr Not(const Expr& a) {
  if (a.kind() == ExprKind::kInt) return Truth(a->int_value == 0);
  return a.kind() == ExprKind::kNot ? a[0] : MakeUnary(ExprKind::kNot, a);
}

Expr Select(const Expr& condition, const Expr& a, const Expr& b) {
  if (condition.kind() == ExprKind::kInt) return condition->int_value != 0 ? a : b;
  return MakeSelect(condition, a, b);
}

Expr CastTo(DType type, const Expr& value) {
  return value.type() == type ? value : MakeCast(type, value);
}

std::vector<Expr> Conjuncts(const Expr& condition) {
  std::vector<Expr> terms;
  std::vector<Expr> pending = {condition};
  while (!pending.empty()) {
    const Expr term = pending.back();
    pending.pop_back();
    if (term.kind() == ExprKind::kAnd) {
      pending.push_back(term[1]);
      pending.push_back(term[0]);
    } else if (!IsInt(term, 1)) {
      terms.push_back(term);
    }
  }
  return terms;
}

Expr AllOf(const std::vector<Expr>& conditions) {
  Expr all = True();
  for (const Expr& condition : conditions) all = And(all, condition);
  return all;
}

Expr ProductOf(const std::vector<Expr>& factors) {
  Expr product = Index(1);
  for (const Expr& factor : factors) product = product * factor;
  return product;
}

int64_t FloorDiv(int64_t a, int64_t b) {
  if (b == 0) return 0;
  if (b == -1) return static_cast<int64_t>(0 - static_cast<uint64_t>(a));
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

int64_t FloorMod(int64_t a, int64_t b) {
  if (b == 0 || b == -1) return 0;
  const int64_t remainder = a % b;
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

int64_t CeilDiv(int64_t a, int64_t b) { return FloorDiv(a, b) + (FloorMod(a, b) != 0 ? 1 : 0); }

}  // namespace tensorc
