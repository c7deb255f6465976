// The rules that keep the order of the loops.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_PLAIN_LOOPS_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_PLAIN_LOOPS_H_

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/rule.h"

namespace tensorc {

// For a statement that no other rule takes: runs the outermost independent loop in parallel, and
// vectorizes independent innermost ones.
absl::StatusOr<Plan> PlanPlainLoops(const Position& at, RuleContext& context);

// Shares out an independent loop whose stages have been scheduled.
absl::StatusOr<Plan> PlanTasks(const Position& at, RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_PLAIN_LOOPS_H_
