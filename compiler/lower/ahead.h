#ifndef TENSORC_COMPILER_LOWER_AHEAD_H_
#define TENSORC_COMPILER_LOWER_AHEAD_H_

#include <optional>

#include "compiler/lower/sweep.h"

namespace tensorc {

// `run` does `length` iterations of a loop, from iteration `first`.
struct Ahead {
  Stmt run;
  Var first;
  int64_t length = 0;
};

// For a loop that must go in order, such as a scatter: computes the values that depend on no other
// iteration in lanes, into small arrays, and then does the rest. Nothing if that saves little.
std::optional<Ahead> ComputeAhead(const For& loop, const Sweep& sweep, int lanes);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_AHEAD_H_
