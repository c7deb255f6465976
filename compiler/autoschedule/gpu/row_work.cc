#include "compiler/autoschedule/gpu/row_work.h"

#include <string>

#include "compiler/analysis/reduction.h"

namespace tensorc::gpu {
namespace {

absl::Status ReducePerWorkItem(Schedule& schedule, const BlockHandle& block, const Dealt& dealt,
                               const std::string& scope) {
  TC_ASSIGN_OR_RETURN(const Accumulation blocks,
                      Accumulate(schedule, block, dealt.threads[0], dealt.threads + dealt.lanes));
  if (scope != "local") TC_RETURN_IF_ERROR(schedule.SetScope(blocks.start, 0, scope));
  TC_ASSIGN_OR_RETURN(const LoopList start,
                      InnerLoopsOf(schedule, blocks.start, 1 + dealt.lanes.size()));
  TC_RETURN_IF_ERROR(Launch(schedule, {{start[0]}, {}, {start.begin() + 1, start.end()}}));
  return Launch(schedule, dealt);
}

// Each work-item takes whole results, and reads their terms in vectors.
absl::Status SpreadResults(Schedule& schedule, const Stage& stage, int64_t threads) {
  const auto loops = [&](bool reduce) {
    return LoopsByStride(stage, LargestInputOf(stage),
                         [&](int i) { return stage.loops[i].is_reduction == reduce; });
  };
  LoopList steps = LoopsAt(stage, loops(true));
  const LoopList results = LoopsAt(stage, loops(false));
  TC_RETURN_IF_ERROR(PutInOrder(schedule, results + steps));
  TC_ASSIGN_OR_RETURN(const LoopList last,
                      SplitInto(schedule, steps.back(), {LanesAlong(stage, loops(true).back())}));
  steps.back() = last[0];
  TC_ASSIGN_OR_RETURN(const Dealt dealt, Deal(schedule, results, 1, {threads}));
  TC_RETURN_IF_ERROR(Accumulate(schedule, stage.block, steps[0], {last[1]}).status());
  TC_ASSIGN_OR_RETURN(const LoopList lanes, InnerLoopsOf(schedule, stage.block, 1));
  TC_RETURN_IF_ERROR(Accumulate(schedule, stage.block, lanes[0]).status());
  return Launch(schedule, {dealt.threads, {last[0], lanes[0]}, {last[1]}});
}

}  // namespace

absl::Status SpreadOverRow(Schedule& schedule, Stage stage, int64_t threads, bool has_group) {
  if (stage.Iterations() == 1 && stage.loops.empty()) return absl::OkStatus();
  TC_ASSIGN_OR_RETURN(stage, Flatten(schedule, stage));
  if (stage.is_reduction() && stage.SpatialIterations() > 1)
    return SpreadResults(schedule, stage, threads);
  const Operand& guide = stage.is_reduction() ? LargestInputOf(stage) : stage.output;
  const std::vector<int> order = LoopsByStride(stage, guide, [](int) { return true; });
  const LoopList nest = LoopsAt(stage, order);
  const auto shared_out = HasUnfusableDepth(stage) ? nest.end() - 1 : nest.begin();
  TC_RETURN_IF_ERROR(PutInOrder(schedule, nest));
  TC_ASSIGN_OR_RETURN(Dealt dealt, Deal(schedule, {shared_out, nest.end()},
                                        LanesAlong(stage, order.back()), {threads}));
  dealt.turns.insert(dealt.turns.begin(), nest.begin(), shared_out);
  TC_RETURN_IF_ERROR(PutInOrder(schedule, dealt.threads + dealt.turns + dealt.lanes));
  if (!stage.is_reduction()) return Launch(schedule, dealt);

  TC_RETURN_IF_ERROR(ReducePerWorkItem(schedule, stage.block, dealt, "local"));
  // Each level leaves the block as the loops that combine its partial results.
  TC_ASSIGN_OR_RETURN(const LoopList rest,
                      InnerLoopsOf(schedule, stage.block, 1 + dealt.lanes.size()));
  TC_RETURN_IF_ERROR(ReducePerWorkItem(schedule, stage.block,
                                       {{rest[0]}, {rest.begin() + 1, rest.end()}}, "shared"));
  const absl::StatusOr<Reduction> reduction = MatchReduction(stage.stmt.As<Block>()->body);
  const bool is_group_sum = has_group && threads > kCombiners && reduction.ok() &&
                            reduction->reducer == Reducer::kSum &&
                            stage.output.buffer->type == kFloat32;
  if (threads > kCombiners && !is_group_sum) {
    TC_ASSIGN_OR_RETURN(const LoopList partials, InnerLoopsOf(schedule, stage.block, 1));
    TC_ASSIGN_OR_RETURN(
        const Dealt combiners,
        Deal(schedule, partials, 1, {threads > 4 * kCombiners ? kCombiners : kCombiners / 2}));
    TC_RETURN_IF_ERROR(ReducePerWorkItem(schedule, stage.block, combiners, "shared"));
  }
  TC_ASSIGN_OR_RETURN(const LoopList last, InnerLoopsOf(schedule, stage.block, 1));
  TC_RETURN_IF_ERROR(Accumulate(schedule, stage.block, last[0]).status());
  return is_group_sum ? schedule.Annotate(last[0].handle, kReduceInLanes, 1)
                      : schedule.Unroll(last[0].handle);
}

}  // namespace tensorc::gpu
