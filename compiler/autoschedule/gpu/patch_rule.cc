#include "compiler/autoschedule/gpu/patch_rule.h"

#include <algorithm>
#include <set>

#include "compiler/autoschedule/gpu/direct_rule.h"

namespace tensorc::gpu {
namespace {

// Of one stage in a patch.
constexpr double kMostElements = kShortPart * kShortPart;

bool IsShort(const StageLoop& loop) { return loop.is_literal && loop.size <= kShortPart; }

bool IsSmallProduct(const Stage& stage) {
  const auto is_deep = [](const StageLoop& loop) { return loop.is_reduction && !loop.is_literal; };
  return stage.is_contraction() && !stage.is_deep_contraction() && stage.output_count == 1 &&
         std::ranges::none_of(stage.loops, is_deep);
}

// The stage, and then each small product that only the one before reads.
std::vector<int> ChainTo(const Position& at) {
  std::vector<int> chain = {at.node};
  for (size_t i = 0; i < chain.size(); ++i) {
    for (const Operand& input : at.flow.stage(chain[i])->inputs) {
      const int producer = at.flow.ProducerOf(input.buffer);
      if (i + 1 == chain.size() && producer >= 0 && !at.taken[producer] &&
          at.flow.ConsumersOf(producer).size() == 1 && IsSmallProduct(*at.flow.stage(producer))) {
        chain.push_back(producer);
      }
    }
  }
  return chain;
}

// The loops of the first stage along which some stage of the chain uses its data again.
std::set<int> LoopsOfPatch(std::span<const Stage> chain) {
  const Stage& stage = chain[0];
  const Operand* data = &LargestInputOf(stage);
  std::set<int64_t> strides;
  if (chain.size() > 1) {
    data = &*std::ranges::find(stage.inputs, chain[1].output.buffer, &Operand::buffer);
    for (const int loop : LoopsOfPatch(chain.subspan(1)))
      strides.insert(chain[1].output.strides[loop]);
  }
  std::set<int> loops;
  for (int i = 0; i < stage.rank(); ++i) {
    const StageLoop& loop = stage.loops[i];
    if (!loop.is_reduction && loop.size > 1 && IsShort(loop) &&
        (!data->Uses(i) || strides.contains(data->strides[i]))) {
      loops.insert(i);
    }
  }
  return loops;
}

absl::Status Unroll(Schedule& schedule, const LoopList& loops) {
  for (const StageLoop& loop : loops) TC_RETURN_IF_ERROR(schedule.Unroll(loop.handle));
  return absl::OkStatus();
}

absl::Status ApplyPatches(Schedule& schedule, std::vector<Stage> chain, Context& context) {
  TC_ASSIGN_OR_RETURN(chain[0], SplitAtDivisions(schedule, chain[0], chain[1].output.buffer));
  const Stage& last = chain[0];
  const std::set<int> in_patch = LoopsOfPatch(chain);
  const auto where = [&](absl::FunctionRef<bool(int)> test) {
    return LoopsAt(last, LoopsByStride(last, last.output, test));
  };
  const LoopList items =
      where([&](int i) { return !last.loops[i].is_reduction && !in_patch.contains(i); });
  const LoopList patch = where([&](int i) { return in_patch.contains(i); });
  const LoopList steps = where([&](int i) { return last.loops[i].is_reduction; });
  if (items.empty() || patch.empty() || CountOf(patch) > kMostElements || items.back().size < 8) {
    return Refuse("its stages share no small patch");
  }
  TC_RETURN_IF_ERROR(PutInOrder(schedule, items + patch + steps));
  for (const Stage& producer : std::span(chain).subspan(1)) {
    TC_RETURN_IF_ERROR(schedule.ComputeAt(producer.block, items.back().handle));
    TC_RETURN_IF_ERROR(schedule.SetScope(producer.block, 0, "local"));
    TC_ASSIGN_OR_RETURN(const Stage moved, ReadStage(schedule, producer.block));
    if (!moved.is_literal() || moved.SpatialIterations() > kMostElements ||
        moved.Iterations() * CountOf(items) > 2 * producer.Iterations()) {
      return Refuse("several patches would compute the same elements");
    }
    TC_RETURN_IF_ERROR(Unroll(schedule, moved.loops));
  }
  if (!steps.empty()) TC_RETURN_IF_ERROR(Accumulate(schedule, last.block, steps[0]).status());
  TC_RETURN_IF_ERROR(Unroll(schedule, patch + steps));
  TC_ASSIGN_OR_RETURN(const StageLoop all, FuseAll(schedule, items));
  return MakeGrid(schedule, all,
                  context.GroupSize(std::min<int64_t>(GroupSizeFor(all, context), 128)), 1)
      .status();
}

}  // namespace

absl::StatusOr<Plan> PlanPatches(const Position& at, Context& context) {
  const std::vector<int> nodes = ChainTo(at);
  if (nodes.size() < 2 || at.stage().output_count != 1 ||
      (at.stage().is_reduction() && !IsSmallProduct(at.stage()))) {
    return Refuse("no small product leads to it");
  }
  std::vector<Stage> chain;
  for (const int node : nodes) chain.push_back(*at.flow.stage(node));
  const auto apply = [chain, nodes, &context](Schedule& schedule) -> absl::StatusOr<Applied> {
    TC_RETURN_IF_ERROR(ApplyPatches(schedule, chain, context));
    return Applied{nodes};
  };
  return Plan{nodes, CyclesOfKernel(at.flow, nodes), apply};
}

}  // namespace tensorc::gpu
