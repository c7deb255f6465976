#include "compiler/autoschedule/auto_schedule.h"

#include <algorithm>
#include "compiler/autoschedule/cpu/cpu_rules.h"
#include "compiler/autoschedule/cpu/dots.h"
#include "compiler/autoschedule/gpu/gpu_rules.h"
#include "compiler/autoschedule/nominal.h"
#include "compiler/autoschedule/prepare.h"
#include "compiler/autoschedule/weights.h"
#include "compiler/base/error.h"

namespace tensorc {
namespace {

// Runs the steps before the walk, and then `walk` with the target's rules.
absl::Status WithRules(Schedule& schedule, const Target& target, Decisions& decisions,
                       absl::FunctionRef<void(const RuleSet&, Attempts&)> walk) {
  RuleContext cpu(target.cpu, decisions);
  gpu::Context gpu(target.gpu, decisions);
  const bool is_cpu = target.kind == TargetKind::kCpu;
  Attempts& attempts = is_cpu ? static_cast<Attempts&>(cpu) : gpu;
  const RuleSet rules = is_cpu ? CpuRules(cpu) : GpuRules(gpu);
  const auto tidy = [&] {
    PrecomputeConstantStages(schedule, attempts);
    InlineElementwiseStages(schedule, attempts);
  };
  tidy();
  if (is_cpu && SeparateZeroPoints(schedule, cpu)) tidy();
  gpu.shared_weights = cpu.shared_weights = LayOutSharedWeights(schedule, attempts);
  rules.reshape(schedule);
  // These steps are offered to every stage, so their refusals explain nothing.
  attempts.TakeRefusals();
  walk(rules, attempts);
  return attempts.internal_error();
}

absl::Status Lift(Schedule& schedule, Decisions& decisions) {
  Attempts attempts(decisions);
  LiftLoopNests(schedule, attempts);
  return attempts.internal_error();
}

absl::StatusOr<WalkReport> Run(Schedule& schedule, const Target& target, Decisions& decisions) {
  WalkReport report;
  TC_RETURN_IF_ERROR(
      WithRules(schedule, target, decisions, [&](const RuleSet& rules, Attempts& attempts) {
        report = ApplyRules(schedule, rules, attempts);
      }));
  schedule.set_remarks(report.remarks);
  return report;
}

// Whether lifting has cut nests apart or widened their ranges, which only a rule repays.
bool IsReshaped(const Stmt& source, const Stmt& lifted) {
  const auto count_loops = [](const Stmt& body) {
    int count = 0;
    ForEachStmt(body, [&](const Stmt& stmt) { count += stmt.As<For>() != nullptr ? 1 : 0; });
    return count;
  };
  return count_loops(lifted) != count_loops(source) ||
         CyclesAsWritten(lifted) > CyclesAsWritten(source);
}

// The reasons that concern the user are those that were found on the blocks.
std::vector<Remark> WithReasonsOf(const std::vector<Remark>& lifted, std::vector<Remark> remarks) {
  for (Remark& remark : remarks) {
    for (const Remark& other : lifted) {
      if (remark.rule == kSourceOrder && other.rule == kSourceOrder &&
          other.location == remark.location) {
        remark.refusals = other.refusals;
      }
    }
  }
  return remarks;
}

}  // namespace

absl::Status AutoSchedule(Schedule& schedule, const Target& target, Decisions& decisions) {
  // Below this, what the rules gain on the rest outweighs what lifting may have cost.
  constexpr double kShareInSourceOrder = 0.75;
  if (target.kind == TargetKind::kInterpreter) return absl::OkStatus();
  Schedule unlifted = schedule;
  Decisions unlifted_decisions = decisions;
  TC_RETURN_IF_ERROR(Lift(schedule, decisions));
  const Stmt lifted = schedule.func().body;
  TC_ASSIGN_OR_RETURN(const WalkReport report, Run(schedule, target, decisions));
  if (target.kind != TargetKind::kCpu ||
      report.cycles_in_source_order <= kShareInSourceOrder * report.cycles ||
      !IsReshaped(unlifted.func().body, lifted)) {
    return absl::OkStatus();
  }
  TC_RETURN_IF_ERROR(Run(unlifted, target, unlifted_decisions).status());
  if (CyclesAsWritten(unlifted.func().body) <= CyclesAsWritten(schedule.func().body)) {
    schedule = std::move(unlifted);
    schedule.set_remarks(WithReasonsOf(report.remarks, schedule.remarks()));
    decisions = std::move(unlifted_decisions);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<GroupCost>> EstimateStages(const Func& func, const Target& target) {
  TC_ASSIGN_OR_RETURN(Schedule schedule, Schedule::Create(func));
  std::vector<GroupCost> groups;
  if (target.kind == TargetKind::kInterpreter) return groups;
  Decisions decisions;
  TC_RETURN_IF_ERROR(Lift(schedule, decisions));
  TC_RETURN_IF_ERROR(
      WithRules(schedule, target, decisions, [&](const RuleSet& rules, Attempts& attempts) {
        groups = PlanRules(schedule, rules, attempts);
      }));
  return groups;
}

}  // namespace tensorc
