#include "compiler/autoschedule/prepare.h"

#include <algorithm>
#include <vector>

#include "compiler/analysis/wide_sums.h"
#include "compiler/autoschedule/dataflow.h"
#include "compiler/autoschedule/weights.h"
#include "compiler/base/error.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Up to this, computing a value again costs less than storing and loading it.
constexpr int kCheapOperations = 2;
// Keeps a long chain within what the registers hold, and its compile time linear.
constexpr int kMostInlinedOperations = 200;

// Indices and loads count too, since they can double along a chain with no operation at all.
constexpr int kMostInlinedNodes = 4000;

absl::Status CheckLength(const Schedule& schedule, const BlockHandle& block) {
  TC_ASSIGN_OR_RETURN(const Site site, schedule.Find(block));
  int longest = 0;
  ForEachStmt(site.stmt(), [&](const Stmt& stmt) {
    ForEachOwnExpr(stmt, [&](const Expr& expr) { longest = std::max(longest, expr->size); });
  });
  return longest <= kMostInlinedNodes ? absl::OkStatus() : Refuse("an expression grows too long");
}

// Counts the uses of `buffer`, equal ones too, since each gets a copy of the inlined expression.
int LoadsOf(const Stage& stage, const Buffer& buffer) {
  int count = 0;
  ForEachExpr(stage.stmt, [&](const Expr& expr) { count += expr->buffer == buffer ? 1 : 0; });
  return count;
}

bool PaysToInline(const Stage& producer, const std::vector<Stage>& consumers) {
  const bool only_moves =
      producer.operations == 0 && producer.inputs.size() <= 1 && !producer.has_choice;
  double evaluations = 0;
  bool is_reused_by_reduction = false;
  for (const Stage& consumer : consumers) {
    const int copies = LoadsOf(consumer, producer.output.buffer);
    if (copies * producer.operations + consumer.operations > kMostInlinedOperations) return false;
    for (const Operand& input : consumer.inputs) {
      if (input.buffer != producer.output.buffer) continue;
      evaluations += consumer.Iterations();
      const bool is_row_value = producer.Iterations() <= consumer.SpatialIterations() &&
                                consumer.ReuseOf(input) == 1 && !producer.has_choice;
      is_reused_by_reduction |=
          consumer.is_reduction() && !is_row_value && consumer.Iterations() > producer.Iterations();
    }
  }
  if (only_moves || WidensWeight(producer) || evaluations <= producer.Iterations()) return true;
  // An array of row numbers is read once for each row, wherever that is done.
  const auto is_data = [&](const Operand& input) {
    return input.buffer->type.is_float() || !producer.output.buffer->type.is_float() ||
           producer.ReuseOf(input) == 1;
  };
  return !is_reused_by_reduction && producer.operations <= kCheapOperations &&
         std::count_if(producer.inputs.begin(), producer.inputs.end(), is_data) <= 2;
}

}  // namespace

void LiftLoopNests(Schedule& schedule, Attempts& attempts) {
  attempts.Record("lift", schedule.LiftBlocks());
  const Stmt body = schedule.func().body;
  ForEachStmt(body, [&](const Stmt& stmt) {
    const auto* block = stmt.As<Block>();
    const auto* store = block != nullptr ? block->body.As<Store>() : nullptr;
    if (store == nullptr || !WideUpdate(*store, MakeLoad(Buffer({.type = kFloat32}), {}))) return;
    attempts.Record("widen", schedule.WidenAccumulator(schedule.HandleOf(*block)).status());
  });
}

void InlineElementwiseStages(Schedule& schedule, Attempts& attempts) {
  InlineStages(schedule, attempts, Direction::kForwards, PaysToInline);
}

void InlineStages(Schedule& schedule, Attempts& attempts, Direction direction, InliningTest pays) {
  const Dataflow flow(schedule);
  for (int i = 0; i < flow.size(); ++i) {
    const int node = direction == Direction::kForwards ? i : flow.size() - 1 - i;
    const std::vector<int> readers = flow.ConsumersOf(node);
    if (readers.empty() || flow.stage(node)->is_reduction()) continue;
    // Earlier steps may have changed these. A consumer that is gone ends the chain.
    const auto producer = ReadStage(schedule, flow.stage(node)->block);
    std::vector<Stage> stages;
    for (const int reader : readers) {
      if (flow.stage(reader) == nullptr) break;
      if (auto stage = ReadStage(schedule, flow.stage(reader)->block); stage.ok()) {
        stages.push_back(*std::move(stage));
      }
    }
    if (!producer.ok() || stages.size() != readers.size() || !pays(*producer, stages)) continue;
    attempts.Attempt(schedule, "inline", [&](Schedule& trial) -> absl::Status {
      TC_RETURN_IF_ERROR(trial.ComputeInline(producer->block));
      for (const Stage& stage : stages) TC_RETURN_IF_ERROR(CheckLength(trial, stage.block));
      return absl::OkStatus();
    });
  }
}

}  // namespace tensorc
