#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_DIRECT_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_DIRECT_RULE_H_

#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// Small groups spread little work over more compute units.
int64_t GroupSizeFor(const StageLoop& items, const Context& context);
// Makes a grid of `items`, which is outermost, and gives the loop of each work-item's turns.
absl::StatusOr<LoopList> MakeGrid(Schedule& schedule, const StageLoop& items, int64_t group,
                                  int64_t turns);

// A work-item for each result, or each vector of them: elementwise work, windows, and reductions
// down columns.
absl::Status ApplyDirectly(Schedule& schedule, const Stage& stage, Epilogue& epilogue,
                           Context& context);

// The position of an input that runs across the output of an elementwise stage, or -1.
int TransposedInputOf(const Stage& stage);
// That input goes through a tile in local memory, so that both are accessed in order.
absl::Status ApplyTranspose(Schedule& schedule, const Stage& stage, int position, Context& context);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_DIRECT_RULE_H_
