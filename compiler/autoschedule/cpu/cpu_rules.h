#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_CPU_RULES_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_CPU_RULES_H_

#include "compiler/autoschedule/decisions.h"
#include "compiler/schedule/schedule.h"
#include "compiler/target/target.h"

namespace tensorc {

// Gives each top-level statement to the rule that matches its structure.
void ApplyCpuRules(Schedule& schedule, const CpuTarget& cpu, Decisions& decisions);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_CPU_RULES_H_
