#include "compiler/autoschedule/gpu/columns_rule.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "compiler/autoschedule/gpu/direct_rule.h"
#include "compiler/ir/ops.h"

namespace tensorc::gpu {
namespace {

// Each work-item takes at least this many steps, and reads as many ahead.
constexpr int64_t kSteps = 8;

int64_t PowerOfTwo(double wanted, int64_t least, int64_t most) {
  const double within = std::clamp<double>(wanted, static_cast<double>(std::min(least, most)),
                                           static_cast<double>(most));
  return static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(within)));
}

absl::Status LaunchFused(Schedule& schedule, Dealt dealt) {
  TC_ASSIGN_OR_RETURN(const StageLoop items, FuseAll(schedule, dealt.threads));
  dealt.threads = {items};
  return Launch(schedule, dealt);
}

absl::Status ApplyInTeams(Schedule& schedule, const Stage& stage, Epilogue& epilogue,
                          Context& context) {
  const auto loops = [&](const Operand& guide, bool reduce) {
    return LoopsByStride(stage, guide,
                         [&](int i) { return stage.loops[i].is_reduction == reduce; });
  };
  const std::vector<int> spatial = loops(stage.output, false);
  LoopList items = LoopsAt(stage, spatial);
  const LoopList steps = LoopsAt(stage, loops(LargestInputOf(stage), true));
  const int64_t lanes = LanesAlong(stage, spatial.back());
  const double vectors = PlannedCountOf(items) / static_cast<double>(lanes);
  const double depth = CountOf(steps);
  const int64_t group = context.GroupSize();
  // Narrow groups spread a few results over more compute units, but each reads whole sectors.
  const int64_t widest = PowerOfTwo(vectors / context.compute_units(), 16 / lanes, kWarp);
  const int64_t wanted = PowerOfTwo(std::min(depth / 4, 2 * context.FullDevice() / vectors), 1,
                                    std::max<int64_t>(group / widest, 1));
  const int64_t teams = context.decisions.Choose(stage.name + ".teams", wanted,
                                                 {1, context.GroupSize(8), context.GroupSize(32)});
  const int64_t width = std::min(widest, group / teams);
  if (teams < kLanes) return Refuse("its results fill the device");
  if (teams * width * lanes * stage.widest_bytes > context.limits.local_memory_bytes) {
    return Refuse("the partial results do not fit in local memory");
  }

  TC_RETURN_IF_ERROR(PutInOrder(schedule, items + steps));
  TC_ASSIGN_OR_RETURN(const LoopList last, SplitInto(schedule, items.back(), {lanes}));
  items.back() = last[0];
  TC_ASSIGN_OR_RETURN(const StageLoop all, FuseAll(schedule, items));
  TC_ASSIGN_OR_RETURN(const LoopList across, SplitInto(schedule, all, {width}));
  TC_RETURN_IF_ERROR(schedule.Bind(across[0].handle, "blockIdx.x"));
  return ShareDepth(schedule, stage.block, across[1], last[1], steps, teams, epilogue, context);
}

}  // namespace

absl::Status ShareDepth(Schedule& schedule, const BlockHandle& block, const StageLoop& vectors,
                        const StageLoop& lanes, const LoopList& steps, int64_t teams,
                        Epilogue& epilogue, Context& context) {
  TC_ASSIGN_OR_RETURN(const StageLoop whole, FuseAll(schedule, steps));
  const auto ahead = std::min(kSteps, CeilDiv(whole.size, teams));
  TC_ASSIGN_OR_RETURN(const LoopList down, SplitInto(schedule, whole, {ahead, teams}));
  const LoopList threads = {down[2], vectors};
  TC_RETURN_IF_ERROR(PutInOrder(schedule, threads + LoopList{down[0], down[1], lanes}));

  // First in registers, and then into local memory. Each leaves the block as what combines.
  Dealt dealt = {threads, {down[1]}, {lanes}};
  for (const bool is_shared : {false, true}) {
    const StageLoop& team = dealt.threads[0];
    TC_ASSIGN_OR_RETURN(
        const Accumulation blocks,
        AccumulatePadded(schedule, block, team, {team}, {}, is_shared ? LoopList() : down));
    if (is_shared) TC_RETURN_IF_ERROR(schedule.SetScope(blocks.start, 0, "shared"));
    TC_ASSIGN_OR_RETURN(const LoopList start, InnerLoopsOf(schedule, blocks.start, 3));
    TC_RETURN_IF_ERROR(LaunchFused(schedule, {{start[0], start[1]}, {}, {start[2]}}));
    TC_RETURN_IF_ERROR(LaunchFused(schedule, dealt));
    TC_ASSIGN_OR_RETURN(const LoopList rest, InnerLoopsOf(schedule, block, 3));
    dealt = {{rest[0], rest[1]}, {}, {rest[2]}};
  }
  const LoopList results = {dealt.threads[1], dealt.lanes[0]};
  TC_RETURN_IF_ERROR(PutInOrder(schedule, results + LoopList{dealt.threads[0]}));
  TC_RETURN_IF_ERROR(Accumulate(schedule, block, dealt.threads[0]).status());
  epilogue.FuseIntoWriteBack(schedule, context);
  TC_RETURN_IF_ERROR(schedule.Unroll(dealt.threads[0].handle));
  return LaunchFused(schedule, {results});
}

absl::Status ApplyColumns(Schedule& schedule, const Stage& stage, Epilogue& epilogue,
                          Context& context) {
  const bool may_share = stage.output_count == 1 && !HasUnfusableDepth(stage) &&
                         !std::ranges::all_of(stage.loops, &StageLoop::is_reduction);
  if (may_share && context.Attempt(schedule, "a shared depth", [&](Schedule& trial) {
        return ApplyInTeams(trial, stage, epilogue, context);
      })) {
    return absl::OkStatus();
  }
  return ApplyDirectly(schedule, stage, epilogue, context);
}

}  // namespace tensorc::gpu
