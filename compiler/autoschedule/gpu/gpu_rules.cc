#include "compiler/autoschedule/gpu/gpu_rules.h"

#include <algorithm>
#include <vector>

#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/gpu/attention_rule.h"
#include "compiler/autoschedule/gpu/columns_rule.h"
#include "compiler/autoschedule/gpu/contraction_rule.h"
#include "compiler/autoschedule/gpu/direct_rule.h"
#include "compiler/autoschedule/gpu/patch_rule.h"
#include "compiler/autoschedule/gpu/plain_loops.h"
#include "compiler/autoschedule/gpu/reshape.h"
#include "compiler/autoschedule/gpu/row_rule.h"

namespace tensorc {
namespace gpu {
namespace {

// The stage if it reduces, or else the reduction that it is the epilogue of, and then the stage.
absl::StatusOr<std::vector<int>> ReductionAt(const Position& at) {
  if (at.stage().is_reduction()) return std::vector{at.node};
  const int reduction = at.ReductionBefore(at.node);
  if (reduction < 0 || ReducesRows(*at.flow.stage(reduction))) {
    return Refuse("it reduces nothing, and is no epilogue");
  }
  return std::vector{reduction, at.node};
}

// The first of `nodes` as a plan will find it.
absl::StatusOr<Stage> Flattened(const Position& at, const std::vector<int>& nodes) {
  Schedule scratch = at.schedule;
  return Flatten(scratch, *at.flow.stage(nodes[0]));
}

// One kernel for a stage and perhaps its epilogue.
Plan KernelPlan(const Dataflow& flow, const std::vector<int>& nodes,
                std::function<absl::Status(Schedule&, const Stage&, Epilogue&)> steps) {
  const auto apply = [&flow, nodes,
                      steps = std::move(steps)](Schedule& schedule) -> absl::StatusOr<Applied> {
    Epilogue epilogue;
    if (nodes.size() > 1) epilogue.block = flow.stage(nodes[1])->block;
    TC_ASSIGN_OR_RETURN(const Stage stage, Flatten(schedule, *flow.stage(nodes[0])));
    TC_RETURN_IF_ERROR(steps(schedule, stage, epilogue));
    return Applied{epilogue.is_fused ? nodes : std::vector{nodes[0]}};
  };
  return {nodes, CyclesOfKernel(flow, nodes), apply};
}

absl::StatusOr<Plan> PlanContraction(const Position& at, Context& context) {
  TC_ASSIGN_OR_RETURN(const std::vector<int> nodes, ReductionAt(at));
  TC_ASSIGN_OR_RETURN(const Stage flat, Flattened(at, nodes));
  const std::optional<Contraction> shape = MatchContraction(flat);
  if (!shape) return Refuse("no two inputs are each reused enough for tiles to pay");
  return KernelPlan(at.flow, nodes,
                    [shape, &context](Schedule& schedule, const Stage& stage, Epilogue& epilogue) {
                      return ApplyContraction(schedule, stage, *shape, epilogue, context);
                    });
}

absl::StatusOr<Plan> PlanAttentionAt(const Position& at, Context& context) {
  TC_ASSIGN_OR_RETURN(const std::vector<int> nodes, ReductionAt(at));
  return PlanAttention(at, nodes, context);
}

absl::StatusOr<Plan> PlanItems(const Position& at, const std::vector<int>& nodes,
                               Context& context) {
  const Stage& subject = *at.flow.stage(nodes[0]);
  if (std::all_of(subject.loops.begin(), subject.loops.end(),
                  [](const StageLoop& loop) { return loop.is_reduction; })) {
    return Refuse("it has one result");
  }
  return KernelPlan(at.flow, nodes,
                    [&](Schedule& schedule, const Stage& stage, Epilogue& epilogue) {
                      const auto apply = stage.is_reduction() ? ApplyColumns : ApplyDirectly;
                      return apply(schedule, stage, epilogue, context);
                    });
}

absl::StatusOr<Plan> PlanColumns(const Position& at, Context& context) {
  TC_ASSIGN_OR_RETURN(const std::vector<int> nodes, ReductionAt(at));
  return PlanItems(at, nodes, context);
}

absl::StatusOr<Plan> PlanTranspose(const Position& at, Context& context) {
  TC_ASSIGN_OR_RETURN(const Stage flat, Flattened(at, {at.node}));
  const int input = TransposedInputOf(flat);
  if (input < 0) return Refuse("no input runs across its output");
  return KernelPlan(at.flow, {at.node},
                    [input, &context](Schedule& schedule, const Stage& stage, Epilogue&) {
                      return ApplyTranspose(schedule, stage, input, context);
                    });
}

absl::StatusOr<Plan> PlanMap(const Position& at, Context& context) {
  if (at.stage().is_reduction()) return Refuse("it reduces");
  return PlanItems(at, {at.node}, context);
}

}  // namespace
}  // namespace gpu

RuleSet GpuRules(gpu::Context& context) {
  const auto with = [&](auto plan, auto... options) {
    return [=, &context](const Position& at) { return plan(at, context, options...); };
  };
  return {[&](Schedule& schedule) { gpu::Reshape(schedule, context); },
          {{"attention", NodeKind::kStage, with(gpu::PlanAttentionAt)},
           {"rows", NodeKind::kStage, with(gpu::PlanRows)},
           {"contraction", NodeKind::kStage, with(gpu::PlanContraction)},
           {"patches", NodeKind::kStage, with(gpu::PlanPatches)},
           {"columns", NodeKind::kStage, with(gpu::PlanColumns)},
           {"transpose", NodeKind::kStage, with(gpu::PlanTranspose)},
           {"elementwise", NodeKind::kStage, with(gpu::PlanMap)},
           {"plain loops", NodeKind::kOther, with(gpu::PlanPlainLoops, /*takes_all=*/false)},
           {kSourceOrder, NodeKind::kOther, with(gpu::PlanPlainLoops, /*takes_all=*/true)}},
          gpu::kDescent};
}

}  // namespace tensorc
