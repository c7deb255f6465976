// The rules for OpenCL devices, in the order in which they are tried. What none accepts is left to
// run as one work-item.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_GPU_RULES_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_GPU_RULES_H_

#include "compiler/autoschedule/gpu/work_items.h"
#include "compiler/autoschedule/rule.h"

namespace tensorc {

// They refer to `context`.
RuleSet GpuRules(gpu::Context& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_GPU_RULES_H_
