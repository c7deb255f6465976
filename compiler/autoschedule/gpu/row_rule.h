#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_ROW_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_ROW_RULE_H_

#include <vector>

#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// Whether neighbouring work-items should share one result of the reduction, not take one each.
bool ReducesRows(const Stage& stage);

// A work-group for each row: it runs the row reductions that lead to the stage `last`, then that
// stage, as softmax and layer norm need. Gives the nodes that it took.
absl::StatusOr<std::vector<int>> ScheduleRows(Schedule& schedule, const Dataflow& flow, int last,
                                              const std::vector<bool>& taken, Context& context);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_ROW_RULE_H_
