#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_DIRECT_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_DIRECT_RULE_H_

#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// A work-item for each result, or each vector of them: elementwise work, windows, and reductions
// down columns.
absl::Status ApplyDirectly(Schedule& schedule, const Stage& stage, Epilogue& epilogue,
                           Context& context);

// The position of an input that runs across the output of an elementwise stage, or -1.
int TransposedInputOf(const Stage& stage);
// That input goes through a tile in local memory, so that both are accessed in order.
absl::Status ApplyTranspose(Schedule& schedule, const Stage& stage, int position, Context& context);

// For a statement that is no stage: a work-item for each iteration of its outermost
// independent loops.
absl::StatusOr<Plan> PlanPlainLoops(const Position& at, Context& context);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_DIRECT_RULE_H_
