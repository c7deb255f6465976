#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_JOINT_REDUCTION_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_JOINT_REDUCTION_H_

#include "absl/status/status.h"
#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/rule.h"

namespace tensorc {

// For a block that reduces several values at once: an argmax, or a sum and a sum of squares.
absl::StatusOr<Plan> PlanJointReduction(const Position& at, RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_JOINT_REDUCTION_H_
