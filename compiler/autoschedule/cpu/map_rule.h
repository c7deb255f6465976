#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_MAP_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_MAP_RULE_H_

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/rule.h"

namespace tensorc {

// For a stage that reduces nothing: vectors along the output, register tiles where an input runs
// the other way, and tasks.
absl::StatusOr<Plan> PlanMap(const Position& at, RuleContext& context);

// The same for a block inside a task. A block that the rule cannot take is left as it is.
void ScheduleInnerMap(Schedule& schedule, const BlockHandle& block, RuleContext& context);

// The loop along which the output is contiguous, or the nearest to that; -1 if there is no loop.
int ContiguousLoopOf(const Stage& stage);

double CyclesOfMap(const Stage& stage, const RuleContext& context);
// The same where the output of `producer`, which it reads or writes, never leaves the cache.
double CyclesBesideProducer(const Stage& stage, const Stage& producer, const RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_MAP_RULE_H_
