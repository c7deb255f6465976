#include "compiler/autoschedule/cpu/write_back.h"

#include <algorithm>
#include <bit>

#include "compiler/autoschedule/loops.h"

namespace tensorc {
namespace {

// Beyond this, a copy of the epilogue for every register costs more to compile than it saves.
constexpr int kMostUnrolledOperations = 8;

int LoopCountOf(const RegisterTile& tile) {
  return (tile.row_loop >= 0 ? 1 : 0) + (tile.vectors > 1 ? 1 : 0) + 1;
}

absl::StatusOr<Schedule::Loops> TileLoopsOf(const Schedule& schedule, const BlockHandle& block,
                                            const RegisterTile& tile, int inner_loops = 0) {
  TC_ASSIGN_OR_RETURN(const Schedule::Loops loops, schedule.GetLoops(block));
  if (std::ssize(loops) < inner_loops + LoopCountOf(tile)) {
    return Error(kInternalError, "a block of a register tile lacks the tile's loops");
  }
  return Schedule::Loops(loops.end() - inner_loops - LoopCountOf(tile), loops.end() - inner_loops);
}

}  // namespace

absl::Status KeepInRegisters(Schedule& schedule, const BlockHandle& block, const RegisterTile& tile,
                             int inner_loops) {
  TC_ASSIGN_OR_RETURN(const auto loops, TileLoopsOf(schedule, block, tile, inner_loops));
  for (size_t i = 0; i + 1 < loops.size(); ++i) TC_RETURN_IF_ERROR(schedule.Unroll(loops[i]));
  return schedule.Vectorize(loops.back());
}

absl::Status ScheduleWriteBack(Schedule& schedule, const BlockHandle& block,
                               const RegisterTile& tile, TileHome home) {
  TC_ASSIGN_OR_RETURN(const auto loops, TileLoopsOf(schedule, block, tile));
  TC_ASSIGN_OR_RETURN(const Stage stage, ReadStage(schedule, block, loops[0].var));
  const bool is_long = stage.operations > kMostUnrolledOperations;
  const auto is_tile = [](const Operand& input) {
    return input.buffer->scope == Scope::kLocal && !input.indices.empty();
  };
  const auto registers = std::find_if(stage.inputs.begin(), stage.inputs.end(), is_tile);
  if (is_long && home == TileHome::kRegisters && registers != stage.inputs.end()) {
    TC_ASSIGN_OR_RETURN(const BlockHandle spill, schedule.Pack(block, registers->buffer, loops[0]));
    TC_RETURN_IF_ERROR(KeepInRegisters(schedule, spill, tile));
  }
  LoopList outer(stage.loops.begin(), stage.loops.end() - 1);
  LoopList vectorized = {stage.loops.back()};
  if (tile.row_loop >= 0 && stage.output.strides.back() != 1 && stage.output.strides[0] == 1) {
    const auto side =
        std::min(tile.lanes, static_cast<int64_t>(std::bit_ceil<uint64_t>(tile.rows)));
    TC_ASSIGN_OR_RETURN(const Halves rows, SplitBy(schedule, outer[0], side));
    outer = LoopList(outer.begin() + 1, outer.end()) + rows.outer;
    vectorized = vectorized + rows.inner;
    TC_RETURN_IF_ERROR(PutInOrder(schedule, outer + vectorized));
  }
  for (const StageLoop& loop : is_long ? LoopList() : outer)
    TC_RETURN_IF_ERROR(schedule.Unroll(loop.handle));
  for (const StageLoop& loop : vectorized) TC_RETURN_IF_ERROR(schedule.Vectorize(loop.handle));
  return absl::OkStatus();
}

absl::Status CombineLanes(Schedule& schedule, const BlockHandle& block, const RegisterTile& tile) {
  TC_ASSIGN_OR_RETURN(Schedule::Loops loops, TileLoopsOf(schedule, block, tile));
  if (tile.row_loop >= 0) {
    TC_RETURN_IF_ERROR(schedule.Unroll(loops[0]));
    loops.erase(loops.begin());
  }
  // The vectors are first combined lane by lane.
  if (tile.vectors > 1) {
    TC_ASSIGN_OR_RETURN(const auto blocks, schedule.CacheAccumulator(block, loops[0], {loops[1]}));
    TC_RETURN_IF_ERROR(schedule.Unroll(loops[0]));
    for (const BlockHandle& part : {blocks.start, blocks.update}) {
      TC_ASSIGN_OR_RETURN(const Schedule::Loops own, schedule.GetLoops(part));
      TC_RETURN_IF_ERROR(schedule.Vectorize(own.back()));
    }
    TC_ASSIGN_OR_RETURN(loops, schedule.GetLoops(block));
  }
  TC_RETURN_IF_ERROR(schedule.CacheAccumulator(block, loops.back()).status());
  return schedule.Annotate(loops.back(), kReduceInLanes, 1);
}

}  // namespace tensorc
