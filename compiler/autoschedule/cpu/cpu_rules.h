// The rules for processors, in the order in which they are tried.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_CPU_RULES_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_CPU_RULES_H_

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/rule.h"

namespace tensorc {

// They refer to `context`.
RuleSet CpuRules(RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_CPU_RULES_H_
