#include "compiler/autoschedule/cpu/deep_reduction.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "compiler/autoschedule/cpu/map_rule.h"
#include "compiler/autoschedule/cpu/register_tile.h"
#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/loops.h"
#include "compiler/base/error.h"

namespace tensorc {
namespace {

// The hardware prefetcher does not cross a page, so a shorter piece of a row is read slowly.
constexpr double kPageBytes = 4096;
// For each part, so that writing and combining the parts is little beside reading the rows.
constexpr double kLeastStreamedRows = 128;

absl::Status SplitAcrossThreads(Schedule& schedule, const Stage& original, const Dataflow& flow,
                                RuleContext& context) {
  const double cycles = CyclesOfMap(original, context);
  const int along = ContiguousLoopOf(original);
  const auto is_vector_input = [&](const Operand& input) {
    const auto is_term = [&](int i) { return original.loops[i].is_reduction && input.Uses(i); };
    return along >= 0 && input.strides[along] == 1 &&
           std::ranges::any_of(std::views::iota(0, original.rank()), is_term);
  };
  const bool has_vector_results =
      std::any_of(original.inputs.begin(), original.inputs.end(), is_vector_input) ||
      std::all_of(original.inputs.begin(), original.inputs.end(),
                  [&](const Operand& input) { return original.ReuseOf(input) > 1; });
  // What several stages read is better kept in cache for all of them, by a pipeline.
  const bool streams =
      std::any_of(original.inputs.begin(), original.inputs.end(), [&](const Operand& input) {
        return IsStreamed(original, input, along, context.cpu) &&
               flow.CountReaders(input.buffer) == 1;
      });
  const auto lanes = static_cast<double>(context.LanesFor(original.widest_bytes));
  const double results_per_task = streams              ? kPageBytes / original.widest_bytes
                                  : has_vector_results ? 16 * lanes
                                                       : 4;
  const double depth = original.Iterations() / original.SpatialIterations();
  if (original.SpatialIterations() >= 2 * kPlannedCores * results_per_task ||
      depth < (streams ? 2 * kPlannedCores * kLeastStreamedRows : original.SpatialIterations())) {
    return absl::OkStatus();
  }
  const bool is_symbolic =
      std::any_of(original.loops.begin(), original.loops.end(),
                  [](const StageLoop& loop) { return loop.is_reduction && !loop.is_literal; });
  if (cycles < 4 * kLeastTaskCycles && !is_symbolic) return absl::OkStatus();

  TC_ASSIGN_OR_RETURN(const Stage stage, FuseContiguousLoops(schedule, original));
  const auto outermost =
      std::find_if(stage.loops.begin(), stage.loops.end(),
                   [](const StageLoop& loop) { return loop.is_reduction && loop.size > 1; });
  if (outermost == stage.loops.end()) return Refuse("each result has one term");
  const double parts = is_symbolic ? cycles / (4 * kLeastTaskCycles)
                                   : std::min(cycles / kLeastTaskCycles, 8 * kPlannedCores);
  double each = std::ceil(static_cast<double>(outermost->size) / parts);
  if (streams)
    each = std::max(each, kLeastStreamedRows * static_cast<double>(outermost->size) / depth);
  // A shallower part would be written out as a window is, with a test for its end at each step.
  constexpr double kLeastDepth = 64;
  if (is_symbolic)
    each = std::max(each, kLeastDepth * static_cast<double>(outermost->size) / depth);
  // Whole vectors, so that only the last part has a tail.
  constexpr double kGrain = 128;
  if (each > kGrain) each = std::ceil(each / kGrain) * kGrain;
  TC_ASSIGN_OR_RETURN(const Halves halves,
                      SplitBy(schedule, *outermost, static_cast<int64_t>(each)));
  if (halves.outer.empty()) return absl::OkStatus();
  LoopList nest = halves.outer;
  for (auto loop = stage.loops.begin(); loop != stage.loops.end(); ++loop) {
    nest.push_back(loop == outermost ? halves.inner[0] : *loop);
  }
  TC_RETURN_IF_ERROR(PutInOrder(schedule, nest));
  return schedule.CacheAccumulator(stage.block, nest[0].handle, HandlesOf(halves.outer)).status();
}

}  // namespace

void SplitDeepReductions(Schedule& schedule, RuleContext& context) {
  const Dataflow flow(schedule);
  for (int node = 0; node < flow.size(); ++node) {
    const Stage* stage = flow.stage(node);
    if (stage == nullptr || !stage->is_reduction() || flow.IsPrecomputed(node) ||
        flow.IsInIndependentLoop(node)) {
      continue;
    }
    // A depth that changes from step to step, as in a triangular solve, is short for most of them.
    const auto varies = [](const Stmt& stmt) {
      const auto is_counter = [](const Var& var) { return var->role == VarRole::kIndex; };
      return stmt.As<For>() != nullptr &&
             std::ranges::any_of(VarsOf(stmt.As<For>()->extent), is_counter);
    };
    if (AnyStmt(flow.stmt(node), varies)) continue;
    context.Attempt(schedule, "parts", [&](Schedule& trial) {
      return SplitAcrossThreads(trial, *stage, flow, context);
    });
  }
}

}  // namespace tensorc
