#include "compiler/autoschedule/gpu/gpu_rules.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/gpu/contraction_rule.h"
#include "compiler/autoschedule/gpu/direct_rule.h"
#include "compiler/autoschedule/gpu/row_rule.h"
#include "compiler/autoschedule/prepare.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace gpu {
namespace {

// A GPU does about this many operations in the time that it takes to store and load an element.
constexpr int kFreeOperations = 40;

// An independent loop around stages makes a better grid than each of them would.
constexpr Descent kDescent = Descent::kNotIntoIndependentLoops;

// Contractions keep their inputs in memory, so that copying a slice stays a plain copy.
bool IsCheaperAgain(const Stage& producer, const std::vector<Stage>& consumers) {
  const auto is_full_size = [&](const Operand& input) { return producer.ReuseOf(input) == 1; };
  if (std::count_if(producer.inputs.begin(), producer.inputs.end(), is_full_size) > 1) {
    return false;
  }
  double operations = 0;
  for (const Stage& consumer : consumers) {
    if (MatchContraction(consumer) || consumer.operations > 2 * kFreeOperations) return false;
    ForEachExpr(consumer.stmt, [&](const Expr& expr) {
      if (expr->buffer == producer.output.buffer)
        operations += consumer.Iterations() * producer.operations;
    });
  }
  return operations <= kFreeOperations * producer.Iterations() &&
         producer.Iterations() * kWarp > consumers[0].SpatialIterations();
}

// Cuts a deep reduction with too few results for the device into parts, which a later kernel
// combines.
absl::Status SplitDeepReduction(Schedule& schedule, const Stage& original) {
  const double results = original.SpatialIterations();
  const double depth = original.Iterations() / results;
  const int fastest = FastestLoopOf(original, LargestInputOf(original));
  // A row takes a work-group, a tile of a contraction about 64 x 64 results, a column a work-item.
  double wanted = kComputeUnits * 1024;
  double least_part = kWarp;
  if (MatchContraction(original)) {
    wanted = kComputeUnits * 64 * 64;
    least_part = 256;
  } else if (fastest >= 0 && original.loops[fastest].is_reduction) {
    wanted = kComputeUnits * 8;
    least_part = 8192;
  }
  const auto is_unknown = [](const StageLoop& loop) {
    return loop.is_reduction && !loop.is_literal;
  };
  const bool may_be_deep = results * 32 <= wanted &&
                           std::any_of(original.loops.begin(), original.loops.end(), is_unknown);
  const double parts = std::min(wanted / results, depth / least_part);
  if (parts < 4 && !may_be_deep) return absl::OkStatus();

  TC_ASSIGN_OR_RETURN(const Stage stage, Flatten(schedule, original));
  const std::vector<int> steps = LoopsByStride(stage, LargestInputOf(stage), [&](int i) {
    return stage.loops[i].is_reduction && stage.loops[i].size > 1;
  });
  if (steps.empty()) return Refuse("each result has one term");
  const StageLoop& outermost = stage.loops[steps[0]];
  const double within = depth / static_cast<double>(outermost.size);
  const double each = (may_be_deep ? 2 * least_part : depth / parts) / within;
  // A power of two keeps vectors aligned.
  const auto factor = static_cast<int64_t>(std::exp2(std::ceil(std::log2(std::max(each, 1.0)))));
  TC_ASSIGN_OR_RETURN(const LoopList halves, SplitInto(schedule, outermost, {factor}));
  const auto is_spatial = [&](int i) { return !stage.loops[i].is_reduction; };
  const LoopList spatial = LoopsAt(stage, LoopsByStride(stage, stage.output, is_spatial));
  LoopList rest = LoopsAt(stage, steps);
  rest[0] = halves[1];
  TC_RETURN_IF_ERROR(PutInOrder(schedule, LoopList{halves[0]} + spatial + rest));
  TC_ASSIGN_OR_RETURN(const Accumulation blocks,
                      Accumulate(schedule, stage.block, halves[0], {halves[0]}));
  return schedule.SetScope(blocks.start, 0, "global");
}

void Reshape(Schedule& schedule, Context& context) {
  InlineStages(schedule, context, Direction::kBackwards, IsCheaperAgain);
  const Dataflow flow(schedule, kDescent);
  for (int node = 0; node < flow.size(); ++node) {
    const Stage* stage = flow.stage(node);
    if (stage == nullptr || !stage->is_reduction() || flow.IsPrecomputed(node)) continue;
    context.Attempt(schedule, "parts",
                    [&](Schedule& trial) { return SplitDeepReduction(trial, *stage); });
  }
}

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

absl::StatusOr<Plan> PlanItems(const Position& at, const std::vector<int>& nodes,
                               Context& context) {
  const Stage& subject = *at.flow.stage(nodes[0]);
  if (std::all_of(subject.loops.begin(), subject.loops.end(),
                  [](const StageLoop& loop) { return loop.is_reduction; })) {
    return Refuse("it has one result");
  }
  return KernelPlan(at.flow, nodes,
                    [&](Schedule& schedule, const Stage& stage, Epilogue& epilogue) {
                      return ApplyDirectly(schedule, stage, epilogue, context);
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
  const auto with = [&](auto plan) {
    return [&context, plan](const Position& at) { return plan(at, context); };
  };
  return {[&](Schedule& schedule) { gpu::Reshape(schedule, context); },
          {{"rows", NodeKind::kStage, with(gpu::PlanRows)},
           {"contraction", NodeKind::kStage, with(gpu::PlanContraction)},
           {"columns", NodeKind::kStage, with(gpu::PlanColumns)},
           {"transpose", NodeKind::kStage, with(gpu::PlanTranspose)},
           {"elementwise", NodeKind::kStage, with(gpu::PlanMap)},
           {kSourceOrder, NodeKind::kOther, with(gpu::PlanPlainLoops)}},
          gpu::kDescent};
}

}  // namespace tensorc
