#ifndef TENSORC_COMPILER_ANALYSIS_ACCESS_H_
#define TENSORC_COMPILER_ANALYSIS_ACCESS_H_

#include <vector>

#include "compiler/arith/facts.h"
#include "compiler/ir/stmt.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

struct LoopRange {
  Var var;
  Expr min;
  Expr extent;
};

// A set of iterations: nested loops, outermost first, and conditions on their variables.
struct Domain {
  std::vector<LoopRange> loops;
  std::vector<Expr> guards;
};

VarSet VarsOf(const Domain& domain);
// Teaches `facts` the loops and the guards.
void Enter(const Domain& domain, Facts& facts);

// A load or a store, as seen from outside the statement that was searched. Axes and bindings within
// that statement are replaced by their values, so the indices and the domain use only its loops'
// variables and what is defined outside. A binding of data appears as a load of a nameless buffer.
struct Access {
  Buffer buffer;
  // Each is null where a host call is given the whole buffer. Run-time checks are left out.
  std::vector<Expr> indices;
  bool is_write = false;
  // Guards come from branches, predicates, selects, `and` and `or`. In an init they say that the
  // reduction axes are at their start.
  Domain domain;
  // False if it may be skipped at some points of the domain, for a reason that depends on data.
  bool is_certain = true;
  bool in_while = false;
  bool in_init = false;
  // Set if the buffer is allocated within the statement: how many of the loops are around that.
  int allocated_under = -1;
  Expr load;   // As written; null for a store.
  Stmt stmt;   // That makes the access.
  Stmt block;  // The innermost one around it; may be null.
};

// In order of execution: a store comes after the loads of its value. Prefetches are not accesses.
std::vector<Access> AccessesOf(const Stmt& stmt);
// Those of one buffer.
std::vector<Access> AccessesOf(const Stmt& stmt, const Buffer& buffer);
std::vector<Access> ReadsOf(const Stmt& stmt, const Buffer& buffer);
std::vector<Access> WritesOf(const Stmt& stmt, const Buffer& buffer);
// Of a block's init and body, in terms of its axes, which become the outermost loops.
std::vector<Access> AccessesOnAxes(const Block& block);

// Whether it calls the host or returns.
bool CallsOrReturns(const Stmt& stmt);
// That, or it holds an assert, on which later accesses may rely. Nothing may move across it.
bool HasOrderedEffect(const Stmt& stmt);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_ACCESS_H_
