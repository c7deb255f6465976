#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_REGISTER_TILE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_REGISTER_TILE_H_

#include <cstdint>
#include <vector>

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/stage.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

// The accumulators of a reduction: `rows` by `vectors` registers of `lanes` lanes.
struct RegisterTile {
  int vector_loop = -1;  // If it is a reduction loop, the lanes are combined at the end.
  int row_loop = -1;     // A spatial loop, or -1.
  int64_t lanes = 1;
  int64_t vectors = 1;
  int64_t rows = 1;
  int64_t products_per_lane = 1;  // More for an integer dot-product instruction.
  int dot_loop = -1;              // Whose steps those products are.
  std::vector<bool> packs;        // For each input, whether it is copied into loop order.
  double cycles = 0;              // Estimated, for the whole stage.

  int64_t width() const { return lanes * vectors; }
};

// A loop around a stage that runs it `count` times on new rows. An operand that it does not move
// is packed once for all of them.
struct Repetition {
  Var loop;
  double count = 1;

  bool Moves(const Operand& input) const { return !loop || UsesVar(input.address, loop); }
};

// The tiles worth trying, fastest first by a model of the target's ports and caches. There is none
// if no loop repeats.
std::vector<RegisterTile> RateRegisterTiles(const Stage& stage, const Repetition& repetition,
                                            const RuleContext& context);

// Decides on one of those, and on what it packs.
RegisterTile ChooseRegisterTile(const Stage& stage, const std::vector<RegisterTile>& tiles,
                                Decisions& decisions);

// Whether the whole reduction is written out: it is short, and each register has its own input, as
// in a depthwise convolution or a pooling.
bool UnrollsWindow(const Stage& stage, const RegisterTile& tile);

// Whether a deep reduction reads the input once, from beyond the core's caches, in rows that run
// along the spatial loop `along`. Such rows are best read side by side, a few at a time.
bool IsStreamed(const Stage& stage, const Operand& input, int along, const CpuTarget& cpu);

// Whether the input is loaded as vectors that all rows of the tile share.
bool IsPanel(const Operand& input, const RegisterTile& tile);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_REGISTER_TILE_H_
