// The values that an innermost loop hands from one iteration to the next, and that lanes can still
// compute together: reductions, and scans, whose every partial result is used.

#ifndef TENSORC_COMPILER_LOWER_CARRIES_H_
#define TENSORC_COMPILER_LOWER_CARRIES_H_

#include <optional>
#include <vector>

#include "compiler/analysis/reduction.h"
#include "compiler/lower/sweep.h"

namespace tensorc {

struct Carry {
  Element target;
  Reduction reduction;
  Buffer cells;  // Stands for the target in the body, and has an element for each lane.
  bool is_scan = false;
  bool is_certain = false;  // Whether every iteration updates it.
};

// Rewrites `Y[i] = Y[i - 1] + x` as a scan of a local variable. Gives the statements that start
// such locals.
Stmt CarryInLocals(const Sweep& sweep, Stmt& body);

// Has `body` read from local variables what it stored a few iterations before, as a recursive
// filter does. Gives the statements that start those, for a loop that runs at least once.
Stmt KeepStoredValues(const Sweep& sweep, Stmt& body);

// Finds each element that all iterations write, and puts element 0 of its cells in its place in
// `body`. Nothing if one is no reduction, or a scan whose result would change with the order.
std::optional<std::vector<Carry>> TakeCarries(const Sweep& sweep, int lanes, Stmt& body);

// For a reduction: the statements before the loop, and those after it.
Stmt StartCells(const Carry& carry);
Stmt CombineCells(const Carry& carry);

// The vector code of one run of `lanes`, a vectorized loop whose body holds the scans.
Stmt ScanInLanes(const For& lanes, const std::vector<Carry>& carries, Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_CARRIES_H_
