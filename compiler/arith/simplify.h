#ifndef TENSORC_COMPILER_ARITH_SIMPLIFY_H_
#define TENSORC_COMPILER_ARITH_SIMPLIFY_H_

#include "compiler/arith/facts.h"
#include "compiler/ir/func.h"

namespace tensorc {

struct SimplifyOptions {
  // Removes loops of no iteration or with nothing to do, and unwraps those of one iteration that
  // are not bound to threads. A schedule's handles to them would go stale.
  bool remove_trivial_loops = true;
};

// Simplifies every expression with what is known there, inlines bindings of indices, and drops
// decided branches, proven checks and unused bindings. Blocks keep their axes.
Stmt Simplify(const Stmt& stmt, const Facts& facts, SimplifyOptions options = {});
Func Simplify(const Func& func, SimplifyOptions options = {});

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_SIMPLIFY_H_
