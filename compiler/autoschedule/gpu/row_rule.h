#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_ROW_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_ROW_RULE_H_

#include <vector>

#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// Whether neighbouring work-items should share one result of the reduction, not take one each.
bool ReducesRows(const Stage& stage);

// A work-group for each row: it runs the row reductions that lead to the stage, then that stage, as
// softmax and layer norm need.
absl::StatusOr<Plan> PlanRows(const Position& at, Context& context);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_ROW_RULE_H_
