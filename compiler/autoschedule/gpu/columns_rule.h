#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_COLUMNS_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_COLUMNS_RULE_H_

#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// Within one work-group: `teams` work-items share the `steps` of each vector of results, and
// combine in local memory. The loops are in this order.
absl::Status ShareDepth(Schedule& schedule, const BlockHandle& block, const StageLoop& vectors,
                        const StageLoop& lanes, const LoopList& steps, int64_t teams,
                        Epilogue& epilogue, Context& context);

// For a reduction whose neighbouring results read neighbouring elements: a sum down columns, a
// vector times a matrix, a window. With results enough to fill the device, each has a work-item.
// Otherwise the work-items of a group also share out the depth, and combine in local memory.
absl::Status ApplyColumns(Schedule& schedule, const Stage& stage, Epilogue& epilogue,
                          Context& context);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_COLUMNS_RULE_H_
