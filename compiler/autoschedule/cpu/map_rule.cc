#include "compiler/autoschedule/cpu/map_rule.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>
#include <vector>

#include "compiler/autoschedule/loops.h"

namespace tensorc {
namespace {

// A loop this short, such as one over colour channels, is unrolled and another gives the lanes.
constexpr int64_t kShortLoop = 4;
constexpr int64_t kLargestTransposedSide = 16;
// From here on a body waits on its own results, and gains from several vectors side by side, if
// there are registers for them.
constexpr int kLongChainOperations = 12;

// Among the spatial loops of at least `least_size` iterations.
int ShortestStride(const Stage& stage, int64_t least_size) {
  int best = -1;
  for (int i = 0; i < stage.rank(); ++i) {
    if (stage.loops[i].is_reduction || stage.loops[i].size < least_size) continue;
    if (best < 0 || std::abs(stage.output.strides[i]) <= std::abs(stage.output.strides[best]))
      best = i;
  }
  return best;
}

// A loop along which an input is contiguous that `along` would have to gather; otherwise -1.
int CrossLoopOf(const Stage& stage, int along) {
  if (stage.output.strides[along] != 1 || stage.loops[along].size < kShortLoop) return -1;
  for (const Operand& input : stage.inputs) {
    // Rows that an index array picks are as good as evenly spaced ones.
    const bool is_uneven = input.strides[along] == kIrregular && input.address->is_index;
    if (std::abs(input.strides[along]) < kShortLoop || is_uneven) continue;
    for (int i = 0; i < stage.rank(); ++i) {
      if (input.strides[i] == 1 && stage.loops[i].size >= kShortLoop) return i;
    }
  }
  return -1;
}

// All loops, in the order that walks through the largest buffer.
std::vector<int> MemoryOrder(const Stage& stage) {
  const Operand* largest = &stage.output;
  for (const Operand& input : stage.inputs) {
    if (stage.ReuseOf(input) == 1 && NominalBytes(input.buffer) > NominalBytes(largest->buffer) &&
        std::count(input.strides.begin(), input.strides.end(), kIrregular) == 0) {
      largest = &input;
    }
  }
  std::vector<int> order(stage.rank());
  for (int i = 0; i < stage.rank(); ++i) order[i] = i;
  std::sort(order.begin(), order.end(), [&](int a, int b) {
    const auto key = [&](int i) {
      return std::pair(stage.loops[i].size == 1 ? -kIrregular : -std::abs(largest->strides[i]), i);
    };
    return key(a) < key(b);
  });
  return order;
}

// A power of two, so that the last vector is masked and not pieced together.
int64_t LanesOver(const StageLoop& loop, int64_t most) {
  return std::min(most, static_cast<int64_t>(std::bit_ceil<uint64_t>(loop.size)));
}

class MapRule {
 public:
  MapRule(Schedule& schedule, const Stage& stage, Level level, RuleContext& context)
      : schedule_(schedule), stage_(stage), level_(level), context_(context) {}

  absl::Status Apply() {
    int along = ContiguousLoopOf(stage_);
    if (along < 0) return absl::OkStatus();
    int unrolled = -1;
    const int longer = ShortestStride(stage_, 2 * kShortLoop);
    const bool is_group = longer >= 0 && stage_.loops[along].size == kShortLoop &&
                          stage_.output.strides[longer] == kShortLoop;
    if (is_group || (stage_.loops[along].size < kShortLoop && longer >= 0))
      unrolled = std::exchange(along, longer);
    const int cross = is_group ? -1 : CrossLoopOf(stage_, along);
    TC_RETURN_IF_ERROR(cross >= 0 ? TileForTransposing(along, cross)
                                  : CutIntoVectors(along, unrolled));

    Halves tasks{{}, walk_};
    const double cycles = CyclesOfMap(stage_, context_);
    if (level_ == Level::kTop && (cycles >= 2 * kLeastTaskCycles || !stage_.is_literal())) {
      TC_ASSIGN_OR_RETURN(tasks,
                          DivideNest(schedule_, walk_, CountOf(walk_) * kLeastTaskCycles / cycles));
    }
    TC_RETURN_IF_ERROR(
        PutInOrder(schedule_, tasks.outer + tasks.inner + block_ + unrolled_ + vectorized_));
    for (const StageLoop& loop : unrolled_) TC_RETURN_IF_ERROR(schedule_.Unroll(loop.handle));
    for (const StageLoop& loop : vectorized_) TC_RETURN_IF_ERROR(schedule_.Vectorize(loop.handle));
    if (cross >= 0) PrefetchNextBlock(tasks.outer + tasks.inner);
    return RunInParallel(schedule_, tasks.outer);
  }

 private:
  int64_t VectorsSideBySide(const StageLoop& loop) const {
    // Narrow results fill a register of their own, as may the arithmetic before them.
    const bool narrows = stage_.output.buffer->type.bytes() < stage_.widest_bytes &&
                         loop.size >= 8 * context_.LanesFor(stage_.widest_bytes);
    if (stage_.operations < kLongChainOperations || context_.cpu.vector_registers < 32)
      return narrows ? 2 : 1;
    const bool has_small_tail =
        loop.is_literal && loop.size >= 16 * context_.LanesFor(stage_.widest_bytes);
    return has_small_tail && stage_.operations <= 4 * kLongChainOperations ? 4 : 2;
  }

  absl::Status CutIntoVectors(int along, int unrolled) {
    const StageLoop& loop = stage_.loops[along];
    const int64_t vectors =
        context_.decisions.Choose(stage_.name + ".vectors", VectorsSideBySide(loop), {1, 2, 4});
    TC_ASSIGN_OR_RETURN(const Halves parts,
                        SplitBy(schedule_, loop,
                                LanesOver(loop, vectors * context_.LanesFor(stage_.widest_bytes))));
    for (const int i : MemoryOrder(stage_)) {
      if (i != along && i != unrolled) walk_.push_back(stage_.loops[i]);
    }
    walk_ = walk_ + parts.outer;
    if (unrolled >= 0) unrolled_ = {stage_.loops[unrolled]};
    vectorized_ = parts.inner;
    return absl::OkStatus();
  }

  absl::Status TileForTransposing(int along, int cross) {
    const int64_t side = std::min(context_.LanesFor(stage_.widest_bytes), kLargestTransposedSide);
    const int64_t line = context_.cpu.cache_line_bytes / stage_.output.buffer->type.bytes();

    for (const int i : MemoryOrder(stage_)) {
      if (i != along && i != cross) walk_.push_back(stage_.loops[i]);
    }
    for (const int i : {cross, along}) {
      const StageLoop& loop = stage_.loops[i];
      TC_ASSIGN_OR_RETURN(const Halves tile, SplitBy(schedule_, loop, LanesOver(loop, side)));
      const int64_t lines =
          context_.decisions.Choose(stage_.name + (i == cross ? ".read_lines" : ".written_lines"),
                                    i == cross ? 4 : 1, {1, 2, 4, 8, 16, 64});
      // Both sides use whole cache lines of each row before they move on.
      const int64_t tiles = lines * line / side;
      TC_ASSIGN_OR_RETURN(const Halves blocks,
                          DivideNest(schedule_, tile.outer, static_cast<double>(tiles)));
      walk_ = walk_ + blocks.outer;
      block_ = block_ + blocks.inner;
      vectorized_ = vectorized_ + tile.inner;
    }
    return absl::OkStatus();
  }

  // A block touches too many rows for the hardware to foresee.
  void PrefetchNextBlock(const LoopList& blocks) {
    if (blocks.empty() || block_.empty()) return;
    std::vector<Operand> operands = stage_.inputs;
    operands.push_back(stage_.output);
    for (const Operand& operand : operands) {
      const bool is_output = operand.buffer == stage_.output.buffer;
      if (NominalBytes(operand.buffer) <= static_cast<double>(context_.cpu.l2_bytes) / 2) continue;
      const std::string name = stage_.name + (is_output ? ".prefetch_output" : ".prefetch_input");
      context_.Attempt(schedule_, "prefetch", [&](Schedule& trial) {
        return context_.decisions.Choose(name, 1, {0}) == 1
                   ? trial.SpreadPrefetch(stage_.block, operand.buffer, block_.back().handle,
                                          blocks.back().handle)
                   : absl::OkStatus();
      });
    }
  }

  Schedule& schedule_;
  const Stage& stage_;
  Level level_;
  RuleContext& context_;
  // The nest, outermost first. Tasks are cut from the first part.
  LoopList walk_;
  LoopList block_;
  LoopList unrolled_;
  LoopList vectorized_;
};

absl::Status ApplyMap(Schedule& schedule, Stage stage, Level level, RuleContext& context) {
  TC_ASSIGN_OR_RETURN(stage, FuseContiguousLoops(schedule, std::move(stage)));
  return MapRule(schedule, stage, level, context).Apply();
}

}  // namespace

int ContiguousLoopOf(const Stage& stage) { return ShortestStride(stage, 2); }

double CyclesOfMap(const Stage& stage, const RuleContext& context) {
  double bytes = stage.SpatialIterations() * stage.output.buffer->type.bytes();
  for (const Operand& input : stage.inputs) {
    if (input.occurrence > 0) continue;
    bytes += std::min(NominalBytes(input.buffer), stage.Iterations() * input.buffer->type.bytes());
  }
  const double vectors =
      stage.Iterations() / static_cast<double>(context.LanesFor(stage.widest_bytes));
  const double instructions = stage.operations + static_cast<double>(stage.inputs.size()) + 1;
  return vectors * instructions / context.cpu.core.vector_operations + context.CyclesToMove(bytes);
}

double CyclesBesideProducer(const Stage& stage, const Stage& producer, const RuleContext& context) {
  const double kept = std::min(stage.SpatialIterations(), producer.SpatialIterations()) *
                      producer.output.buffer->type.bytes();
  return std::max(CyclesOfMap(stage, context) - context.CyclesToMove(kept), 0.0);
}

absl::StatusOr<Plan> PlanMap(const Position& at, RuleContext& context) {
  const Stage& stage = at.stage();
  if (stage.is_reduction()) return Refuse("it reduces");
  const auto apply = [&, node = at.node](Schedule& schedule) -> absl::StatusOr<Applied> {
    TC_RETURN_IF_ERROR(ApplyMap(schedule, stage, Level::kTop, context));
    return Applied{{node}};
  };
  return Plan{{at.node}, CyclesOfMap(stage, context), apply};
}

void ScheduleInnerMap(Schedule& schedule, const BlockHandle& block, RuleContext& context) {
  context.Attempt(schedule, "vectors inside a task", [&](Schedule& trial) {
    TC_ASSIGN_OR_RETURN(Stage stage, ReadStage(trial, block));
    return ApplyMap(trial, std::move(stage), Level::kInsideTask, context);
  });
}

}  // namespace tensorc
