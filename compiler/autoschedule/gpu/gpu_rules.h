#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_GPU_RULES_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_GPU_RULES_H_

#include "compiler/autoschedule/decisions.h"
#include "compiler/schedule/schedule.h"
#include "compiler/target/target.h"

namespace tensorc {

// Gives each top-level statement to the first rule that accepts it. What none accepts is left to
// run as one work-item.
void ApplyGpuRules(Schedule& schedule, const GpuLimits& limits, Decisions& decisions);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_GPU_RULES_H_
