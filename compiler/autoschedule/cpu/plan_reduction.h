// Which stages go with a register tile, and which versions it needs.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_PLAN_REDUCTION_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_PLAN_REDUCTION_H_

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/rule.h"

namespace tensorc {

// For the stage if it reduces one value, and otherwise for the reduction that it follows.
absl::StatusOr<Plan> PlanReduction(const Position& at, RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_PLAN_REDUCTION_H_
