#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "compiler/arith/linear.h"
#include "compiler/autoschedule/cpu/dots.h"
#include "compiler/autoschedule/cpu/map_rule.h"
#include "compiler/autoschedule/cpu/pipeline.h"
#include "compiler/autoschedule/loops.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr size_t kMostMembers = 12;
// Each halo widens the region of all the stages before it.
constexpr int kMostHalos = 4;
// A reduction this short is a stencil, which is cheap to repeat in a halo.
constexpr double kLongestStencil = 64;
constexpr double kNarrowBytes = 1024;
// With fewer rows than this, some cores would have no task.
constexpr double kEnoughRows = 2 * kPlannedCores;

// For each row of the pipeline, named by the last stage's loop, a member's own loop.
using RowLoops = std::map<int, int>;

class PipelineFinder {
 public:
  PipelineFinder(const Dataflow& flow, int last, const RuleContext& context)
      : flow_(flow), context_(context), last_(*flow.stage(last)), pipeline_{{last}} {
    for (int i = 0; i < last_.rank(); ++i) {
      if (!last_.loops[i].is_reduction && last_.loops[i].size > 1) rows_of_[last][i] = i;
    }
    rows_ = Kept(last_, rows_of_[last]);
  }

  Pipeline Find(const std::vector<bool>& taken) {
    std::set<int> waiting;
    AddProducers(last_, waiting);
    // From the latest back, so that all consumers of a stage have had their turn.
    while (!waiting.empty() && pipeline_.members.size() < kMostMembers && !pipeline_.sums_groups) {
      const int node = waiting.extract(std::prev(waiting.end())).value();
      if (!taken[node] && Join(node)) AddProducers(*flow_.stage(node), waiting);
    }
    pipeline_.rows.assign(rows_.begin(), rows_.end());
    return pipeline_;
  }

 private:
  void AddProducers(const Stage& stage, std::set<int>& waiting) const {
    for (const Operand& input : stage.inputs) {
      if (const int producer = flow_.ProducerOf(input.buffer); producer >= 0)
        waiting.insert(producer);
    }
  }

  // The rows of `loops` along which the stage can be cut without losing the reuse of an operand
  // that is too large to read again for every few rows, or one that a register tile would have.
  std::set<int> Kept(const Stage& stage, const RowLoops& loops) const {
    std::set<int> kept;
    for (const auto& [row, loop] : loops) {
      const auto is_read_again = [&, loop = loop](const Operand& input) {
        double bytes = input.buffer->type.bytes();
        int64_t longest = 1;
        for (int i = 0; i < stage.rank(); ++i) {
          const auto is_row = [&](const auto& entry) { return entry.second == i; };
          const auto is_used = [&](const Operand& other) { return other.Uses(i); };
          const bool is_batch =
              std::ranges::any_of(loops, is_row) && std::ranges::all_of(stage.inputs, is_used);
          if (!input.Uses(i) || is_batch) continue;
          bytes *= static_cast<double>(stage.loops[i].size);
          longest = std::max(longest, stage.loops[i].size);
        }
        // The keys of attention: a few rows of scores are as large as they are.
        if (stage.is_deep_contraction() && !input.is_constant() && longest > 1 &&
            bytes <= kNarrowBytes * static_cast<double>(longest)) {
          bytes = 0;
        }
        const bool is_short =
            stage.loops[loop].size <= kShortPart && stage.is_contraction() && !input.is_constant();
        return !input.Uses(loop) &&
               (is_short || bytes > static_cast<double>(context_.cpu.l2_bytes) / 2);
      };
      if (!stage.is_reduction() ||
          std::none_of(stage.inputs.begin(), stage.inputs.end(), is_read_again)) {
        kept.insert(row);
      }
    }
    return kept;
  }

  // The one dimension of `input` that follows `row` and no other row; otherwise -1.
  int DimensionAlong(const Stage& consumer, const RowLoops& loops, const Operand& input,
                     int row) const {
    int found = -1;
    for (size_t i = 0; i < input.indices.size(); ++i) {
      const Expr& index = input.indices[i];
      if (!UsesVar(index, consumer.loops[loops.at(row)].handle.var)) continue;
      if (found >= 0 || !index->is_index) return -1;
      for (int other = 0; other < consumer.rank(); ++other) {
        const StageLoop& loop = consumer.loops[other];
        if (other != loops.at(row) && UsesVar(index, loop.handle.var) &&
            (!loop.is_reduction || static_cast<double>(loop.size) > kLongestStencil)) {
          return -1;
        }
      }
      found = static_cast<int>(i);
    }
    return found;
  }

  // The producer's loop for `row`, or -1. Sets `has_halo` if a consumer reads neighbouring rows.
  int LoopAlong(int node, int row, bool& has_halo) const {
    const Stage& producer = *flow_.stage(node);
    int dimension = -1;
    bool is_shifted = false;
    for (const int reader : flow_.ConsumersOf(node)) {
      const Stage& consumer = *flow_.stage(reader);
      const RowLoops& loops = rows_of_.at(reader);
      for (const Operand& input : consumer.inputs) {
        if (input.buffer != producer.output.buffer) continue;
        const int found = DimensionAlong(consumer, loops, input, row);
        if (found < 0 || (dimension >= 0 && found != dimension)) return -1;
        dimension = found;
        // A shift by a size, as after a concatenation's first part, is no halo.
        if (AnyExpr(input.indices[found], [](const Expr& part) {
              return part.kind() == ExprKind::kVar && part->role == VarRole::kSize;
            }))
          return -1;
        is_shifted |= StartOf(producer.output.indices[found], producer) !=
                      Linearize(input.indices[found] - consumer.loops[loops.at(row)].handle.var);
      }
      if (is_shifted && !IsStencil(consumer)) return -1;
    }
    for (int i = 0; i < producer.rank() && dimension >= 0; ++i) {
      const Expr& index = producer.output.indices[dimension];
      if (StartOf(index, producer) != Linearize(index - producer.loops[i].handle.var)) continue;
      has_halo |= is_shifted;
      return i;
    }
    return -1;
  }

  // The index in the stage's first iteration.
  static LinearForm StartOf(const Expr& index, const Stage& stage) {
    VarMap zeros;
    for (const StageLoop& loop : stage.loops) zeros[loop.handle.var] = Index(0);
    return Linearize(Substitute(index, zeros));
  }

  static bool IsStencil(const Stage& stage) {
    return stage.Iterations() <= kLongestStencil * stage.SpatialIterations();
  }

  // The iterations of the stage, or of the nearest reduction that it follows.
  double WeightOf(int node, int steps_back = 3) const {
    const Stage& stage = *flow_.stage(node);
    double weight = stage.Iterations();
    for (const Operand& input : stage.inputs) {
      const int producer = flow_.ProducerOf(input.buffer);
      if (producer >= 0 && steps_back > 0 && !stage.is_reduction()) {
        weight = std::max(weight, WeightOf(producer, steps_back - 1));
      }
    }
    return weight;
  }

  // Whether these rows still give tasks for the cores, and tiles for the cache.
  bool AreEnough(const std::set<int>& rows, const Stage& producer) const {
    LoopList loops;
    for (const int row : rows) loops.push_back(last_.loops[row]);
    double row_cycles = CyclesOfMap(producer, context_) / CountOf(loops);
    double row_bytes = 0;
    bool reduces = false;
    for (const int node : pipeline_.members) {
      const Stage& member = *flow_.stage(node);
      row_cycles += CyclesOfMap(member, context_) / CountOf(loops);
      reduces |= member.is_reduction();
      if (node == pipeline_.members[0]) continue;
      row_bytes = std::max(row_bytes, NominalBytes(member.output.buffer) / CountOf(loops));
    }
    if (row_cycles < 2 * kLeastTaskCycles) return true;
    if (!reduces || rows.size() == rows_.size()) return CountOf(loops) >= kEnoughRows;
    // It would take a direction from a pipeline that works, and a symbolic one may run once.
    return LeastCountOf(loops) >= kEnoughRows &&
           row_bytes <= static_cast<double>(context_.cpu.l2_bytes);
  }

  // Weights that the cache cannot hold need the blocks and the prefetches of a contraction's own.
  bool StreamsWeights(const Stage& stage) const {
    return stage.is_contraction() && std::ranges::any_of(stage.inputs, [&](const Operand& input) {
             return input.is_constant() &&
                    NominalBytes(input.buffer) > static_cast<double>(context_.cpu.l2_bytes) / 2;
           });
  }

  // A halo is computed again for each tile. For a shallow contraction that costs less than writing
  // a result which the cache cannot hold.
  bool PaysToRepeat(const Stage& contraction) const {
    double bytes = contraction.output.buffer->type.bytes();
    for (const StageLoop& loop : contraction.loops)
      bytes *= loop.is_reduction ? 1 : static_cast<double>(loop.least_size);
    const auto contracts = [&](int node) { return flow_.stage(node)->is_contraction(); };
    return bytes > static_cast<double>(context_.cpu.l2_bytes) / 2 && pipeline_.halos <= 1 &&
           std::ranges::none_of(pipeline_.members, contracts);
  }

  bool Join(int node) {
    const Stage& producer = *flow_.stage(node);
    if (SumsGroups(flow_, node, context_.cpu) && rows_of_.contains(flow_.ConsumersOf(node)[0]) &&
        pipeline_.halos == 0 && std::ranges::count_if(pipeline_.members, [&](int member) {
                                  return flow_.stage(member)->is_reduction();
                                }) == 1) {
      pipeline_.members.push_back(node);
      pipeline_.sums_groups = true;
      rows_.clear();
      for (const auto& [row, loop] : rows_of_[pipeline_.members[0]]) rows_.insert(row);
      return true;
    }
    if (StreamsWeights(producer) || StreamsWeights(last_)) return false;
    for (const int reader : flow_.ConsumersOf(node)) {
      if (!rows_of_.contains(reader)) return false;
    }
    RowLoops loops;
    bool has_halo = false;
    for (const int row : rows_) {
      if (const int loop = LoopAlong(node, row, has_halo); loop >= 0) loops[row] = loop;
    }
    const bool is_in_halo = has_halo || pipeline_.halos > 0;
    std::set<int> kept = Kept(producer, loops);
    if (is_in_halo && producer.is_contraction()) {
      if (!PaysToRepeat(producer)) return false;
      for (const auto& [row, loop] : loops) kept.insert(row);
    }
    // With fewer rows, a tile of the later stages spans more of their operands.
    for (const auto& [member, own] : rows_of_) {
      RowLoops left = own;
      std::erase_if(left, [&](const auto& entry) { return !kept.contains(entry.first); });
      kept = Kept(*flow_.stage(member), left);
    }
    // A small side input is not worth giving up a direction for, nor is any stage worth the tasks.
    if (kept.size() < rows_.size() && WeightOf(node) < last_.SpatialIterations() / 2) return false;
    if (kept.empty() || !AreEnough(kept, producer)) return false;
    if (is_in_halo && !IsStencil(producer)) return false;
    if (has_halo && pipeline_.halos == kMostHalos) return false;
    pipeline_.halos += has_halo ? 1 : 0;
    pipeline_.members.push_back(node);
    rows_of_[node] = loops;
    rows_ = kept;
    return true;
  }

  const Dataflow& flow_;
  const RuleContext& context_;
  const Stage& last_;
  Pipeline pipeline_;
  std::set<int> rows_;
  std::map<int, RowLoops> rows_of_;
};

}  // namespace

Pipeline FindPipeline(const Dataflow& flow, int last, const std::vector<bool>& taken,
                      const RuleContext& context) {
  return PipelineFinder(flow, last, context).Find(taken);
}

}  // namespace tensorc
