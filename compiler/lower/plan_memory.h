#ifndef TENSORC_COMPILER_LOWER_PLAN_MEMORY_H_
#define TENSORC_COMPILER_LOWER_PLAN_MEMORY_H_

#include <cstdint>

#include "compiler/lower/lower.h"

namespace tensorc {

// Whether a flat temporary is small enough for the stack, and so perhaps for registers.
bool IsSmallTemporary(const Buffer& buffer);

// Places each flat temporary: a small one on the stack, one whose size the arguments decide in the
// workspace, where those that are not live together share memory, and any other on the heap.
LoweredFunc PlanMemory(const Func& func);

// A stretch of memory that temporaries use one after another.
struct SharedPlace {
  Expr bytes;
  std::vector<size_t> allocations;  // The positions of their Allocates.
  size_t last_use = 0;
};

// For the temporaries of `placement` that the statements from `begin` to before `end` allocate.
std::vector<SharedPlace> SharePlaces(const std::vector<Stmt>& stmts, Placement placement,
                                     size_t begin, size_t end);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_PLAN_MEMORY_H_
