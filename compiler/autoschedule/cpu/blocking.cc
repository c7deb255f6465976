#include "compiler/autoschedule/cpu/blocking.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tensorc {
namespace {

// As many rows as the hardware prefetcher follows at once, and as a cache has ways.
constexpr int64_t kStreams = 8;
// Until the hardware prefetcher has caught up with a new row.
constexpr double kStreamStartCycles = 200;
constexpr double kTaskOverheadCycles = 300;

int64_t Whole(double number) {
  return std::max<int64_t>(static_cast<int64_t>(std::min(number, 1e15)), 1);
}

// A model's weights come from memory at each call. Whichever operand stays in cache is waited for
// once, so that should be the smaller. Symbolic rows may be few.
bool StreamsWeights(const TileGrid& grid, const CpuTarget& cpu) {
  return grid.is_depth_literal && grid.weight_bytes > static_cast<double>(cpu.l1_bytes) &&
         grid.weight_bytes >
             std::min(static_cast<double>(cpu.l2_bytes) / 2, grid.least[2] * grid.row_bytes / 2);
}

double ChooseDepth(const Stage& stage, const TileGrid& grid, RuleContext& context) {
  if (grid.panel_step_bytes == 0) return grid.depth;
  const auto l1 = static_cast<double>(context.cpu.l1_bytes);
  const auto l2 = static_cast<double>(context.cpu.l2_bytes);
  int64_t depth =
      Whole(std::min(l2 / 8 / grid.panel_step_bytes, l1 / 2 / std::max(grid.row_step_bytes, 1.0)));
  // One pass lets the epilogue work on registers, and a constant panel costs nothing to lay out.
  const double stretch = grid.has_epilogue || !grid.packs_panel ? 8 : 2;
  if (grid.is_depth_literal && grid.depth <= stretch * static_cast<double>(depth) &&
      grid.depth * grid.panel_step_bytes <= l2 * 0.6) {
    depth = Whole(grid.depth);
  }
  if (StreamsWeights(grid, context.cpu)) {
    // The next column is in cache too.
    const double fitting = l2 / 4 / grid.panel_step_bytes;
    depth = Whole(grid.depth <= fitting ? grid.depth : fitting / 2);
  }
  if (!grid.is_depth_literal) depth *= 2;
  if (grid.streams_panel) depth = kStreams;
  std::vector<int64_t> others;
  for (const int64_t other : {depth / 4, depth / 2, depth * 3 / 4, depth * 2, depth * 4}) {
    if (other > 0) others.push_back(std::min(other, Whole(grid.depth)));
  }
  return static_cast<double>(context.decisions.Choose(stage.name + ".depth", depth, others));
}

// Sizes that cut `count` into equal parts, largest first.
std::vector<double> EvenParts(double count, double largest) {
  std::vector<double> sizes;
  for (int64_t parts = Whole(std::ceil(count / largest)); sizes.empty() || sizes.back() > 1;
       parts += std::max<int64_t>(parts / 4, 1)) {
    const double size = std::ceil(count / static_cast<double>(parts));
    if (sizes.empty() || size < sizes.back()) sizes.push_back(size);
  }
  return sizes;
}

// The mean of the work done on one core and on all of them.
double RateBlocks(const TileGrid& grid, double tile_cycles, double columns, double rows,
                  double cores, const CpuTarget& cpu) {
  const auto l2 = static_cast<double>(cpu.l2_bytes);
  columns = std::min(columns, grid.columns);
  rows = std::min(rows, grid.rows);
  const double tasks =
      grid.batches * std::ceil(grid.columns / columns) * std::ceil(grid.rows / rows);
  const double panel_bytes = columns * grid.depth * grid.panel_step_bytes;
  const bool rows_stay_cached = grid.rows * grid.depth * grid.row_step_bytes < l2 / 4;
  double row_bytes = rows_stay_cached ? 0 : rows * grid.depth * grid.row_step_bytes;
  // A core's next task has the same rows.
  if (StreamsWeights(grid, cpu))
    row_bytes = rows * grid.row_bytes * std::min(columns / grid.columns + cores / tasks, 1.0);
  // The more of the cache a block takes, the more of it other data pushes out.
  tile_cycles *= 1 + 0.02 * std::min(panel_bytes / l2, 1.0);
  // Loading the rows overlaps with arithmetic, and so in part does a panel that needs no packing.
  const double overhead =
      (panel_bytes * (grid.packs_panel ? 1 : 0.15) + row_bytes * 0.3) / cpu.core.memory_bytes +
      (grid.streams_panel ? grid.depth * kStreamStartCycles : 0) + kTaskOverheadCycles;
  const double alone = grid.batches * grid.columns * grid.rows * tile_cycles + tasks * overhead;
  const double task = columns * rows * tile_cycles + overhead;
  // Cores do not start together or run equally fast, which costs a part of the last task.
  const double rounds = grid.is_literal ? std::ceil(tasks / cores) + 0.15 : tasks / cores + 0.4;
  return (alone + cores * rounds * task) / 2;
}

// The grid where each unknown direction has `size` elements.
TileGrid Shrunk(TileGrid grid, const RegisterTile& tile, double size) {
  const auto shrink = [&](double nominal, double least, int64_t unit) {
    return std::min(nominal, std::max(least, std::ceil(size / static_cast<double>(unit))));
  };
  grid.batches = grid.panel_step_bytes > 0 ? grid.least[0] : grid.batches;
  grid.columns = shrink(grid.columns, grid.least[1], tile.width());
  grid.rows = shrink(grid.rows, grid.least[2], tile.rows);
  return grid;
}

constexpr int64_t kRowCode = 1'000'000;

// The blocks that fit in cache, best first.
std::vector<Decisions::Option> RateAllBlocks(const TileGrid& grid, const RegisterTile& tile,
                                             const Blocking& blocking, double cores,
                                             const CpuTarget& cpu) {
  const auto l2 = static_cast<double>(cpu.l2_bytes);
  double widest = std::floor(l2 * 0.55 / std::max(blocking.depth * grid.panel_step_bytes, 1.0));
  double tallest = kRowCode - 1;
  if (blocking.streams_weights) {
    tallest = std::clamp(std::floor(l2 * 0.4 / std::max(grid.row_bytes, 1.0)), 4.0, tallest);
    // The sums of a block wait in cache for the next pass.
    widest = blocking.depth < grid.depth ? 1 : grid.columns;
  }
  const auto tiles_of = [](const TileGrid& each) {
    return each.batches * each.columns * each.rows;
  };
  const double tile_cycles = tile.cycles / tiles_of(grid);
  // Small sizes that are still worth several cores, each with its importance. Models often get
  // them.
  std::vector<std::pair<TileGrid, double>> others;
  if (!grid.is_literal) others = {{Shrunk(grid, tile, 256), grid.weight_bytes > 0 ? 1 : 1.0 / 3}};
  if (!grid.is_literal && grid.weight_bytes > 0) others.emplace_back(Shrunk(grid, tile, 1), 1);
  std::vector<Decisions::Option> options;
  for (const double columns : EvenParts(grid.columns, std::max(widest, 1.0))) {
    for (const double rows : EvenParts(grid.rows, tallest)) {
      double cost = RateBlocks(grid, tile_cycles, columns, rows, cores, cpu);
      for (const auto& [other, importance] : others) {
        cost += importance * RateBlocks(other, tile_cycles, columns, rows, cores, cpu) *
                tiles_of(grid) / tiles_of(other);
      }
      options.push_back({Whole(columns) * kRowCode + Whole(rows), cost});
    }
  }
  std::sort(options.begin(), options.end(), [](const auto& a, const auto& b) {
    return a.cost != b.cost ? a.cost < b.cost : a.value > b.value;
  });
  return options;
}

}  // namespace

Blocking ChooseBlocking(const Stage& stage, const RegisterTile& tile, const TileGrid& grid,
                        RuleContext& context) {
  Blocking blocking;
  blocking.depth = ChooseDepth(stage, grid, context);
  const double cycles =
      std::max(tile.cycles, grid.batches * grid.weight_bytes / context.cpu.core.memory_bytes);
  blocking.is_parallel = cycles >= 2 * kLeastTaskCycles || !grid.is_literal;
  const double tile_cycles = tile.cycles / (grid.batches * grid.columns * grid.rows);
  const double cores = blocking.is_parallel ? static_cast<double>(context.cpu.cores) : 1;
  blocking.streams_weights = StreamsWeights(grid, context.cpu);
  std::vector<Decisions::Option> options = RateAllBlocks(grid, tile, blocking, cores, context.cpu);
  if (grid.has_producers) {
    // A producer goes into tasks that have all columns, so that no two compute the same.
    const auto suits = [&](const Decisions::Option& option) {
      return option.value / kRowCode >= Whole(grid.columns) &&
             (grid.batches > 1 || option.value % kRowCode < Whole(grid.rows));
    };
    blocking.pulls_producers = suits(RateAllBlocks(
        grid, tile, blocking, blocking.is_parallel ? kPlannedCores : 1, context.cpu)[0]);
    if (blocking.pulls_producers) std::erase_if(options, std::not_fn(suits));
  }
  options.resize(std::min<size_t>(options.size(), 16));
  const int64_t code = context.decisions.Choose(stage.name + ".block", options);
  const int64_t columns = code / kRowCode;
  blocking.columns = static_cast<double>(columns);
  blocking.rows = static_cast<double>(code % kRowCode);
  if (blocking.columns >= grid.columns && blocking.rows >= grid.rows) {
    blocking.batches = std::ceil(kLeastTaskCycles / (tile_cycles * grid.columns * grid.rows));
  }
  return blocking;
}

}  // namespace tensorc
