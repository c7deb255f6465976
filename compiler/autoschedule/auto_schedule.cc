#include "compiler/autoschedule/auto_schedule.h"

#include "compiler/autoschedule/cpu/cpu_rules.h"
#include "compiler/autoschedule/gpu/gpu_rules.h"
#include "compiler/autoschedule/prepare.h"

namespace tensorc {

absl::Status AutoSchedule(Schedule& schedule, const Target& target, Decisions& decisions) {
  if (target.kind == TargetKind::kInterpreter) return absl::OkStatus();
  LiftLoopNests(schedule);
  PrecomputeConstantStages(schedule);
  InlineElementwiseStages(schedule);
  if (target.kind == TargetKind::kCpu) ApplyCpuRules(schedule, target.cpu, decisions);
  if (target.kind == TargetKind::kOpenCl) ApplyGpuRules(schedule, target.gpu, decisions);
  return absl::OkStatus();
}

}  // namespace tensorc
