#include "compiler/autoschedule/cpu/cpu_rules.h"

#include "compiler/autoschedule/cpu/deep_reduction.h"
#include "compiler/autoschedule/cpu/dots.h"
#include "compiler/autoschedule/cpu/joint_reduction.h"
#include "compiler/autoschedule/cpu/map_rule.h"
#include "compiler/autoschedule/cpu/pipeline.h"
#include "compiler/autoschedule/cpu/plain_loops.h"
#include "compiler/autoschedule/cpu/plan_reduction.h"

namespace tensorc {

RuleSet CpuRules(RuleContext& context) {
  const auto with = [&](auto plan) {
    return [&context, plan](const Position& at) { return plan(at, context); };
  };
  return {[&](Schedule& schedule) {
            WidenSharedBytes(schedule, context);
            SplitDeepReductions(schedule, context);
            SplitAtTiles(schedule, context);
            LayOutGroupSums(schedule, context);
          },
          {{"pipeline", NodeKind::kStage, with(PlanPipeline)},
           {"register tile", NodeKind::kStage, with(PlanReduction)},
           {"joint reduction", NodeKind::kStage, with(PlanJointReduction)},
           {"elementwise", NodeKind::kStage, with(PlanMap)},
           {"tasks", NodeKind::kIndependentLoop, with(PlanTasks)},
           {kSourceOrder, NodeKind::kOther, with(PlanPlainLoops)}},
          Descent::kIntoAllLoops};
}

}  // namespace tensorc
