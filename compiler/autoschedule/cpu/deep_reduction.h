// Work for the threads where a reduction has too few results to share out.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_DEEP_REDUCTION_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_DEEP_REDUCTION_H_

#include "compiler/autoschedule/cpu/context.h"

namespace tensorc {

// Cuts each deep reduction with few results into parts. The parts are fixed when compiling, and are
// the same for any number of cores, and so is the result.
void SplitDeepReductions(Schedule& schedule, RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_DEEP_REDUCTION_H_
