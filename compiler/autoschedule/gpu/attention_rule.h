#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_ATTENTION_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_ATTENTION_RULE_H_

#include <vector>

#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// Two products with row reductions between them, where too few rows share the operands for tiles
// to pay, as in the attention of one token. One kernel, with a work-group for each row.
// `last` is the second product, and its epilogue if it has one.
absl::StatusOr<Plan> PlanAttention(const Position& at, const std::vector<int>& last,
                                   Context& context);

// All that such plans would take.
std::vector<int> NodesOfAttention(const Dataflow& flow);

// Where the call gives the number of rows, gives such stages a version for one.
void MakeVersionsForOneRow(Schedule& schedule, Context& context);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_ATTENTION_RULE_H_
