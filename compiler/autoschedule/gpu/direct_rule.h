#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_DIRECT_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_DIRECT_RULE_H_

#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// A work-item for each result, or each vector of them: elementwise work, windows, and reductions
// down columns.
absl::Status ScheduleDirectly(Schedule& schedule, const Stage& stage, Epilogue& epilogue,
                              Context& context);

// An elementwise stage whose input runs across its output goes through a tile in local memory, so
// that both are accessed in order. Refuses any other.
absl::Status ScheduleTranspose(Schedule& schedule, const Stage& stage, Context& context);

// For a statement that is no stage: a work-item for each iteration of its outermost
// independent loops.
void SchedulePlainLoops(Schedule& schedule, const Stmt& stmt, Context& context);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_DIRECT_RULE_H_
