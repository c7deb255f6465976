#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_BLOCKING_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_BLOCKING_H_

#include <array>

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/cpu/register_tile.h"

namespace tensorc {

// A tiled reduction, counted in register tiles. The panel is the operand that all rows share.
struct TileGrid {
  double batches = 1;  // Of loops that every operand depends on.
  double columns = 1;  // Of loops that only the panel depends on.
  double rows = 1;     // Of loops that the panel does not depend on.
  double depth = 1;    // Steps of the reduction.
  double panel_step_bytes =
      0;                       // What one tile reads of the panel at each step; 0 if there is none.
  double row_step_bytes = 0;   // The same for the other operands.
  bool packs_panel = false;    // During the call, in each task anew.
  bool streams_panel = false;  // From where it lies, with a long way from one step to the next.
  double weight_bytes = 0;     // Of a constant panel, for one batch.
  double row_bytes = 0;        // What the other operands hold for each row of tiles.
  // The batches, columns and rows where the call gives 1 for every unknown.
  std::array<double, 3> least = {1, 1, 1};
  bool has_epilogue = false;
  bool has_producers = false;
  bool is_depth_literal = true;
  bool is_literal = true;
};

// How much of each direction of the grid one task, or one pass over the output, takes.
struct Blocking {
  double batches = 1;
  double columns = 1;
  double rows = 1;
  double depth = 1;
  // A block of rows stays in the second-level cache and the weights pass by, a column at a time.
  bool streams_weights = false;
  bool is_parallel = false;
  bool pulls_producers = false;  // Each task is to compute what it reads of them.
};

// Keeps a block of the panel in the second-level cache and a tile's rows in the first, and makes
// enough tasks of equal size for the cores.
Blocking ChooseBlocking(const Stage& stage, const RegisterTile& tile, const TileGrid& grid,
                        RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_BLOCKING_H_
