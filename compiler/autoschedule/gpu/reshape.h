#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_RESHAPE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_RESHAPE_H_

#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/gpu/work_items.h"

namespace tensorc::gpu {

// An independent loop around stages makes a better grid than each of them would.
inline constexpr Descent kDescent = Descent::kNotIntoIndependentLoops;

// The steps that change which stages there are: inlining, the order of weights in memory, and
// cutting deep reductions into parts.
void Reshape(Schedule& schedule, Context& context);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_RESHAPE_H_
