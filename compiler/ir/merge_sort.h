#ifndef TENSORC_COMPILER_IR_MERGE_SORT_H_
#define TENSORC_COMPILER_IR_MERGE_SORT_H_

#include <functional>

#include "compiler/ir/stmt.h"

namespace tensorc {

// A stable sort for a device: passes over two lists in turn, in which each place finds its own
// element by bisection. It starts and ends in list 0.
struct MergeSort {
  Expr count;
  Expr kept;  // Only so many of the first places are filled.
  // Whether one element of a list must come before another.
  std::function<Expr(int list, const Expr& a, const Expr& b)> precedes;
  // Copies an element of a list to the other.
  std::function<Stmt(int list, const Expr& from, const Expr& to)> move;
  // Puts `body` into loops that give `place` each value below `count`.
  std::function<Stmt(const Var& place, const Stmt& body)> for_each;

  Stmt Code() const;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_MERGE_SORT_H_
