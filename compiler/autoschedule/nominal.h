// The numbers that the rules plan with where the call, or the data, decides the real ones.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_NOMINAL_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_NOMINAL_H_

#include <cstdint>
#include "compiler/ir/stmt.h"

namespace tensorc {

// What an unknown size is taken to be.
inline constexpr int64_t kNominalSize = 1024;

// A literal extent is itself, and at least 1. Any other is at least 2, so that no rule takes
// `hi - lo` or `n % 16` for a loop that is empty or runs once.
int64_t NominalExtent(const Expr& extent);

// The same where every unknown is 1, as a batch often is.
int64_t LeastExtent(const Expr& extent);

// Only a literal stride is 0, 1 or -1.
int64_t NominalStride(const Expr& stride);

double NominalBytes(const Buffer& buffer);

// How often the statement runs its body: 1 unless it is a loop.
double NominalTrips(const Stmt& stmt);

// A rough time for the statement as it stands, from its instructions and the kinds of its loops.
double CyclesAsWritten(const Stmt& stmt);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_NOMINAL_H_
