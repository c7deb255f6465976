#include "compiler/autoschedule/auto_schedule.h"

#include <algorithm>
#include "compiler/autoschedule/cpu/cpu_rules.h"
#include "compiler/autoschedule/gpu/gpu_rules.h"
#include "compiler/autoschedule/nominal.h"
#include "compiler/autoschedule/prepare.h"
#include "compiler/base/error.h"

namespace tensorc {
namespace {

// Runs the steps before the walk, and then `walk` with the target's rules.
absl::Status WithRules(Schedule& schedule, const Target& target, Decisions& decisions, bool lifts,
                       absl::FunctionRef<void(const RuleSet&, Attempts&)> walk) {
  RuleContext cpu(target.cpu, decisions);
  gpu::Context gpu(target.gpu, decisions);
  const bool is_cpu = target.kind == TargetKind::kCpu;
  Attempts& attempts = is_cpu ? static_cast<Attempts&>(cpu) : gpu;
  const RuleSet rules = is_cpu ? CpuRules(cpu) : GpuRules(gpu);
  if (lifts) LiftLoopNests(schedule, attempts);
  PrecomputeConstantStages(schedule, attempts);
  InlineElementwiseStages(schedule, attempts);
  rules.reshape(schedule);
  // These steps are offered to every stage, so their refusals explain nothing.
  attempts.TakeRefusals();
  walk(rules, attempts);
  return attempts.internal_error();
}

absl::Status Run(Schedule& schedule, const Target& target, Decisions& decisions, bool lifts) {
  return WithRules(schedule, target, decisions, lifts,
                   [&](const RuleSet& rules, Attempts& attempts) {
                     schedule.set_remarks(ApplyRules(schedule, rules, attempts));
                   });
}

}  // namespace

absl::Status AutoSchedule(Schedule& schedule, const Target& target, Decisions& decisions) {
  if (target.kind == TargetKind::kInterpreter) return absl::OkStatus();
  Schedule unlifted = schedule;
  Decisions unlifted_decisions = decisions;
  TC_RETURN_IF_ERROR(Run(schedule, target, decisions, true));
  const auto is_left = [](const Remark& remark) { return remark.rule == kSourceOrder; };
  if (target.kind != TargetKind::kCpu ||
      std::none_of(schedule.remarks().begin(), schedule.remarks().end(), is_left)) {
    return absl::OkStatus();
  }
  // Lifting cuts nests apart and widens their ranges, which only a rule repays.
  TC_RETURN_IF_ERROR(Run(unlifted, target, unlifted_decisions, false));
  if (CyclesAsWritten(unlifted.func().body) < CyclesAsWritten(schedule.func().body)) {
    // The reasons that concern the user are those that were found on the blocks.
    std::vector<Remark> remarks = unlifted.remarks();
    for (Remark& remark : remarks) {
      if (!is_left(remark)) continue;
      for (const Remark& lifted : schedule.remarks()) {
        if (is_left(lifted) && lifted.location == remark.location)
          remark.refusals = lifted.refusals;
      }
    }
    schedule = std::move(unlifted);
    schedule.set_remarks(std::move(remarks));
    decisions = std::move(unlifted_decisions);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<GroupCost>> EstimateStages(const Func& func, const Target& target) {
  TC_ASSIGN_OR_RETURN(Schedule schedule, Schedule::Create(func));
  std::vector<GroupCost> groups;
  if (target.kind == TargetKind::kInterpreter) return groups;
  Decisions decisions;
  TC_RETURN_IF_ERROR(
      WithRules(schedule, target, decisions, true, [&](const RuleSet& rules, Attempts& attempts) {
        groups = PlanRules(schedule, rules, attempts);
      }));
  return groups;
}

}  // namespace tensorc
