#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_PLAIN_LOOPS_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_PLAIN_LOOPS_H_

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/schedule/schedule.h"

namespace tensorc {

// For a top-level statement that no rule matches: keeps its order, runs the outermost independent
// loop in parallel, and vectorizes independent innermost ones.
void SchedulePlainLoops(Schedule& schedule, const Stmt& stmt, RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_PLAIN_LOOPS_H_
