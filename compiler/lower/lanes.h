#ifndef TENSORC_COMPILER_LOWER_LANES_H_
#define TENSORC_COMPILER_LOWER_LANES_H_

#include <cstdint>
#include <vector>

#include "compiler/arith/facts.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

// Rewrites the body of one loop so that it does all the loop's iterations at once, one in each
// lane. What does not depend on the lane stays scalar, and branches that do become masks.
class Widener {
 public:
  // `facts` holds outside the loop. The temporaries in `in_registers` are private to this thread,
  // and are read and written whole rather than under a mask.
  Widener(Var lane, int lanes, Facts& facts, BufferSet& in_registers);

  // Scalar variables that stand for the lanes of vectors which are already computed.
  void AddVectors(const VarMap& vectors) { widened_.insert(vectors.begin(), vectors.end()); }

  Stmt Widen(const Stmt& stmt);
  // A vector even if `expr` is the same in every lane.
  Expr WidenFully(const Expr& expr);

 private:
  // The lanes that run. Both parts are null if all do.
  struct Mask {
    Expr lanes;
    Expr any;  // A scalar that says whether there is such a lane; null if that is not simple.
  };

  Expr Widen(const Expr& expr);
  Expr Spread(const Expr& value) const;
  Expr WidenLoad(const Expr& load);
  Expr WidenChoice(const Expr& condition, const Expr& a, const Expr& b);
  Expr WidenLet(const Expr& let);
  Expr WidenCheck(const Expr& check);
  Expr AsRamp(const Expr& index);
  Expr WidenUnder(const Mask& mask, const Expr& expr);
  Stmt WidenUnder(const Mask& mask, const Stmt& stmt);
  Stmt WidenStore(const Store& store);
  Stmt WidenBranch(const If& branch);
  Stmt WidenInnerLoop(const For& loop);
  Stmt WidenWhile(const While& loop);
  // Whether `condition` holds in a lane that runs.
  Expr InAnyLane(const Expr& condition);
  Stmt AsDotProduct(const For& loop);
  Expr WidenInPairs(const Expr& operand, const For& loop);
  Var Define(const Var& var, const Expr& value);
  // `condition` is as written, and `lanes` is its widened value.
  Mask Narrowed(const Expr& condition, const Expr& lanes) const;

  Var lane_;
  int lanes_;
  Facts& facts_;
  FactScope scope_;
  BufferSet& in_registers_;
  VarMap widened_;
  Mask mask_;
};

Expr LaneRange(const Expr& vector, int first, int count);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_LANES_H_
