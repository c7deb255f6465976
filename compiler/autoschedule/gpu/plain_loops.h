// The rules for statements that are no stages.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_PLAIN_LOOPS_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_PLAIN_LOOPS_H_

#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// A work-item for each iteration of the outermost independent loops. Where those are few, a long
// scan or scatter is marked for lowering to share out. Unless it `takes_all`, it refuses if a loop
// would be left to one work-item.
absl::StatusOr<Plan> PlanPlainLoops(const Position& at, Context& context, bool takes_all);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_PLAIN_LOOPS_H_
