#ifndef TENSORC_COMPILER_ANALYSIS_BLOCK_CHECK_H_
#define TENSORC_COMPILER_ANALYSIS_BLOCK_CHECK_H_

#include "absl/status/status.h"
#include "compiler/analysis/access.h"
#include "compiler/arith/facts.h"

// A block's axes are its author's claims. These prove them. Each error is a kScheduleError that
// holds only the reason.
namespace tensorc {

// On the axes alone, whatever loops are around: different values of the spatial axes touch
// different elements of what the block writes, no axis is opaque, and where there are reduction
// axes, neither the elements written nor the init depend on them. Then the spatial points may run
// in any order.
absl::Status CheckAxes(const Block& block, const Facts& facts);

// `around` is the loops and branches between some outer place, where `facts` holds, and the block.
// Every axis stays within its range.
absl::Status CheckBindingsInRange(const Block& block, const Domain& around, const Facts& facts);
// No point of the axes runs twice.
absl::Status CheckBindingsOneToOne(const Block& block, const Domain& around, const Facts& facts);
// For each spatial point, the iteration that runs the init comes before the others.
absl::Status CheckInitRunsFirst(const Block& block, const Domain& around, const Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_BLOCK_CHECK_H_
