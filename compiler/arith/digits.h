#ifndef TENSORC_COMPILER_ARITH_DIGITS_H_
#define TENSORC_COMPILER_ARITH_DIGITS_H_

#include <vector>

#include "compiler/arith/knowledge.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

// Solves equations between tiled and fused indices, symbolic sizes included, by the uniqueness of
// digits: i * m + j == i' * m + j' with j and j' below m means i == i' and j == j'; and
// x // m == x' // m with x % m == x' % m means x == x'.
class DigitSolver {
 public:
  // Each of `equations` is zero. `unknowns` are the variables to solve for.
  DigitSolver(const std::vector<LinearForm>& equations, VarSet unknowns, Knowledge& known);

  bool has_no_solution() const { return has_no_solution_; }
  bool IsZero(const LinearForm& form) const;
  // The simplest equations that were found. Together they imply the given ones.
  std::vector<LinearForm> Results() const;

 private:
  struct Equation {
    LinearForm form;
    bool is_split = false;
  };

  void Add(const LinearForm& form);
  LinearForm Reduce(LinearForm form) const;
  bool Split(const LinearForm& form);
  bool SplitAt(const LinearForm& form, const LinearForm& unit);
  void JoinRemainders();

  VarSet unknowns_;
  Knowledge& known_;
  std::vector<Equation> equations_;
  std::vector<LinearForm> basis_;  // No later one holds the last atom of an earlier one.
  std::vector<Expr> remainders_;
  bool has_no_solution_ = false;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_DIGITS_H_
