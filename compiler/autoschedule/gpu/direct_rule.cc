#include "compiler/autoschedule/gpu/direct_rule.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "compiler/ir/traverse.h"

namespace tensorc::gpu {
namespace {

// A window of at most this many elements is written out.
constexpr double kMostUnrolledSteps = 32;
// Tiles narrower than this gain less than their barrier costs.
constexpr int64_t kNarrowestTile = 8;

absl::Status AccumulateInRegisters(Schedule& schedule, const Stage& stage, const LoopList& steps,
                                   bool has_lanes, Epilogue& epilogue, Context& context) {
  TC_ASSIGN_OR_RETURN(const Accumulation blocks, Accumulate(schedule, stage.block, steps[0]));
  epilogue.FuseIntoWriteBack(schedule, context);
  if (!has_lanes) return absl::OkStatus();
  for (const BlockHandle& block : {blocks.start, stage.block}) {
    TC_ASSIGN_OR_RETURN(const LoopList lanes, InnerLoopsOf(schedule, block, 1));
    TC_RETURN_IF_ERROR(schedule.Vectorize(lanes[0].handle));
  }
  return absl::OkStatus();
}

}  // namespace

int64_t GroupSizeFor(const StageLoop& items, const Context& context) {
  if (!items.is_literal) return context.GroupSize();
  const auto spread =
      static_cast<int64_t>(static_cast<double>(items.size) / context.compute_units());
  const auto all = static_cast<int64_t>(std::bit_ceil<uint64_t>(items.size));
  return context.GroupSize(std::min(std::clamp<int64_t>(spread, 2 * kWarp, 256), all));
}

absl::StatusOr<LoopList> MakeGrid(Schedule& schedule, const StageLoop& items, int64_t group,
                                  int64_t turns) {
  TC_ASSIGN_OR_RETURN(
      const LoopList parts,
      SplitInto(schedule, items, turns > 1 ? std::vector{turns, group} : std::vector{group}));
  const LoopList own(parts.begin() + 1, parts.end() - 1);
  TC_RETURN_IF_ERROR(PutInOrder(schedule, LoopList{parts.back()} + own));
  TC_RETURN_IF_ERROR(schedule.Bind(parts[0].handle, "blockIdx.x"));
  TC_RETURN_IF_ERROR(schedule.Bind(parts.back().handle, "threadIdx.x"));
  return own;
}

absl::Status ApplyDirectly(Schedule& schedule, const Stage& stage, Epilogue& epilogue,
                           Context& context) {
  const auto is_spatial = [&](int i) { return !stage.loops[i].is_reduction; };
  const std::vector<int> spatial = LoopsByStride(stage, stage.output, is_spatial);
  if (spatial.empty()) return Refuse("block '", stage.name, "' has one result");
  LoopList items = LoopsAt(stage, spatial);
  LoopList steps;
  for (const StageLoop& loop : stage.loops) {
    if (loop.is_reduction) steps.push_back(loop);
  }
  const bool is_large = stage.SpatialIterations() >= kLanes * context.FullDevice();
  LoopList lanes;
  if ((steps.empty() || stage.SpatialIterations() >= context.FullDevice()) &&
      stage.output_count == 1 && LanesAlong(stage, spatial.back()) > 1) {
    TC_ASSIGN_OR_RETURN(const LoopList parts, SplitInto(schedule, items.back(), {kLanes}));
    items.back() = parts[0];
    lanes = {parts[1]};
  }
  TC_RETURN_IF_ERROR(PutInOrder(schedule, items + steps + lanes));
  TC_ASSIGN_OR_RETURN(const StageLoop all, FuseAll(schedule, items));

  // Each work-item needs 16 bytes or more on their way to keep the memory busy.
  const int64_t enough = lanes.empty() && (is_large || !all.is_literal) ? kLanes : 1;
  const int64_t turns =
      steps.empty() ? context.decisions.Choose(stage.name + ".turns", enough, {1, 2, 4, 8}) : 1;
  const int64_t group = context.decisions.Choose(
      stage.name + ".group", GroupSizeFor(all, context),
      {context.GroupSize(64), context.GroupSize(128), context.GroupSize(256)});
  TC_ASSIGN_OR_RETURN(LoopList unrolled, MakeGrid(schedule, all, group, turns));
  if (!steps.empty()) {
    // A reduction of several values, such as argmax, accumulates where it stands.
    const bool is_private = context.Attempt(schedule, "accumulators", [&](Schedule& trial) {
      return AccumulateInRegisters(trial, stage, steps, !lanes.empty(), epilogue, context);
    });
    epilogue.is_fused &= is_private;
    if (CountOf(steps) <= kMostUnrolledSteps && IsLiteral(steps)) unrolled = steps;
  }
  for (const StageLoop& loop : unrolled) TC_RETURN_IF_ERROR(schedule.Unroll(loop.handle));
  return lanes.empty() ? absl::OkStatus() : schedule.Vectorize(lanes[0].handle);
}

int TransposedInputOf(const Stage& stage) {
  const int written = FastestLoopOf(stage, stage.output);
  const auto runs_across = [&](const Operand& input) {
    const int read = FastestLoopOf(stage, input);
    return read >= 0 && written >= 0 && read != written && std::abs(input.strides[read]) == 1 &&
           std::abs(input.strides[written]) >= kNarrowestTile &&
           stage.loops[read].size >= kNarrowestTile;
  };
  const auto input = std::find_if(stage.inputs.begin(), stage.inputs.end(), runs_across);
  if (stage.is_reduction() || input == stage.inputs.end() ||
      stage.loops[written].size < kNarrowestTile) {
    return -1;
  }
  return static_cast<int>(input - stage.inputs.begin());
}

absl::Status ApplyTranspose(Schedule& schedule, const Stage& stage, int position,
                            Context& context) {
  const Operand* input = &stage.inputs[position];
  const int written = FastestLoopOf(stage, stage.output);
  const int read = FastestLoopOf(stage, *input);
  std::vector<Decisions::Option> sides;
  for (const int64_t side : {kWarp, 2 * kWarp, kWarp / 2, kNarrowestTile}) {
    if (side * (side + 1) * stage.widest_bytes > context.limits.local_memory_bytes) continue;
    sides.push_back({side, 1 + 0.1 * static_cast<double>(sides.size())});
  }
  if (sides.empty()) return Refuse("no tile fits in local memory");
  const int64_t side = context.decisions.Choose(stage.name + ".tile", sides);

  TC_ASSIGN_OR_RETURN(const LoopList rows, SplitInto(schedule, stage.loops[read], {side}));
  TC_ASSIGN_OR_RETURN(const LoopList columns, SplitInto(schedule, stage.loops[written], {side}));
  const auto is_other = [&](int i) { return i != read && i != written; };
  const LoopList tiles =
      LoopsAt(stage, LoopsByStride(stage, stage.output, is_other)) + LoopList{rows[0], columns[0]};
  const LoopList tile = {rows[1], columns[1]};
  TC_RETURN_IF_ERROR(PutInOrder(schedule, tiles + tile));
  TC_ASSIGN_OR_RETURN(const StageLoop grid, FuseAll(schedule, tiles));
  TC_RETURN_IF_ERROR(schedule.Bind(grid.handle, "blockIdx.x"));
  TC_ASSIGN_OR_RETURN(const BlockHandle copy,
                      schedule.Pack(stage.block, input->buffer, tile[0].handle, input->occurrence));
  TC_RETURN_IF_ERROR(schedule.SetScope(copy, 0, "shared"));
  // With an odd stride, a column lies in as many banks as a row.
  TC_RETURN_IF_ERROR(schedule.StorageAlign(copy, 0, 0, 2, 1));
  TC_ASSIGN_OR_RETURN(const LoopList fill, InnerLoopsOf(schedule, copy, 2));
  for (const LoopList& nest : {LoopList{fill[1], fill[0]}, tile}) {
    TC_ASSIGN_OR_RETURN(
        const Dealt dealt,
        Deal(schedule, nest, 1, {context.GroupSize(std::min<int64_t>(side * side / 8, 256))}));
    TC_RETURN_IF_ERROR(Launch(schedule, dealt));
  }
  return absl::OkStatus();
}

}  // namespace tensorc::gpu
