// How the work-items of a group share the work of one row.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_ROW_WORK_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_ROW_WORK_H_

#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// How many work-items add up the partial results, before one adds up theirs.
inline constexpr int64_t kCombiners = 16;

// Binds the loops of a stage within a row to `threads` work-items. They take turns at its elements,
// or if it has one result at its terms. `has_group` says that no other row shares their work-group.
absl::Status SpreadOverRow(Schedule& schedule, Stage stage, int64_t threads, bool has_group);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_ROW_WORK_H_
