#ifndef TENSORC_TESTS_SUPPORT_RANDOM_EXPR_H_
#define TENSORC_TESTS_SUPPORT_RANDOM_EXPR_H_

// Random typed expressions whose value the language fixes exactly, NaN payloads aside.
#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

#include "compiler/interp/packed.h"
#include "compiler/ir/expr.h"

namespace tensorc {

class RandomExprs {
 public:
  explicit RandomExprs(uint64_t seed);

  // Two of each element type.
  const std::vector<Var>& vars() const { return vars_; }

  DType DrawType();
  // Mostly the values at which operations change their behaviour.
  Scalar DrawValue(DType type);
  Expr Draw(DType type, int depth);

 private:
  size_t Below(size_t count) { return random_() % count; }
  template <typename T>
  T Pick(std::initializer_list<T> choices) {
    return choices.begin()[Below(choices.size())];
  }

  Expr DrawVar(DType type);
  Expr DrawLeaf(DType type);
  Expr DrawBool(int depth);
  Expr DrawInteger(DType type, int depth);
  Expr DrawFloat(DType type, int depth);
  Expr DrawBinary(ExprKind kind, DType type, int depth);

  std::mt19937_64 random_;
  std::vector<Var> vars_;
  int sums_above_ = 0;  // A product below a sum of floats might be fused with it.
};

// Equal bit for bit, or both NaN.
bool IsSameValue(Scalar a, Scalar b, DType type);

}  // namespace tensorc

#endif  // TENSORC_TESTS_SUPPORT_RANDOM_EXPR_H_
