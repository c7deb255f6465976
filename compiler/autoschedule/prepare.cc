#include "compiler/autoschedule/prepare.h"

#include <algorithm>
#include <vector>

#include "compiler/autoschedule/dataflow.h"

namespace tensorc {
namespace {

// Up to this, computing a value again costs less than storing and loading it.
constexpr int kCheapOperations = 2;
// Keeps a long chain within what the registers hold, and its compile time linear.
constexpr int kMostInlinedOperations = 200;

// Counts the uses of `buffer`, equal ones too, since each gets a copy of the inlined expression.
int LoadsOf(const Stage& stage, const Buffer& buffer) {
  int count = 0;
  ForEachExpr(stage.stmt, [&](const Expr& expr) { count += expr->buffer == buffer ? 1 : 0; });
  return count;
}

bool PaysToInline(const Stage& producer, const std::vector<const Stage*>& consumers) {
  const bool only_moves = producer.operations == 0 && producer.inputs.size() <= 1;
  double evaluations = 0;
  bool is_reused_by_reduction = false;
  for (const Stage* consumer : consumers) {
    const int copies = LoadsOf(*consumer, producer.output.buffer);
    if (copies * producer.operations + consumer->operations > kMostInlinedOperations) return false;
    for (const Operand& input : consumer->inputs) {
      if (input.buffer != producer.output.buffer) continue;
      evaluations += consumer->Iterations();
      const bool is_row_value = producer.Iterations() <= consumer->SpatialIterations() &&
                                consumer->ReuseOf(input) == 1 && !producer.has_choice;
      is_reused_by_reduction |= consumer->is_reduction() && !is_row_value &&
                                consumer->Iterations() > producer.Iterations();
    }
  }
  if (only_moves || evaluations <= producer.Iterations()) return true;
  return !is_reused_by_reduction && producer.operations <= kCheapOperations &&
         producer.inputs.size() <= 2;
}

}  // namespace

void LiftLoopNests(Schedule& schedule) { schedule.Run("lift_blocks", {}).IgnoreError(); }

void PrecomputeConstantStages(Schedule& schedule) {
  // A stage that spreads a few constants over a large array would only bloat the module.
  constexpr double kFreeBytes = 65536;
  const Dataflow flow(schedule);
  BufferSet known;
  for (int node = 0; node < flow.size(); ++node) {
    const Stage* stage = flow.stage(node);
    if (stage == nullptr || flow.ConsumersOf(node).empty()) continue;
    const std::vector<Buffer> reads = BuffersRead(stage->stmt);
    double bytes_read = 0;
    bool is_known = true;
    for (const Buffer& buffer : reads) {
      if (buffer == stage->output.buffer) continue;
      bytes_read += NominalBytes(buffer);
      is_known &= buffer->scope == Scope::kConstant || known.contains(buffer);
    }
    if (is_known && bytes_read > 0 &&
        NominalBytes(stage->output.buffer) <= 4 * bytes_read + kFreeBytes &&
        schedule.Run("precompute", {stage->block}).ok()) {
      known.insert(stage->output.buffer);
    }
  }
}

void InlineElementwiseStages(Schedule& schedule) {
  const Dataflow flow(schedule);
  for (int node = 0; node < flow.size(); ++node) {
    const std::vector<int> readers = flow.ConsumersOf(node);
    if (readers.empty() || flow.stage(node)->is_reduction()) continue;
    // Earlier steps may have changed these.
    const auto producer = ReadStage(schedule, flow.stage(node)->block);
    std::vector<Stage> stages;
    for (const int reader : readers) {
      if (flow.stage(reader) == nullptr) break;
      if (auto stage = ReadStage(schedule, flow.stage(reader)->block); stage.ok()) {
        stages.push_back(*std::move(stage));
      }
    }
    if (!producer.ok() || stages.size() != readers.size()) continue;
    std::vector<const Stage*> consumers;
    for (const Stage& stage : stages) consumers.push_back(&stage);
    if (PaysToInline(*producer, consumers)) schedule.ComputeInline(producer->block).IgnoreError();
  }
}

}  // namespace tensorc
