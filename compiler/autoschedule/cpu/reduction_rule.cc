#include "compiler/autoschedule/cpu/reduction_rule.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <utility>

#include "compiler/autoschedule/cpu/blocking.h"
#include "compiler/autoschedule/cpu/map_rule.h"
#include "compiler/autoschedule/cpu/register_tile.h"
#include "compiler/autoschedule/cpu/write_back.h"
#include "compiler/autoschedule/loops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// A loop this short is written out, as its end would often be mispredicted.
constexpr int64_t kShortLoop = 7;
// Rows that are packed together, so that whole cache lines of the source are used.
constexpr double kPackedRows = 96;

// The nest that it builds, outermost first:
//   tasks:  batches, blocks of columns, blocks of rows
//   passes over the depth, each of which packs its block of the panel
//   tiles:  rows, then columns
//   the steps of one pass, and the register tile
class ReductionRule {
 public:
  ReductionRule(Schedule& schedule, const Stage& stage, const ReductionSetting& setting,
                RuleContext& context)
      : schedule_(schedule),
        stage_(stage),
        setting_(setting),
        context_(context),
        tile_(ChooseRegisterTile(stage, setting.tiles, context.decisions)) {}

  absl::StatusOr<std::vector<BlockHandle>> Apply() {
    TC_RETURN_IF_ERROR(CutTile());
    TC_RETURN_IF_ERROR(CutBlocks());
    TC_RETURN_IF_ERROR(PutInOrder(schedule_, tasks_ + in_task_ + passes_ + row_groups_ + tiles_ +
                                                 steps_ + registers_ + products_));
    for (const BlockHandle& producer : setting_.producers) PullIntoTask(producer);
    TC_RETURN_IF_ERROR(Accumulate());
    if (setting_.level == Level::kTop && setting_.epilogue &&
        std::count(fused_.begin(), fused_.end(), *setting_.epilogue) == 0)
      Follow(*setting_.epilogue);
    for (const BlockHandle& follower : setting_.followers) Follow(follower);
    TC_RETURN_IF_ERROR(RunInParallel(schedule_, is_parallel_ ? tasks_ : LoopList()));
    return fused_;
  }

 private:
  bool reduces_lanes() const { return stage_.loops[tile_.vector_loop].is_reduction; }

  // The largest operand that the rows of a tile share; null if there is none.
  const Operand* Panel() const {
    const Operand* panel = nullptr;
    // The few weights of a window are not worth leaving the order of memory for.
    if (UnrollsWindow(stage_, tile_)) return panel;
    for (const Operand& input : stage_.inputs) {
      if (reduces_lanes() || !IsPanel(input, tile_)) continue;
      if (stage_.inputs.size() < 2 && !Streams(input)) continue;
      if (panel == nullptr || stage_.ReuseOf(input) < stage_.ReuseOf(*panel)) panel = &input;
    }
    return panel;
  }

  bool Packs(const Operand& input) const { return tile_.packs[&input - stage_.inputs.data()]; }

  bool IsPackedAhead(const Operand& input) const {
    return input.is_constant() && !context_.shared_weights.contains(input.buffer);
  }

  // Whether the weights of one tile are close together as they are stored.
  bool LiesInPanels(const Operand& input) const {
    for (int i = 0; i < stage_.rank(); ++i) {
      if (stage_.loops[i].is_reduction && input.Uses(i) && input.strides[i] <= 4 * tile_.width())
        return input.is_constant();
    }
    return false;
  }

  bool IsWindowed(const Operand& input) const {
    return std::ranges::any_of(std::views::iota(0, stage_.rank()),
                               [&](int i) { return HasWindow(stage_, input, i); });
  }

  bool Streams(const Operand& input) const {
    return !Packs(input) && IsStreamed(stage_, input, tile_.vector_loop, context_.cpu);
  }

  // The loops by falling stride in the largest input, with those that it does not use last.
  std::vector<int> LoopOrder() const {
    const Operand* largest = &stage_.output;
    for (const Operand& input : stage_.inputs) {
      const bool is_larger =
          largest == &stage_.output || NominalBytes(input.buffer) > NominalBytes(largest->buffer);
      if (is_larger && !Packs(input)) largest = &input;
    }
    std::vector<int> order(stage_.rank());
    for (int i = 0; i < stage_.rank(); ++i) order[i] = i;
    std::sort(order.begin(), order.end(), [&](int a, int b) {
      const auto key = [&](int i) {
        const Operand& guide =
            stage_.loops[i].is_reduction || Panel() == nullptr ? *largest : stage_.output;
        return std::pair(stage_.loops[i].size == 1 ? -kIrregular : -std::abs(guide.strides[i]), i);
      };
      return key(a) < key(b);
    });
    if (const int last = tile_.dot_loop >= 0 ? tile_.dot_loop : InnermostStep(order); last >= 0) {
      std::erase(order, last);
      order.push_back(last);
    }
    return order;
  }

  bool SlidesAlongRows(int loop) const {
    return std::any_of(stage_.inputs.begin(), stage_.inputs.end(), [&](const Operand& input) {
      return Slides(stage_, input, loop, tile_.row_loop);
    });
  }

  // The short reduction loop to write out, or -1. Along a window the rows of the tile share loads,
  // which a whole window has registers for, and a large tile has not.
  int InnermostStep(const std::vector<int>& order) const {
    const bool wants_sliding = UnrollsWindow(stage_, tile_);
    for (auto i = order.rbegin(); i != order.rend() && !reduces_lanes(); ++i) {
      const StageLoop& loop = stage_.loops[*i];
      if (!loop.is_reduction || loop.size == 1) continue;
      if (!loop.is_literal || (loop.size > kShortLoop && !wants_sliding)) break;
      if (SlidesAlongRows(*i) == wants_sliding) return *i;
    }
    return -1;
  }

  // Takes the register tile out of the loops, and sorts what is left by who depends on it.
  absl::Status CutTile() {
    LoopList rows;
    LoopList vectors;
    const Operand* panel = Panel();
    for (const int i : LoopOrder()) {
      LoopList rest = {stage_.loops[i]};
      if (i == tile_.row_loop || i == tile_.vector_loop) {
        const bool is_rows = i == tile_.row_loop;
        TC_ASSIGN_OR_RETURN(const Halves parts,
                            SplitBy(schedule_, rest[0], is_rows ? tile_.rows : tile_.width()));
        rest = parts.outer;
        (is_rows ? rows : vectors) = parts.inner;
      }
      // Only the loop along its rows makes a block of a streamed panel wider.
      const auto other_uses = [&](const Operand& input) {
        return &input != panel ? input.Uses(i) : Streams(input) && i != tile_.vector_loop;
      };
      LoopList& group = stage_.loops[i].is_reduction ? steps_
                        : panel == nullptr           ? batches_
                        : !panel->Uses(i)            ? rows_
                        : std::any_of(stage_.inputs.begin(), stage_.inputs.end(), other_uses)
                            ? batches_
                            : columns_;
      group = group + rest;
    }
    TC_ASSIGN_OR_RETURN(const Halves lanes, SplitBy(schedule_, vectors[0], tile_.lanes));
    registers_ = rows + lanes.outer + lanes.inner;
    if (steps_.empty()) {
      // The whole reduction is in the lanes, and the accumulators need a loop to stand before.
      TC_ASSIGN_OR_RETURN(const auto parts,
                          schedule_.Split(registers_[rows.size()].handle, {1, std::nullopt}));
      steps_ = {{parts[0], 1, true, true}};
      registers_[rows.size()].handle = parts[1];
    }
    if (tile_.products_per_lane > 1) {
      const StageLoop last = steps_.back();
      TC_ASSIGN_OR_RETURN(const auto parts,
                          schedule_.Split(last.handle, {std::nullopt, tile_.products_per_lane}));
      steps_.back() = {parts[0], (last.size - 1) / tile_.products_per_lane + 1, last.is_literal,
                       true};
      products_ = {{parts[1], tile_.products_per_lane, true, true}};
    }
    return absl::OkStatus();
  }

  TileGrid Grid() const {
    TileGrid grid{CountOf(batches_), CountOf(columns_), CountOf(rows_), CountOf(steps_)};
    const Operand* panel = Panel();
    for (const Operand& input : stage_.inputs) {
      const int bytes = tile_.products_per_lane > 1 || Packs(input) ? stage_.widest_bytes
                                                                    : input.buffer->type.bytes();
      if (&input == panel) {
        grid.panel_step_bytes = static_cast<double>(tile_.width() * bytes);
        grid.packs_panel = Packs(input) && !IsPackedAhead(input);
        if (input.is_constant() && !grid.packs_panel)
          grid.weight_bytes = NominalBytes(input.buffer) / grid.batches;
        grid.streams_panel = !Packs(input) && grid.columns > 1 && !LiesInPanels(input) &&
                             !IsWindowed(input) &&
                             (Streams(input) || grid.depth * grid.columns * grid.panel_step_bytes >
                                                    static_cast<double>(context_.cpu.l2_bytes));
      } else if (input.Uses(tile_.row_loop)) {
        grid.row_step_bytes += static_cast<double>(tile_.rows * bytes);
        grid.row_bytes += std::min(static_cast<double>(tile_.rows * bytes) * grid.depth,
                                   NominalBytes(input.buffer) / grid.batches / grid.rows);
      }
    }
    grid.least = {LeastCountOf(batches_), LeastCountOf(columns_), LeastCountOf(rows_)};
    grid.has_epilogue = setting_.epilogue.has_value();
    grid.has_producers = !setting_.producers.empty();
    grid.is_depth_literal = IsLiteral(steps_);
    grid.is_literal = IsLiteral(batches_ + columns_ + rows_);
    return grid;
  }

  absl::Status CutBlocks() {
    if (setting_.level == Level::kInsideTask) {
      // The rows are few and the panel is in the second-level cache, so each column of it is used
      // up.
      tiles_ = batches_ + columns_ + rows_;
      return absl::OkStatus();
    }
    const TileGrid grid = Grid();
    const Blocking blocking = ChooseBlocking(stage_, tile_, grid, context_);
    is_parallel_ = blocking.is_parallel;
    TC_ASSIGN_OR_RETURN(const Halves batches, DivideNest(schedule_, batches_, blocking.batches));
    TC_ASSIGN_OR_RETURN(const Halves columns, DivideNest(schedule_, columns_, blocking.columns));
    TC_ASSIGN_OR_RETURN(Halves rows, DivideNest(schedule_, rows_, blocking.rows));
    streams_weights_ = blocking.streams_weights;
    tasks_ = streams_weights_ ? rows.outer + batches.outer + columns.outer
                              : batches.outer + columns.outer + rows.outer;
    in_task_ = batches.inner;
    batch_loops_ = batches.outer + batches.inner;
    pulls_producers_ = blocking.pulls_producers && CountOf(columns.outer) == 1;
    if (Panel() != nullptr && (blocking.depth < grid.depth || !grid.is_depth_literal)) {
      TC_ASSIGN_OR_RETURN(const Halves depth, DivideNest(schedule_, steps_, blocking.depth));
      if (!depth.inner.empty()) {
        passes_ = depth.outer;
        steps_ = depth.inner;
      }
    }
    panel_loops_ = batches.outer + columns.outer + in_task_ + passes_;
    const auto packs_rows = [&](const Operand& input) {
      return Packs(input) && !IsPackedAhead(input) && !IsPanel(input, tile_);
    };
    if (std::any_of(stage_.inputs.begin(), stage_.inputs.end(), packs_rows)) {
      TC_ASSIGN_OR_RETURN(
          const Halves groups,
          DivideNest(schedule_, rows.inner, kPackedRows / static_cast<double>(tile_.rows)));
      row_groups_ = groups.outer;
      rows.inner = groups.inner;
    }
    const bool columns_first = CountOf(rows.inner) > 1 && CountOf(columns.inner) > 1 &&
                               row_groups_.empty() &&
                               context_.decisions.Choose(stage_.name + ".columns_first",
                                                         streams_weights_ ? 1 : 0, {0, 1}) == 1;
    if (columns_first) panel_loops_ = panel_loops_ + columns.inner;
    if (!columns_first) row_tiles_ = rows.inner;
    tiles_ = columns_first ? columns.inner + rows.inner : rows.inner + columns.inner;
    return absl::OkStatus();
  }

  // Computes a producer, such as padding, for one task at a time, while it fits in cache.
  void PullIntoTask(const BlockHandle& producer) {
    if (!pulls_producers_ || tasks_.empty()) return;
    const bool is_moved =
        context_.Attempt(schedule_, "producer", [&](Schedule& trial) -> absl::Status {
          TC_ASSIGN_OR_RETURN(const Stage stage, ReadStage(trial, producer));
          for (const Operand& input : stage_.inputs) {
            if (input.buffer != stage.output.buffer || (&input != Panel() && Panel() != nullptr))
              continue;
            if (stage_.ReuseOf(input) > 1 && (Panel() == nullptr || CountOf(rows_) > 1)) {
              return Refuse("several tasks would compute the same elements");
            }
          }
          return trial.ComputeAt(producer, tasks_.back().handle);
        });
    if (!is_moved) return;
    ScheduleInnerMap(schedule_, producer, context_);
    fused_.push_back(producer);
  }

  // Runs a stage that is not in the write-back on each row of tiles, or else on each task's block,
  // while that is in cache.
  void Follow(const BlockHandle& follower) {
    if (NominalBytes(stage_.output.buffer) <= static_cast<double>(context_.cpu.l1_bytes)) return;
    for (const LoopList& around : {passes_.empty() ? row_tiles_ : LoopList(), tasks_ + in_task_}) {
      if (around.empty() || !context_.Attempt(schedule_, "follower", [&](Schedule& trial) {
            return trial.ReverseComputeAt(follower, around.back().handle);
          })) {
        continue;
      }
      ScheduleInnerMap(schedule_, follower, context_);
      fused_.push_back(follower);
      return;
    }
  }

  absl::Status UnrollSteps() {
    const double updates = static_cast<double>(tile_.rows * tile_.vectors);
    const bool has_dots = tile_.products_per_lane > 1;
    if (UnrollsWindow(stage_, tile_) ||
        (has_dots && IsLiteral(steps_) && CountOf(steps_) <= kShortPart)) {
      for (const StageLoop& loop : steps_) TC_RETURN_IF_ERROR(schedule_.Unroll(loop.handle));
      return absl::OkStatus();
    }
    const auto is_plain = [&](const Operand& input) {
      return Packs(input) || !input.Uses(tile_.vector_loop) ||
             input.strides[tile_.vector_loop] == 1;
    };
    // A long step hides the loop's own instructions.
    if ((stage_.operations > 3 && !has_dots) ||
        (stage_.has_choice && stage_.is_deep_contraction()) ||
        !std::all_of(stage_.inputs.begin(), stage_.inputs.end(), is_plain)) {
      return absl::OkStatus();
    }
    if (const int last = InnermostStep(LoopOrder());
        last >= 0 && steps_.back().handle == stage_.loops[last].handle &&
        context_.decisions.Choose(stage_.name + ".unroll_window", 1, {0}) == 1) {
      return schedule_.Unroll(steps_.back().handle);
    }
    if (Panel() == nullptr) return absl::OkStatus();
    // Prefetches are issued every few steps.
    const bool is_paced = Panel()->is_constant() && steps_.back().is_literal;
    if (steps_.back().size < (is_paced ? 16 : 32)) return absl::OkStatus();
    // The loop's own instructions count, the more so with few registers.
    // Symbolic sizes give many versions of the loop, which all take time to compile.
    const int64_t usual = updates <= 16 || is_paced ? 4 : IsLiteral(stage_.loops) ? 2 : 1;
    const int64_t factor = context_.decisions.Choose(stage_.name + ".unroll", usual, {1, 2, 4});
    if (factor == 1) return absl::OkStatus();
    TC_ASSIGN_OR_RETURN(const Halves parts, SplitBy(schedule_, steps_.back(), factor));
    steps_.back() = parts.outer[0];
    few_steps_ = parts.inner[0].handle;
    // With no register to spare, a load that moves up from the next step would spill the tile.
    const bool is_full =
        (updates > 16 || tile_.products_per_lane == 2) &&
        tile_.rows * tile_.vectors + tile_.vectors + 2 >= context_.cpu.vector_registers;
    if (is_full) return absl::OkStatus();
    return schedule_.Unroll(*few_steps_);
  }

  // Copying a panel waits on memory, which matters if few rows then use it. Rows a multiple of a
  // kilobyte apart share cache sets, and would push each other out before their turn.
  bool PaysToPrefetch(const Operand& panel) const {
    constexpr double kFewRows = 192;
    const auto is_aliased = [&](int64_t stride) {
      return stride != 0 && stride * panel.buffer->type.bytes() % 1024 == 0;
    };
    bool aliases = false;
    for (int i = 0; i < stage_.rank(); ++i)
      aliases |= stage_.loops[i].size > 1 && is_aliased(panel.strides[i]);
    return stage_.ReuseOf(panel) <= kFewRows && !aliases;
  }

  absl::Status Pack(const BlockHandle& update, const Operand& input) {
    const bool is_panel = IsPanel(input, tile_);
    const LoopList within = (is_panel ? row_groups_ : LoopList()) + tiles_ + steps_ + registers_;
    const auto pack_before = [&](const LoopHandle& loop, bool ahead_of_time) {
      return context_.Attempt(schedule_, "packing", [&](Schedule& trial) -> absl::Status {
        // What is stored in the module is widened only in registers.
        const bool stays_narrow = ahead_of_time && input.buffer->type.bytes() < stage_.widest_bytes;
        const std::optional<DType> type = stays_narrow ? std::optional(input.buffer->type)
                                          : tile_.products_per_lane == 2 ? std::optional(kInt16)
                                                                         : std::nullopt;
        TC_ASSIGN_OR_RETURN(const BlockHandle copy,
                            trial.Pack(update, input.buffer, loop, input.occurrence, type));
        if (ahead_of_time) {
          TC_RETURN_IF_ERROR(trial.Precompute(copy));
          TC_ASSIGN_OR_RETURN(const Stage stage, ReadStage(trial, copy));
          if (is_panel) panel_reader_ = {update, stage.output.buffer};
          return absl::OkStatus();
        }

        if (is_panel && PaysToPrefetch(input)) panel_reader_ = {copy, input.buffer};
        ScheduleInnerMap(trial, copy, context_);
        return absl::OkStatus();
      });
    };
    // Ahead of time, the copy serves every task. Loops of the program around them play no part.
    const LoopList own = tasks_ + in_task_ + passes_ + row_groups_ + tiles_ + steps_;
    const LoopHandle outermost = setting_.outermost.value_or(own[0].handle);
    if (IsPackedAhead(input) && pack_before(outermost, true)) return absl::OkStatus();
    if (!setting_.repetition.Moves(input) &&
        pack_before({outermost.schedule, setting_.repetition.loop}, false)) {
      return absl::OkStatus();
    }
    // The copy takes the order of the loops. Rows that are only widened are best left as they lie.
    const bool keeps_rows =
        !is_panel && input.Uses(tile_.row_loop) && input.strides[tile_.row_loop] != 1;
    const LoopList rows = {registers_[0]};
    if (keeps_rows) TC_RETURN_IF_ERROR(PutInOrder(schedule_, rows + steps_));
    pack_before((keeps_rows && tiles_.empty() ? rows : within)[0].handle, false);
    if (keeps_rows) TC_RETURN_IF_ERROR(PutInOrder(schedule_, steps_ + rows));
    return absl::OkStatus();
  }

  // What lies beyond the second-level cache is asked for while the work before it runs.
  absl::Status Prefetch(const BlockHandle& update) {
    if ((setting_.level != Level::kTop && !setting_.next_weights) || reduces_lanes())
      return absl::OkStatus();
    std::optional<LoopHandle> busy;
    TC_ASSIGN_OR_RETURN(const Site site, schedule_.Find(update));
    for (const For* loop : site.Loops()) {
      if (loop->kind == LoopKind::kSerial && schedule_.HandleOf(*loop) != few_steps_ &&
          AsInt(loop->extent).value_or(kShortLoop) > tile_.products_per_lane) {
        busy = schedule_.HandleOf(*loop);
      }
    }
    const auto l2 = static_cast<double>(context_.cpu.l2_bytes);
    const auto ask = [&](const char* what, const BlockHandle& block, const Buffer& buffer,
                         const LoopList& loops, double least_bytes, int64_t ahead = 1) {
      const auto next = std::find_if(loops.rbegin(), loops.rend(),
                                     [](const StageLoop& loop) { return loop.size > 1; });
      if (!busy || next == loops.rend() || NominalBytes(buffer) <= least_bytes) return;
      context_.Attempt(schedule_, "prefetch", [&](Schedule& trial) {
        return context_.decisions.Choose(stage_.name + ".prefetch_" + what, 1, {0}) == 1
                   ? trial.SpreadPrefetch(block, buffer, *busy, next->handle, ahead)
                   : absl::OkStatus();
      });
    };
    if (setting_.next_weights) {
      if (panel_reader_)
        ask("panel", panel_reader_->first, panel_reader_->second, {*setting_.next_weights}, 0);
      return absl::OkStatus();
    }
    const Operand* panel = Panel();
    if (panel != nullptr && !panel_reader_ && LiesInPanels(*panel))
      panel_reader_ = {update, panel->buffer};
    if (panel_reader_)
      ask("panel", panel_reader_->first, panel_reader_->second, panel_loops_,
          streams_weights_ ? 0 : l2 / 2);

    const auto write_back = ReadStage(schedule_, stage_.block);
    if (!write_back.ok()) return absl::OkStatus();
    // The hardware follows a few rows by itself, but not the many of a transposed tile.
    if (stage_.output.strides[tile_.vector_loop] != 1) {
      ask("output", stage_.block, write_back->output.buffer, row_tiles_, l2);
      return absl::OkStatus();
    }
    if (panel == nullptr || !panel->is_constant() || !passes_.empty()) return absl::OkStatus();
    // Among a model's layers, even what would fit in cache has been pushed out.
    const LoopList around =
        streams_weights_ ? tasks_ + in_task_ + tiles_ : tasks_ + in_task_ + row_tiles_;
    const int64_t ahead = streams_weights_ ? 0 : 1;
    ask("output", stage_.block, write_back->output.buffer, around, l2 / 8, ahead);
    for (const Operand& input : write_back->inputs) {
      if (input.buffer->scope == Scope::kGlobal && input.occurrence == 0 &&
          write_back->ReuseOf(input) == 1)
        ask("addend", stage_.block, input.buffer, around, l2 / 8, ahead);
    }
    for (const Operand& input : stage_.inputs) {
      if (input.is_constant() || pulls_producers_) continue;
      ask("rows", update, input.buffer, streams_weights_ ? batch_loops_ : around, l2 / 2);
    }
    return absl::OkStatus();
  }

  // The write-back of a pass holds only part of the sum. So a task sums its passes in a block of
  // its own, and runs the epilogue as it writes that out. Gives the block that goes on reducing.
  BlockHandle FuseEpilogueAfterPasses() {
    BlockHandle reduction = stage_.block;
    context_.Attempt(schedule_, "epilogue", [&](Schedule& trial) -> absl::Status {
      TC_ASSIGN_OR_RETURN(const auto blocks, trial.CacheAccumulator(reduction, passes_[0].handle));
      TC_RETURN_IF_ERROR(trial.ReverseComputeInline(*setting_.epilogue));
      TC_RETURN_IF_ERROR(KeepInRegisters(trial, blocks.start, tile_));
      TC_RETURN_IF_ERROR(ScheduleWriteBack(trial, reduction, tile_, TileHome::kMemory));
      reduction = blocks.update;
      fused_.push_back(*setting_.epilogue);
      return absl::OkStatus();
    });
    return reduction;
  }

  absl::Status Accumulate() {
    const BlockHandle block =
        setting_.epilogue && !passes_.empty() ? FuseEpilogueAfterPasses() : stage_.block;
    const LoopList lanes_and_vectors(registers_.begin() + (tile_.row_loop >= 0 ? 1 : 0),
                                     registers_.end());
    // With literal sizes the last tile is cut to whole vectors; otherwise it runs whole.
    const LoopList whole = stage_.loops[tile_.vector_loop].is_literal ? LoopList{registers_.back()}
                                                                      : lanes_and_vectors;
    TC_ASSIGN_OR_RETURN(
        const auto blocks,
        schedule_.CacheAccumulator(block, steps_[0].handle,
                                   HandlesOf(reduces_lanes() ? lanes_and_vectors : LoopList()),
                                   HandlesOf(reduces_lanes() ? LoopList() : whole + products_)));
    const auto [start, update] = blocks;
    if (reduces_lanes()) TC_RETURN_IF_ERROR(CombineLanes(schedule_, block, tile_));
    if (setting_.epilogue && passes_.empty() &&
        context_.Attempt(schedule_, "epilogue", [&](Schedule& trial) {
          return trial.ReverseComputeInline(*setting_.epilogue);
        })) {
      fused_.push_back(*setting_.epilogue);
    }
    // Later occurrences first, since packing one renumbers those after it.
    for (auto input = stage_.inputs.rbegin(); input != stage_.inputs.rend(); ++input) {
      if (Packs(*input)) TC_RETURN_IF_ERROR(Pack(update, *input));
    }
    TC_RETURN_IF_ERROR(KeepInRegisters(schedule_, start, tile_));
    TC_RETURN_IF_ERROR(
        KeepInRegisters(schedule_, update, tile_, static_cast<int>(products_.size())));
    if (!reduces_lanes())
      TC_RETURN_IF_ERROR(ScheduleWriteBack(schedule_, block, tile_, TileHome::kRegisters));
    TC_RETURN_IF_ERROR(UnrollSteps());
    return Prefetch(update);
  }

  Schedule& schedule_;
  const Stage& stage_;
  const ReductionSetting& setting_;
  RuleContext& context_;
  const RegisterTile tile_;
  std::vector<BlockHandle> fused_;

  // The grid of register tiles.
  LoopList batches_;
  LoopList columns_;
  LoopList rows_;
  // The nest.
  LoopList tasks_;
  LoopList in_task_;
  LoopList passes_;
  LoopList row_groups_;
  LoopList tiles_;
  LoopList steps_;
  LoopList registers_;
  LoopList products_;
  LoopList panel_loops_;  // Each of their iterations needs another block of the panel.
  std::optional<LoopHandle> few_steps_;
  LoopList batch_loops_;
  LoopList row_tiles_;
  std::optional<std::pair<BlockHandle, Buffer>> panel_reader_;
  bool streams_weights_ = false;
  bool pulls_producers_ = false;
  bool is_parallel_ = false;
};

}  // namespace

absl::StatusOr<Stage> StraightenLoops(Schedule& schedule, Stage stage, Fusing fusing) {
  TC_ASSIGN_OR_RETURN(stage, SplitAtDivisions(schedule, std::move(stage)));
  return FuseContiguousLoops(schedule, std::move(stage), fusing);
}

absl::StatusOr<std::vector<BlockHandle>> ApplyRegisterTile(Schedule& schedule, const Stage& stage,
                                                           const ReductionSetting& setting,
                                                           RuleContext& context) {
  return ReductionRule(schedule, stage, setting, context).Apply();
}

}  // namespace tensorc
