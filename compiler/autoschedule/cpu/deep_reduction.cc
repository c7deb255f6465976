#include "compiler/autoschedule/cpu/cpu_rules.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "compiler/autoschedule/cpu/joint_reduction.h"
#include "compiler/autoschedule/cpu/map_rule.h"
#include "compiler/autoschedule/cpu/pipeline.h"
#include "compiler/autoschedule/cpu/plain_loops.h"
#include "compiler/autoschedule/cpu/reduction_rule.h"
#include "compiler/autoschedule/cpu/register_tile.h"
#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/loops.h"

namespace tensorc {
namespace {

// The hardware prefetcher does not cross a page, so a shorter piece of a row is read slowly.
constexpr double kPageBytes = 4096;
// For each part, so that writing and combining the parts is little beside reading the rows.
constexpr double kLeastStreamedRows = 128;

// Cuts a deep reduction with few results into parts for the cores. The parts are fixed when
// compiling, so the result does not depend on the number of threads.
absl::Status SplitAcrossThreads(Schedule& schedule, const Stage& original, const Dataflow& flow,
                                RuleContext& context) {
  const double cycles = CyclesOfMap(original, context);
  const auto cores = static_cast<double>(context.cpu.cores);
  const int along = ContiguousLoopOf(original);
  const auto is_vector_input = [&](const Operand& input) {
    return along >= 0 && input.strides[along] == 1;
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
  if (original.SpatialIterations() >= 2 * cores * results_per_task ||
      depth < (streams ? 2 * cores * kLeastStreamedRows : original.SpatialIterations())) {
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
                                   : std::min(cycles / kLeastTaskCycles, 8 * cores);
  double each = std::ceil(static_cast<double>(outermost->size) / parts);
  if (streams)
    each = std::max(each, kLeastStreamedRows * static_cast<double>(outermost->size) / depth);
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
  return schedule.Run("cache_accumulator", {stage.block, nest[0].handle, HandlesOf(halves.outer)});
}

class CpuRules {
 public:
  CpuRules(Schedule& schedule, RuleContext& context)
      : schedule_(schedule), context_(context), flow_(schedule), taken_(flow_.size()) {}

  void Apply() {
    // From the last stage back, since consumers decide where their producers run.
    for (int node = flow_.size() - 1; node >= 0; --node) {
      if (taken_[node] || IsPrecomputed(node)) continue;
      if (flow_.stage(node) != nullptr) {
        if (TryPipeline(node)) continue;
        if (const int reduction = ReductionBefore(node); reduction >= 0)
          TryReduction(reduction, node);
        if (taken_[node] || TryAlone(node)) continue;
      }
      SchedulePlainLoops(schedule_, flow_.stmt(node), context_);
    }
  }

 private:
  bool IsPrecomputed(int node) const {
    const std::vector<Buffer> written = BuffersWritten(flow_.stmt(node));
    return !written.empty() && written[0]->scope == Scope::kConstant;
  }

  // The latest reduction that `node` is the epilogue of, or -1.
  int ReductionBefore(int node) const {
    int latest = -1;
    for (const Operand& input : flow_.stage(node)->inputs) {
      const int producer = flow_.ProducerOf(input.buffer);
      if (producer >= 0 && !taken_[producer] && flow_.EpilogueOf(producer) == node) {
        latest = std::max(latest, producer);
      }
    }
    return latest;
  }

  bool TryPipeline(int last) {
    const Pipeline pipeline = FindPipeline(flow_, last, taken_, context_);
    const auto reductions =
        std::count_if(pipeline.members.begin(), pipeline.members.end(),
                      [&](int node) { return flow_.stage(node)->is_reduction(); });
    // One reduction fuses its elementwise neighbours better by itself.
    const bool is_one_reduction =
        reductions <= 1 && (flow_.stage(last)->is_reduction() || ReductionBefore(last) >= 0);
    if (pipeline.members.size() < 2 || is_one_reduction ||
        !Attempt(schedule_, [&](Schedule& trial) {
          return SchedulePipeline(trial, flow_, pipeline, context_);
        })) {
      return false;
    }
    for (const int node : pipeline.members) taken_[node] = true;
    return true;
  }

  bool TryReduction(int node, int epilogue) {
    const Stage& stage = *flow_.stage(node);
    ReductionSetting setting;
    std::vector<int> neighbours;
    if (epilogue >= 0) {
      setting.epilogue = flow_.stage(epilogue)->block;
      neighbours.push_back(epilogue);
    }
    for (const Operand& input : stage.inputs) {
      const int producer = flow_.ProducerOf(input.buffer);
      if (producer < 0 || input.occurrence > 0 || flow_.stage(producer)->is_reduction() ||
          flow_.ConsumersOf(producer).size() != 1 || ReductionBefore(producer) >= 0) {
        continue;
      }
      setting.producers.push_back(flow_.stage(producer)->block);
      neighbours.push_back(producer);
    }
    taken_[node] = Attempt(schedule_, [&](Schedule& trial) -> absl::Status {
      TC_ASSIGN_OR_RETURN(const auto fused, ScheduleReduction(trial, stage, setting, context_));
      for (const int neighbour : neighbours) {
        taken_[neighbour] =
            std::count(fused.begin(), fused.end(), flow_.stage(neighbour)->block) > 0;
      }
      return absl::OkStatus();
    });
    return taken_[node];
  }

  bool TryAlone(int node) {
    const Stage& stage = *flow_.stage(node);
    if (stage.is_reduction() && stage.output_count == 1) return TryReduction(node, -1);
    return Attempt(schedule_, [&](Schedule& trial) {
      return stage.is_reduction() ? ScheduleJointReduction(trial, stage, context_)
                                  : ScheduleMap(trial, stage, Level::kTop, context_);
    });
  }

  Schedule& schedule_;
  RuleContext& context_;
  const Dataflow flow_;
  std::vector<bool> taken_;
};

}  // namespace

void ApplyCpuRules(Schedule& schedule, const CpuTarget& cpu, Decisions& decisions) {
  RuleContext context{cpu, decisions};
  const Dataflow flow(schedule);
  for (int node = 0; node < flow.size(); ++node) {
    const Stage* stage = flow.stage(node);
    if (stage == nullptr || !stage->is_reduction() || stage->output.is_constant()) continue;
    Attempt(schedule,
            [&](Schedule& trial) { return SplitAcrossThreads(trial, *stage, flow, context); });
  }
  CpuRules(schedule, context).Apply();
}

}  // namespace tensorc
