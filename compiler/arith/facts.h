#ifndef TENSORC_COMPILER_ARITH_FACTS_H_
#define TENSORC_COMPILER_ARITH_FACTS_H_

#include <cstddef>
#include <memory>
#include <vector>

#include "compiler/arith/interval.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/expr.h"

namespace tensorc {

class Knowledge;

// What is known at one place in a program, and what follows from it. Sizes are never negative
// without being told. Every answer is sound and may be incomplete; none needs isl.
//
// A fact outlives stores, so the parts of a fact that read memory are ignored.
class Facts {
 public:
  Facts();
  Facts(const Facts& other);
  Facts& operator=(const Facts& other);
  ~Facts();

  // We are inside a loop: min <= var < min + extent, and so the extent is positive. Add outer
  // loops first.
  void AddLoop(const Var& var, const Expr& min, const Expr& extent);
  // `var` holds `value`. Simplify replaces it if the value is a literal, a variable or a small
  // kIndex expression that reads no memory.
  void Bind(const Var& var, const Expr& value);
  // The same, but Simplify keeps the variable. For the axes of blocks.
  void Equate(const Var& var, const Expr& value);
  void Assume(const Expr& condition);

  // An expression with the same value, effects and type, and no load from a side that is not
  // taken. Sums of kIndex come out in the order of LinearForm, with the constant last.
  Expr Simplify(const Expr& expr) const;
  // For a vector, in every lane.
  bool CanProve(const Expr& condition) const;
  bool CanProveEqual(const Expr& a, const Expr& b) const;
  // Of an integer or bool expression, over all its lanes.
  Interval Bounds(const Expr& expr) const;

  // For the rest of this package.
  Knowledge& knowledge() const { return *knowledge_; }

 private:
  std::unique_ptr<Knowledge> knowledge_;
};

// Forgets, at its end, what `facts` learned during its life.
class FactScope {
 public:
  explicit FactScope(const Facts& facts);
  FactScope(const FactScope&) = delete;
  FactScope& operator=(const FactScope&) = delete;
  ~FactScope();

 private:
  Knowledge& knowledge_;
  size_t mark_;
};

// With no facts.
Expr Simplify(const Expr& expr);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_FACTS_H_
