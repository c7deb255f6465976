#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_PATCH_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_PATCH_RULE_H_

#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// For a chain of products with small matrices, such as Winograd's transforms or a block DCT: a
// work-item takes one patch through all of them, in registers.
absl::StatusOr<Plan> PlanPatches(const Position& at, Context& context);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_PATCH_RULE_H_
