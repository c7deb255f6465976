#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_WRITE_BACK_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_WRITE_BACK_H_

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/cpu/register_tile.h"
#include "compiler/autoschedule/stage.h"

// The blocks around a register tile's update. Each ends in the tile's loops: rows if it has any,
// then vectors if it has several, then lanes.
namespace tensorc {

// Unrolls the rows and the vectors and vectorizes the lanes, so that the tile stays in registers.
// `inner_loops` more loops follow the lanes.
absl::Status KeepInRegisters(Schedule& schedule, const BlockHandle& block, const RegisterTile& tile,
                             int inner_loops = 0);

enum class TileHome : uint8_t { kRegisters, kMemory };

// Stores the tile, through a transpose if the output runs along its rows.
absl::Status ScheduleWriteBack(Schedule& schedule, const BlockHandle& block,
                               const RegisterTile& tile, TileHome home);

// Makes the write-back of a tile whose lanes run along the reduction combine them by halving.
absl::Status CombineLanes(Schedule& schedule, const BlockHandle& block, const RegisterTile& tile);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_WRITE_BACK_H_
