#include "compiler/autoschedule/cpu/register_tile.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <string>
#include <utility>

#include "compiler/autoschedule/cpu/dots.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// In cycles, unless said otherwise.
constexpr double kLoopOverhead = 3;  // Instructions.
constexpr double kTileOverhead = 12;
constexpr double kMissCycles = 3;  // What is not hidden of a load from beyond the first level.
// Even below the limits a load is not free: it may miss, and another thread may share the core.
constexpr double kCostOfLoad = 0.25;

// Keeps the time to compile short, with room for the versions that tails need.
constexpr double kMostInstructions = 256;
constexpr int64_t kMostRows = 16;
constexpr int64_t kMostVectors = 8;
constexpr double kLargestWindow = 49;
// A multiply-add, with the conversions and the zero point of narrow operands.
constexpr int kWideningOperations = 5;
// An input that serves more results than this is no longer bound by memory.
constexpr double kMostStreamedReuse = 8;
// How many tiles the tuner is offered.
constexpr size_t kMostOptions = 12;

double Real(int64_t number) { return static_cast<double>(number); }

class TileModel {
 public:
  TileModel(const Stage& stage, const Repetition& repetition, const RuleContext& context)
      : stage_(stage),
        repetition_(repetition),
        cpu_(context.cpu),
        shared_weights_(context.shared_weights),
        depth_(stage.Iterations() / stage.SpatialIterations()),
        full_lanes_(context.LanesFor(stage.widest_bytes)),
        dots_(DotsOf(stage, context.cpu)) {}

  std::vector<RegisterTile> Candidates() const {
    std::vector<RegisterTile> tiles;
    for (int along = 0; along < stage_.rank(); ++along) {
      if (stage_.loops[along].size < 2) continue;
      for (int rows = -1; rows < stage_.rank(); ++rows) {
        if (rows < 0 ||
            (rows != along && !stage_.loops[rows].is_reduction && stage_.loops[rows].size > 1)) {
          AddShapes(along, rows, tiles);
        }
      }
    }
    return tiles;
  }

 private:
  void AddShapes(int vector_loop, int row_loop, std::vector<RegisterTile>& tiles) const {
    const StageLoop& along = stage_.loops[vector_loop];
    RegisterTile tile{vector_loop, row_loop};
    tile.lanes = std::min(full_lanes_, static_cast<int64_t>(std::bit_ceil<uint64_t>(along.size)));
    const auto is_panel = [&](const Operand& input) { return IsPanel(input, tile); };
    const auto is_broadcast = [&](const Operand& input) { return !input.Uses(vector_loop); };
    if (!along.is_reduction && std::ranges::any_of(stage_.inputs, is_panel) &&
        std::ranges::any_of(stage_.inputs, is_broadcast)) {
      tile.products_per_lane = dots_.products_per_lane;
      tile.dot_loop = dots_.loop;
    }
    const int64_t most_rows =
        row_loop < 0
            ? 1
            : std::min(along.is_reduction ? kMostRows / 2 : kMostRows, stage_.loops[row_loop].size);
    const int64_t most_vectors = std::min(kMostVectors, CeilDiv(along.size, tile.lanes));
    for (tile.vectors = 1; tile.vectors <= most_vectors; ++tile.vectors) {
      // Lanes are combined by halving.
      if (along.is_reduction && !std::has_single_bit<uint64_t>(tile.vectors)) continue;
      for (tile.rows = row_loop < 0 ? 1 : 2; tile.rows <= most_rows && Fits(tile); ++tile.rows) {
        tiles.push_back(Rated(tile));
      }
    }
  }

  // Of one step. What the rows or the vectors have in common, such as the widening of a weight, is
  // done once for them all.
  double Operations(const RegisterTile& tile, double rows, double vectors) const {
    // Pairs need an addition of their own, and fields or narrow weights some work to unpack.
    if (tile.products_per_lane > 1) {
      return tile.products_per_lane == 2 ? (2 * rows + 1) * vectors
                                         : (rows + (stage_.operations > 4 ? 2 : 0)) * vectors;
    }
    double count = 0;
    for (const auto& [loops, operations] : stage_.operations_by_loops) {
      const auto has = [loops = loops](int loop) {
        return loop >= 0 && (loops >> (loop % 64) & 1) != 0;
      };
      count += operations * (has(tile.row_loop) ? rows : 1) * (has(tile.vector_loop) ? vectors : 1);
    }
    return std::max(count, rows * vectors * (cpu_.has_fma ? 1 : 2));
  }

  // The instructions that are written out for each register of the tile.
  double CodeSize(const RegisterTile& tile) const {
    const double each =
        Operations(tile, Real(tile.rows), Real(tile.vectors)) / Real(tile.rows * tile.vectors);
    double size = std::min<double>(each, std::max(stage_.operations, 1)) +
                  (stage_.has_choice && !UnrollsWindow(stage_, tile) ? 4 : 0);
    for (const Operand& input : stage_.inputs) {
      if (input.Uses(tile.vector_loop) && input.strides[tile.vector_loop] != 1 &&
          !Packs(input, tile)) {
        size += VectorLoadCost(input, tile) / 2;
      }
    }
    if (!UnrollsWindow(stage_, tile)) return size;
    // The rows of the tile share the widening of what they load.
    return depth_ *
           (size <= kWideningOperations && WindowHeight(tile) > 1 ? std::min(size, 1.5) : size);
  }

  bool Fits(const RegisterTile& tile) const {
    if (tile.rows * tile.vectors > 1 &&
        Real(tile.rows * tile.vectors) * CodeSize(tile) > kMostInstructions)
      return false;
    int64_t registers = tile.rows * tile.vectors + 1;
    for (const Operand& input : stage_.inputs) {
      if (IsPanel(input, tile) && tile.rows > 1) registers += tile.vectors;
    }
    if (UnrollsWindow(stage_, tile)) {
      // The rows of the input stay loaded while the window moves down, as do the weights.
      const auto window = static_cast<int64_t>(depth_);
      if (WindowHeight(tile) > 1) registers += tile.rows * tile.vectors;
      if (stage_.inputs.size() > 1)
        registers += window <= cpu_.vector_registers / 3 ? window : WindowHeight(tile);
    }
    const bool is_one_instruction = stage_.operations <= 1 && cpu_.has_fma;
    registers += is_one_instruction           ? 0
                 : tile.products_per_lane > 1 ? 1
                                              : std::min(stage_.operations, 6);
    // Without a broadcast from memory, each row's scalar takes a register ahead of its use.
    if (cpu_.masked_lane_bytes == 0 && cpu_.has_fma)
      registers += std::min<int64_t>(tile.rows, 4) - 1;
    return registers <= cpu_.vector_registers;
  }

  // How many rows of the tile share a row of an input.
  int64_t WindowHeight(const RegisterTile& tile) const {
    for (const Operand& input : stage_.inputs) {
      for (int i = 0; i < stage_.rank(); ++i) {
        if (stage_.loops[i].is_reduction && Slides(stage_, input, i, tile.row_loop) &&
            input.strides[tile.row_loop] != 0 && input.strides[i] != 0) {
          return std::max<int64_t>(stage_.loops[i].size * std::abs(input.strides[i]) /
                                       std::abs(input.strides[tile.row_loop]),
                                   1);
        }
      }
    }
    return 1;
  }

  double ReuseOf(const Operand& input) const {
    return stage_.ReuseOf(input) * (repetition_.Moves(input) ? 1 : repetition_.count);
  }

  // In load slots.
  double VectorLoadCost(const Operand& input, const RegisterTile& tile) const {
    const int64_t stride = std::abs(input.strides[tile.vector_loop]);
    // Arguments are seldom aligned to a cache line, and a load across two takes two slots.
    const double contiguous =
        1 + Real(tile.lanes * input.buffer->type.bytes()) / Real(cpu_.cache_line_bytes);
    if (stride == 1) return contiguous;
    return stride <= 4 ? Real(stride) * (contiguous + 1) : 2 * Real(tile.lanes);
  }

  // In cycles for each vector.
  double PackCost(const Operand& input, const RegisterTile& tile) const {
    const bool can_transpose = std::count(input.strides.begin(), input.strides.end(), 1) > 0;
    const double load = VectorLoadCost(input, tile) / cpu_.core.vector_loads;
    return 3 + (can_transpose ? std::min(load, 6.0) : load);
  }

  // How far apart its elements are from one step of the reduction to the next.
  int64_t DepthStrideBytes(const Operand& input) const {
    int64_t stride = kIrregular;
    for (int i = 0; i < stage_.rank(); ++i) {
      if (stage_.loops[i].is_reduction && stage_.loops[i].size > 1 && input.Uses(i)) {
        stride = std::min(stride, std::abs(input.strides[i]));
      }
    }
    return stride == kIrregular ? 0 : stride * input.buffer->type.bytes();
  }

  // The bytes that one tile reads of it.
  double PanelBytes(const Operand& input, const RegisterTile& tile) const {
    return depth_ * Real(tile.width() * input.buffer->type.bytes());
  }

  // Whether each step reads another cache line of it, and these do not stay in the first level.
  bool IsScattered(const Operand& input) const {
    return DepthStrideBytes(input) > 4 * cpu_.cache_line_bytes &&
           depth_ * Real(cpu_.cache_line_bytes) > Real(cpu_.l1_bytes) / 4;
  }

  bool Packs(const Operand& input, const RegisterTile& tile) const {
    if (stage_.loops[tile.vector_loop].is_reduction) return false;
    if (tile.products_per_lane > 1) {
      // A filter's signal would be copied for each tap, and one shuffle gives its pairs.
      const bool slides = !input.is_constant() && input.strides[tile.vector_loop] == 1 &&
                          input.strides[tile.dot_loop] == 1 && ReuseOf(input) <= Real(tile.rows);
      return !slides && (input.Uses(tile.vector_loop) || !dots_.in_place.contains(input.buffer));
    }
    const double tiles_served = ReuseOf(input) / Real(tile.rows);
    if (input.Uses(tile.vector_loop) == input.Uses(tile.row_loop) && !input.is_constant())
      return false;
    if (input.is_constant() && !shared_weights_.contains(input.buffer)) {
      // A sliding window would be stored many times over.
      const double elements = stage_.Iterations() / stage_.ReuseOf(input);
      return (input.Uses(tile.vector_loop) || input.Uses(tile.row_loop)) &&
             elements * input.buffer->type.bytes() <= NominalBytes(input.buffer);
    }
    const bool is_scattered = IsScattered(input);
    if (input.is_constant() && !is_scattered && input.strides[tile.vector_loop] == 1) return false;
    if (!input.Uses(tile.vector_loop)) {
      return is_scattered && stage_.ReuseOf(input) >= 2 * Real(tile.width());
    }
    if (input.strides[tile.vector_loop] != 1 || input.buffer->type.bytes() < stage_.widest_bytes) {
      return tiles_served > 1;
    }
    return tiles_served >= 3 && (is_scattered || PanelBytes(input, tile) > Real(cpu_.l1_bytes) / 2);
  }

  // Of one step of the reduction, for a tile of this many rows and vectors.
  double StepCycles(const RegisterTile& tile, double rows, double vectors) const {
    double loads = 0;
    double instructions = kLoopOverhead;
    double from_l2 = 0;
    double packing = 0;
    const double height = UnrollsWindow(stage_, tile) ? Real(WindowHeight(tile)) : 1;
    for (size_t i = 0; i < stage_.inputs.size(); ++i) {
      const Operand& input = stage_.inputs[i];
      const bool is_vector = input.Uses(tile.vector_loop);
      const double count = (input.Uses(tile.row_loop) ? (rows + height - 1) / height : 1) *
                           (is_vector ? vectors : 1);
      const double each = is_vector && !tile.packs[i] ? VectorLoadCost(input, tile) : 1;
      loads += count * each;
      instructions += count * std::max(each / 2, 1.0);
      if (is_vector && PanelBytes(input, tile) > Real(cpu_.l1_bytes) / 2) {
        from_l2 += count * Real(tile.lanes * tile.products_per_lane * input.buffer->type.bytes());
      }
      if (tile.packs[i] && (!input.is_constant() || shared_weights_.contains(input.buffer))) {
        const double served = ReuseOf(input) / (is_vector ? rows : vectors * Real(tile.lanes));
        packing += (is_vector ? vectors * PackCost(input, tile) : 6) / std::max(served, 1.0);
      }
      if (!tile.packs[i] && !is_vector && IsScattered(input)) packing += kMissCycles;
      // Each row of the tile would walk down a column of its own, a few lines at a time.
      if (input.Uses(tile.row_loop) && IsStreamed(stage_, input, tile.vector_loop, cpu_) &&
          stage_.loops[tile.vector_loop].size > tile.width()) {
        packing += kMissCycles * count;
      }
      // More rows than the cache has ways evict each other if they lie whole pages apart.
      if (!tile.packs[i] && input.Uses(tile.row_loop) && rows > Real(cpu_.l1_ways) &&
          std::abs(input.strides[tile.row_loop]) * input.buffer->type.bytes() >= 1024) {
        loads += 2 * (rows - Real(cpu_.l1_ways)) * (is_vector ? vectors : 1);
      }
    }
    const double operations = Operations(tile, rows, vectors);
    const CoreModel& core = cpu_.core;
    const double limits[] = {operations / core.vector_operations, loads / core.vector_loads,
                             (instructions + operations) / core.instructions, core.latency * 1.25,
                             from_l2 / core.l2_bytes};
    // A limit that is nearly reached costs something too.
    double sum = 0;
    for (const double limit : limits) sum += std::pow(limit, 8);
    return std::pow(sum, 1.0 / 8) + kCostOfLoad * loads + packing;
  }

  double WriteBackCycles(const RegisterTile& tile, double rows, double vectors) const {
    const double lanes = Real(tile.lanes);
    if (stage_.loops[tile.vector_loop].is_reduction) return rows * (vectors + 2 * std::log2(lanes));
    if (stage_.output.strides[tile.vector_loop] == 1) return 2 * rows * vectors;
    if (tile.row_loop >= 0 && stage_.output.strides[tile.row_loop] == 1) {
      return vectors * std::ceil(rows / lanes) * lanes * (std::log2(lanes) + 3);
    }
    return 1.5 * rows * vectors * lanes;
  }

  // Pairs of a count and the size of the tiles that it counts, in units of `unit`.
  static std::vector<std::pair<double, double>> Pieces(const StageLoop& loop, int64_t size,
                                                       int64_t unit) {
    if (!loop.is_literal) return {{Real(loop.size) / Real(size * unit) + 0.5, Real(size)}};
    const int64_t rest = loop.size % (size * unit);
    return {{Real(loop.size / (size * unit)), Real(size)},
            {rest > 0 ? 1 : 0, Real(std::max<int64_t>(CeilDiv(rest, unit), 1))}};
  }

  // Whether the loop may turn out to run once, while a fixed one could take its place in the tile.
  bool HasFixedTwin(int loop, int64_t least_size) const {
    if (loop < 0 || stage_.loops[loop].is_reduction ||
        stage_.loops[loop].least_size >= least_size || stage_.loops[loop].is_literal) {
      return false;
    }
    for (int i = 0; i < stage_.rank(); ++i) {
      const auto is_alike = [&](const Operand& input) { return input.Uses(i) == input.Uses(loop); };
      if (!stage_.loops[i].is_reduction && stage_.loops[i].least_size >= least_size &&
          std::all_of(stage_.inputs.begin(), stage_.inputs.end(), is_alike) &&
          std::abs(stage_.output.strides[i]) < std::abs(stage_.output.strides[loop])) {
        return true;
      }
    }
    return false;
  }

  // Whether the window also slides along a loop with longer steps than the tile's rows. With its
  // rows along that one, a tile would read several streams, and find most of the window in the
  // first level.
  bool HasSlowerAxis(const RegisterTile& tile) const {
    for (const Operand& input : stage_.inputs) {
      const int64_t own = tile.row_loop < 0 ? 0 : std::abs(input.strides[tile.row_loop]);
      for (int i = 0; i < stage_.rank(); ++i) {
        if (i != tile.vector_loop && std::abs(input.strides[i]) > own &&
            HasWindow(stage_, input, i))
          return true;
      }
    }
    return false;
  }

  RegisterTile Rated(RegisterTile tile) const {
    for (const Operand& input : stage_.inputs) tile.packs.push_back(Packs(input, tile));
    const StageLoop& along = stage_.loops[tile.vector_loop];
    const StageLoop down = tile.row_loop >= 0 ? stage_.loops[tile.row_loop] : StageLoop{};
    const double steps = depth_ / Real(along.is_reduction ? along.size : tile.products_per_lane);
    const double others =
        stage_.SpatialIterations() / Real(down.size) / Real(along.is_reduction ? 1 : along.size);
    int versions = 0;
    for (const auto& [row_tiles, rows] : Pieces(down, tile.rows, 1)) {
      if (along.is_reduction) {
        tile.cycles +=
            row_tiles * (WriteBackCycles(tile, rows, Real(tile.vectors)) + kTileOverhead);
      }
      for (const auto& [column_tiles, vectors] : Pieces(along, tile.vectors, tile.lanes)) {
        const double ends =
            along.is_reduction ? 0 : WriteBackCycles(tile, rows, vectors) + kTileOverhead;
        tile.cycles += row_tiles * column_tiles * (steps * StepCycles(tile, rows, vectors) + ends);
        versions += row_tiles * column_tiles > 0 ? 1 : 0;
      }
    }
    // Between near equals, less code is better.
    tile.cycles *= others * (1 + 0.002 * versions + 0.0002 * Real(tile.rows * tile.vectors));
    if (UnrollsWindow(stage_, tile) && HasSlowerAxis(tile)) tile.cycles *= 1.25;
    if (HasFixedTwin(tile.vector_loop, 4) || HasFixedTwin(tile.row_loop, 4)) tile.cycles *= 2;
    return tile;
  }

  const Stage& stage_;
  const Repetition& repetition_;
  const CpuTarget& cpu_;
  const BufferSet& shared_weights_;
  double depth_;
  int64_t full_lanes_;
  Dots dots_;
};

// Two decimal digits each: the vector loop, the row loop plus one, the rows and the vectors.
int64_t CodeOf(const RegisterTile& tile) {
  return ((int64_t{tile.vector_loop} * 100 + tile.row_loop + 1) * 100 + tile.rows) * 100 +
         tile.vectors;
}

}  // namespace

bool IsPanel(const Operand& input, const RegisterTile& tile) {
  return input.Uses(tile.vector_loop) && !input.Uses(tile.row_loop);
}

bool IsStreamed(const Stage& stage, const Operand& input, int along, const CpuTarget& cpu) {
  // A sliding window reads several times what the input holds; an uneven split only a little more.
  const double bytes_read = stage.Iterations() / stage.ReuseOf(input) * input.buffer->type.bytes();
  return along >= 0 && !stage.loops[along].is_reduction && input.strides[along] == 1 &&
         !input.is_constant() && stage.ReuseOf(input) <= kMostStreamedReuse &&
         stage.Iterations() > kLargestWindow * stage.SpatialIterations() &&
         bytes_read > Real(cpu.l2_bytes) && bytes_read < 2 * NominalBytes(input.buffer);
}

bool UnrollsWindow(const Stage& stage, const RegisterTile& tile) {
  const auto is_symbolic = [](const StageLoop& loop) {
    return loop.is_reduction && !loop.is_literal;
  };
  const auto is_own = [&](const Operand& input) {
    return input.Uses(tile.vector_loop) && (tile.row_loop < 0 || input.Uses(tile.row_loop)) &&
           stage.ReuseOf(input) == 1;
  };
  return !stage.loops[tile.vector_loop].is_reduction &&
         stage.Iterations() * (stage.operations <= kWideningOperations ? 1 : stage.operations) <=
             kLargestWindow * stage.SpatialIterations() &&
         std::none_of(stage.loops.begin(), stage.loops.end(), is_symbolic) &&
         std::any_of(stage.inputs.begin(), stage.inputs.end(), is_own);
}

std::vector<RegisterTile> RateRegisterTiles(const Stage& stage, const Repetition& repetition,
                                            const RuleContext& context) {
  std::vector<RegisterTile> tiles = TileModel(stage, repetition, context).Candidates();
  std::sort(tiles.begin(), tiles.end(), [](const RegisterTile& a, const RegisterTile& b) {
    return std::pair(a.cycles, -CodeOf(a)) < std::pair(b.cycles, -CodeOf(b));
  });
  std::vector<RegisterTile> offered;
  for (const RegisterTile& tile : tiles) {
    // The best of each other choice of loops stays on offer, as the model knows those least well.
    const auto has_same_loops = [&](const RegisterTile& other) {
      return other.vector_loop == tile.vector_loop && other.row_loop == tile.row_loop;
    };
    if (offered.size() < kMostOptions ||
        (tile.cycles < 2 * tiles[0].cycles &&
         std::none_of(offered.begin(), offered.end(), has_same_loops))) {
      offered.push_back(tile);
    }
  }
  return offered;
}

RegisterTile ChooseRegisterTile(const Stage& stage, const std::vector<RegisterTile>& tiles,
                                Decisions& decisions) {
  std::vector<Decisions::Option> options;
  for (const RegisterTile& tile : tiles) options.push_back({CodeOf(tile), tile.cycles});
  const int64_t code = decisions.Choose(stage.name + ".tile", options);
  RegisterTile tile = tiles[0];
  for (const RegisterTile& other : tiles) {
    if (CodeOf(other) == code) tile = other;
  }
  for (size_t i = 0; i < stage.inputs.size(); ++i) {
    const Operand& input = stage.inputs[i];
    const bool is_shared = input.Uses(tile.vector_loop) != input.Uses(tile.row_loop);
    if (!is_shared || input.is_constant() || tile.products_per_lane > 1 ||
        stage.loops[tile.vector_loop].is_reduction) {
      continue;
    }
    const std::string name = stage.name + ".pack_" + input.buffer->name;
    tile.packs[i] = decisions.Choose(name, tile.packs[i] ? 1 : 0, {0, 1}) == 1;
  }
  return tile;
}

}  // namespace tensorc
