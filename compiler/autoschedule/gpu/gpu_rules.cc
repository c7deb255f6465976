#include "compiler/autoschedule/gpu/gpu_rules.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/gpu/contraction_rule.h"
#include "compiler/autoschedule/gpu/direct_rule.h"
#include "compiler/autoschedule/gpu/row_rule.h"

namespace tensorc::gpu {
namespace {

// A GPU does about this many operations in the time that it takes to store and load an element.
constexpr int kFreeOperations = 40;

bool IsPrecomputed(const Stmt& stmt) {
  const std::vector<Buffer> written = BuffersWritten(stmt);
  return !written.empty() && written[0]->scope == Scope::kConstant;
}

// Contractions keep their inputs in memory, so that copying a slice stays a plain copy.
bool IsCheaperAgain(const Stage& producer, const std::vector<Stage>& consumers) {
  const auto is_full_size = [&](const Operand& input) { return producer.ReuseOf(input) == 1; };
  if (producer.is_reduction() ||
      std::count_if(producer.inputs.begin(), producer.inputs.end(), is_full_size) > 1) {
    return false;
  }
  double operations = 0;
  for (const Stage& consumer : consumers) {
    if (MatchContraction(consumer) || consumer.operations > 2 * kFreeOperations) return false;
    ForEachExpr(consumer.stmt, [&](const Expr& expr) {
      if (expr->buffer == producer.output.buffer)
        operations += consumer.Iterations() * producer.operations;
    });
  }
  return operations <= kFreeOperations * producer.Iterations() &&
         producer.Iterations() * kWarp > consumers[0].SpatialIterations();
}

void InlineWhatIsCheaperAgain(Schedule& schedule) {
  const Dataflow flow(schedule);
  for (int node = flow.size() - 1; node >= 0; --node) {
    const std::vector<int> readers = flow.ConsumersOf(node);
    std::vector<Stage> consumers;
    for (const int reader : readers) {
      if (flow.stage(reader) == nullptr) break;
      // This fails for a consumer that has been inlined itself, which ends the chain.
      auto stage = ReadStage(schedule, flow.stage(reader)->block);
      if (stage.ok()) consumers.push_back(*std::move(stage));
    }
    if (!readers.empty() && consumers.size() == readers.size() &&
        IsCheaperAgain(*flow.stage(node), consumers)) {
      schedule.ComputeInline(flow.stage(node)->block).IgnoreError();
    }
  }
}

// Cuts a deep reduction with too few results for the device into parts, which a later kernel
// combines.
absl::Status SplitDeepReduction(Schedule& schedule, const Stage& original) {
  const double results = original.SpatialIterations();
  const double depth = original.Iterations() / results;
  const int fastest = FastestLoopOf(original, LargestInputOf(original));
  // A row takes a work-group, a tile of a contraction about 64 x 64 results, a column a work-item.
  double wanted = kComputeUnits * 1024;
  double least_part = kWarp;
  if (MatchContraction(original)) {
    wanted = kComputeUnits * 64 * 64;
    least_part = 256;
  } else if (fastest >= 0 && original.loops[fastest].is_reduction) {
    wanted = kComputeUnits * 8;
    least_part = 8192;
  }
  const auto is_unknown = [](const StageLoop& loop) {
    return loop.is_reduction && !loop.is_literal;
  };
  const bool may_be_deep = results * 32 <= wanted &&
                           std::any_of(original.loops.begin(), original.loops.end(), is_unknown);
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
  TC_ASSIGN_OR_RETURN(const Schedule::Loops all, schedule.GetLoops(stage.block));
  TC_ASSIGN_OR_RETURN(const Accumulation blocks,
                      Accumulate(schedule, stage.block, {all[0]}, {halves[0]}));
  return schedule.SetScope(blocks.start, 0, "global");
}

class Rules {
 public:
  Rules(Schedule& schedule, Context& context)
      : schedule_(schedule), context_(context), flow_(schedule), taken_(flow_.size()) {}

  void Apply() {
    // From the last stage back, since consumers decide where their producers run.
    for (int node = flow_.size() - 1; node >= 0; --node) {
      if (taken_[node] || IsPrecomputed(flow_.stmt(node))) continue;
      if (flow_.stage(node) != nullptr) {
        if (TryRows(node)) continue;
        TryAsEpilogue(node);
        if (taken_[node] || TryAlone(node, -1)) continue;
      }
      const bool is_scheduled = AnyStmt(flow_.stmt(node), [](const Stmt& part) {
        return part.As<For>() != nullptr && part.As<For>()->kind == LoopKind::kThreadBound;
      });
      if (!is_scheduled) SchedulePlainLoops(schedule_, flow_.stmt(node), context_);
    }
  }

 private:
  bool TryRows(int last) {
    return Attempt(schedule_, [&](Schedule& trial) -> absl::Status {
      TC_ASSIGN_OR_RETURN(const std::vector<int> members,
                          ScheduleRows(trial, flow_, last, taken_, context_));
      for (const int node : members) taken_[node] = true;
      return absl::OkStatus();
    });
  }

  void TryAsEpilogue(int node) {
    int latest = -1;
    for (const Operand& input : flow_.stage(node)->inputs) {
      const int producer = flow_.ProducerOf(input.buffer);
      if (producer > latest && !taken_[producer] && flow_.EpilogueOf(producer) == node)
        latest = producer;
    }
    if (latest >= 0 && !ReducesRows(*flow_.stage(latest))) TryAlone(latest, node);
  }

  bool TryAlone(int node, int next) {
    Epilogue epilogue;
    if (next >= 0) epilogue.block = flow_.stage(next)->block;
    const auto attempt = [&](auto rule) {
      return Attempt(schedule_, [&](Schedule& trial) -> absl::Status {
        epilogue.is_fused = false;
        TC_ASSIGN_OR_RETURN(const Stage stage, Flatten(trial, *flow_.stage(node)));
        return rule(trial, stage, epilogue, context_);
      });
    };
    const auto transpose = [](Schedule& trial, const Stage& stage, Epilogue&, Context& context) {
      return ScheduleTranspose(trial, stage, context);
    };
    const bool is_tiled =
        flow_.stage(node)->is_reduction() ? attempt(ScheduleContraction) : attempt(transpose);
    taken_[node] = is_tiled || attempt(ScheduleDirectly);
    if (taken_[node] && epilogue.is_fused) taken_[next] = true;
    return taken_[node];
  }

  Schedule& schedule_;
  Context& context_;
  const Dataflow flow_;
  std::vector<bool> taken_;
};

}  // namespace
}  // namespace tensorc::gpu

namespace tensorc {

void ApplyGpuRules(Schedule& schedule, const GpuLimits& limits, Decisions& decisions) {
  gpu::InlineWhatIsCheaperAgain(schedule);
  const Dataflow flow(schedule);
  for (int node = 0; node < flow.size(); ++node) {
    const Stage* stage = flow.stage(node);
    if (stage == nullptr || !stage->is_reduction() || stage->output.is_constant()) continue;
    Attempt(schedule, [&](Schedule& trial) { return gpu::SplitDeepReduction(trial, *stage); });
  }
  gpu::Context context{limits, decisions};
  gpu::Rules(schedule, context).Apply();
}

}  // namespace tensorc
