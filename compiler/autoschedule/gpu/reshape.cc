#include "compiler/autoschedule/gpu/reshape.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "absl/strings/str_join.h"
#include "compiler/autoschedule/gpu/attention_rule.h"
#include "compiler/autoschedule/gpu/contraction_rule.h"
#include "compiler/autoschedule/prepare.h"
#include "compiler/ir/traverse.h"

namespace tensorc::gpu {
namespace {

// A GPU does about this many operations in the time that it takes to store and load an element.
constexpr int kFreeOperations = 40;

// Copying a slice stays a plain copy, unless one test of the padding serves a whole vector.
bool PadsInVectors(const Stage& producer) {
  return producer.operations == 0 && producer.inputs.size() == 1 &&
         LanesAlong(producer, FastestLoopOf(producer, producer.output)) > 1;
}

bool IsCheaperAgain(const Stage& producer, const std::vector<Stage>& consumers) {
  const auto is_full_size = [&](const Operand& input) { return producer.ReuseOf(input) == 1; };
  if (std::ranges::count_if(producer.inputs, is_full_size) > 1) return false;
  double operations = 0;
  for (const Stage& consumer : consumers) {
    if ((MatchContraction(consumer) && !PadsInVectors(producer)) ||
        consumer.operations > 2 * kFreeOperations) {
      return false;
    }
    ForEachExpr(consumer.stmt, [&](const Expr& expr) {
      if (expr->buffer == producer.output.buffer)
        operations += consumer.Iterations() * producer.operations;
    });
  }
  return operations <= kFreeOperations * producer.Iterations() &&
         producer.Iterations() * kWarp > consumers[0].SpatialIterations();
}

// Stores a weight in the order in which work-items read it: with its depth in the order of the
// data's, and last what tells neighbouring results apart.
absl::Status LayOutWeight(Schedule& schedule, const Stage& stage, const Operand& weight) {
  const auto data = std::ranges::find(stage.inputs, false, &Operand::is_constant);
  if (data == stage.inputs.end()) return absl::OkStatus();
  const int fastest = FastestLoopOf(stage, stage.output);
  const auto place = [&](size_t axis) -> std::pair<int, int64_t> {
    for (int i = 0; i < stage.rank(); ++i) {
      if (stage.loops[i].size == 1 || !UsesVar(weight.indices[axis], stage.loops[i].handle.var))
        continue;
      if (stage.loops[i].is_reduction) return {1, -std::abs(data->strides[i])};
      return {data->Uses(i) && i != fastest ? 0 : 2, -std::abs(stage.output.strides[i])};
    }
    return {-1, 0};
  };
  std::vector<size_t> order(weight.indices.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t axis) { return std::pair(place(axis), axis); });
  std::vector<size_t> moving = order;
  std::erase_if(moving, [&](size_t axis) { return IsInt(weight.buffer->shape[axis], 1); });
  if (std::ranges::is_sorted(moving)) return absl::OkStatus();
  const auto names = [](const std::vector<size_t>& axes) {
    return absl::StrCat("i", absl::StrJoin(axes, ", i"));
  };
  const std::string places = names(order);
  std::ranges::sort(order);
  TC_ASSIGN_OR_RETURN(const BlockHandle copy, schedule.CacheRead(stage.block, weight.buffer));
  TC_RETURN_IF_ERROR(
      schedule.TransformLayout(copy, absl::StrCat("lambda ", names(order), ": (", places, ",)")));
  return schedule.Precompute(copy);
}

void LayOutWeights(Schedule& schedule, Context& context) {
  const Dataflow flow(schedule, kDescent);
  for (int node = 0; node < flow.size(); ++node) {
    const Stage* stage = flow.stage(node);
    if (stage == nullptr || flow.IsPrecomputed(node) ||
        stage->Iterations() <= kShortPart * stage->SpatialIterations()) {
      continue;
    }
    for (const Operand& input : stage->inputs) {
      // A weight that few results use is read along its rows, if it has such.
      if (!input.is_constant() || context.shared_weights.contains(input.buffer) ||
          stage->ReuseOf(input) < kLeastReuse || flow.CountReaders(input.buffer) > 1 ||
          std::ranges::count(stage->inputs, input.buffer, &Operand::buffer) > 1) {
        continue;
      }
      context.Attempt(schedule, "a weight",
                      [&](Schedule& trial) { return LayOutWeight(trial, *stage, input); });
    }
  }
}

// Cuts a deep reduction with too few results for the device into parts, which a later kernel
// combines.
absl::Status SplitDeepReduction(Schedule& schedule, const Stage& original, const Context& context) {
  const double results = original.SpatialIterations();
  const double depth = original.Iterations() / results;
  const int fastest = FastestLoopOf(original, LargestInputOf(original));
  const bool is_row = fastest >= 0 && original.loops[fastest].is_reduction;
  // A row takes a work-group, and a column a share of one.
  const double teams = LanesAlong(original, fastest) > 1 ? 64 : 16;
  // Narrow work-groups spare a launch, but read a long stream at two thirds of the speed.
  if (!is_row && original.is_literal() && depth <= 64 * teams &&
      original.Iterations() <= 64 * context.FullDevice()) {
    return absl::OkStatus();
  }
  const double wanted = is_row ? context.compute_units() * 8 : context.FullDevice() / 2;
  const double least_part = is_row ? 8192 : 512;
  const auto is_unknown = [](const StageLoop& loop) {
    return loop.is_reduction && !loop.is_literal;
  };
  const bool may_be_deep =
      results * 32 <= wanted && std::ranges::any_of(original.loops, is_unknown);
  const double parts = std::min(wanted / results, depth / least_part);
  if (parts < 4 && !may_be_deep) return absl::OkStatus();

  TC_ASSIGN_OR_RETURN(const Stage stage, Flatten(schedule, original));
  const std::vector<int> steps = LoopsByStride(stage, LargestInputOf(stage), [&](int i) {
    return stage.loops[i].is_reduction && stage.loops[i].size > 1;
  });
  if (steps.empty()) return Refuse("each result has one term");
  const StageLoop& outermost = stage.loops[steps[0]];
  const double within = depth / static_cast<double>(outermost.size);
  const double each = (may_be_deep ? 2 * least_part : depth / parts) / within;
  // A power of two keeps vectors aligned.
  const auto factor = static_cast<int64_t>(std::exp2(std::ceil(std::log2(std::max(each, 1.0)))));
  TC_ASSIGN_OR_RETURN(const LoopList halves, SplitInto(schedule, outermost, {factor}));
  const auto is_spatial = [&](int i) { return !stage.loops[i].is_reduction; };
  const LoopList spatial = LoopsAt(stage, LoopsByStride(stage, stage.output, is_spatial));
  LoopList rest = LoopsAt(stage, steps);
  rest[0] = halves[1];
  TC_RETURN_IF_ERROR(PutInOrder(schedule, LoopList{halves[0]} + spatial + rest));
  return schedule.Rfactor(halves[0].handle, 0).status();
}

// For a reduction of several values, such as argmax, whose partial results stay in memory. Cuts a
// long row into stretches, whose results are the terms of the next kernel.
absl::Status SplitJointReduction(Schedule& schedule, const BlockHandle& block, bool is_first,
                                 Context& context) {
  constexpr int64_t kTerms = 32;
  TC_ASSIGN_OR_RETURN(const Stage stage, ReadStage(schedule, block));
  const auto loops = [&](bool reduce) {
    return LoopsAt(stage, LoopsByStride(stage, LargestInputOf(stage), [&](int i) {
                     return stage.loops[i].is_reduction == reduce;
                   }));
  };
  const LoopList steps = loops(true);
  if (steps.size() != 1 || CountOf(steps) <= 2 * kTerms ||
      PlannedCountOf(loops(false)) >= context.FullDevice() / kLanes) {
    return absl::OkStatus();
  }
  TC_RETURN_IF_ERROR(PutInOrder(schedule, loops(false) + steps));
  const int64_t items = is_first && CountOf(steps) >= kTerms * kWarp ? kWarp : 1;
  TC_ASSIGN_OR_RETURN(const LoopList parts, SplitInto(schedule, steps[0], {kTerms, items}));
  TC_RETURN_IF_ERROR(schedule.Rfactor(parts[0].handle, -1).status());
  // Neighbours take turns within a stretch, if the winner of a tie can be kept.
  if (items > 1) context.Record("turns", schedule.Rfactor(parts[2].handle, -1).status());
  return is_first || steps[0].is_literal ? SplitJointReduction(schedule, block, false, context)
                                         : absl::OkStatus();
}

}  // namespace

void Reshape(Schedule& schedule, Context& context) {
  InlineStages(schedule, context, Direction::kBackwards, IsCheaperAgain);
  LayOutWeights(schedule, context);
  MakeVersionsForOneRow(schedule, context);
  const Dataflow flow(schedule, kDescent);
  const std::vector<int> in_one_kernel = NodesOfAttention(flow);
  for (int node = 0; node < flow.size(); ++node) {
    const Stage* stage = flow.stage(node);
    // A contraction weighs its parts against its tiles.
    if (stage == nullptr || !stage->is_reduction() || flow.IsPrecomputed(node) ||
        MatchContraction(*stage) || std::ranges::count(in_one_kernel, node) > 0) {
      continue;
    }
    context.Attempt(schedule, "parts", [&](Schedule& trial) {
      return stage->output_count > 1
                 ? SplitJointReduction(trial, stage->block, /*is_first=*/true, context)
                 : SplitDeepReduction(trial, *stage, context);
    });
  }
}

}  // namespace tensorc::gpu
