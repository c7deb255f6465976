#ifndef TENSORC_COMPILER_LOWER_GPU_SCANS_H_
#define TENSORC_COMPILER_LOWER_GPU_SCANS_H_

#include "compiler/arith/simplify.h"
#include "compiler/ir/stmt.h"
#include "compiler/target/target.h"

namespace tensorc {

// For a loop whose iterations meet only in a running total: each work-item totals a stretch, the
// totals are scanned, and each runs its stretch from there. `is_in_group` says that the loop has a
// work-group to itself, and otherwise it has the device. Null if it is no scan.
Stmt ShareOutScan(const Stmt& loop, const Facts& facts, const GpuLimits& limits, bool is_in_group);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_GPU_SCANS_H_
