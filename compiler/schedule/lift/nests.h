// The kinds of loop that lifting tells apart. A *scope* is a body whose nests each become a stage:
// that of the function, of a branch or a `while` in a scope, or of a loop that holds stages.

#ifndef TENSORC_COMPILER_SCHEDULE_LIFT_NESTS_H_
#define TENSORC_COMPILER_SCHEDULE_LIFT_NESTS_H_

#include "compiler/analysis/access.h"
#include "compiler/arith/facts.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// What a version of `lift_blocks` does. Stored traces name a version, so a released one never
// changes: a new rewrite goes into the next.
struct LiftOptions {
  int version = 1;
  bool expands = true;  // Temporaries may grow, so that more loops can be cut.
};

bool HoldsLoop(const Stmt& stmt);
// Loops of other kinds are someone's schedule.
bool IsAllSerial(const Stmt& stmt);
// Serial loops that hold no block.
bool IsPlainNest(const Stmt& stmt);

// The loops that span a box, down to what they hold.
Site BoxOf(const Stmt& stmt);
// All the loops that hold nothing but the next, whatever their bounds, down to what they hold.
Site PerfectNestOf(const Stmt& stmt);

// Whether the statement binds data as a size or an offset; see bound_size.h.
bool BindsSize(const Stmt& stmt);

// Whether each iteration of the loop overwrites the same array, as a step in time does.
bool IsTimeLoop(const Stmt& stmt);

// The store with `accumulator` in the place of the element that it writes, there and in its value.
Stmt Updating(const Element& accumulator, const Stmt& store);

// Whether an innermost loop reduces into one element, which only a stage can do in vectors.
bool HoldsDotProduct(const Stmt& stmt);

// Whether the body of the loop is a scope, and the loop no axis of any block.
bool HoldsStages(const Stmt& stmt, const Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LIFT_NESTS_H_
