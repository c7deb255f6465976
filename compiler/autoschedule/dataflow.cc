#include "compiler/autoschedule/dataflow.h"

#include <algorithm>
#include <utility>

namespace tensorc {
namespace {

std::optional<Stage> StageOf(const Schedule& schedule, Stmt stmt) {
  for (; stmt.As<For>() != nullptr; stmt = stmt.As<For>()->body) {
    if (stmt.As<For>()->kind != LoopKind::kSerial) return std::nullopt;
  }
  if (stmt.As<Block>() == nullptr) return std::nullopt;
  auto stage = ReadStage(schedule, schedule.HandleOf(*stmt.As<Block>()));
  return stage.ok() ? std::optional(*std::move(stage)) : std::nullopt;
}

}  // namespace

Dataflow::Dataflow(const Schedule& schedule) {
  for (const Stmt& stmt : StmtsOf(schedule.func().body)) {
    if (const auto* allocate = stmt.As<Allocate>()) {
      temporaries_.insert(allocate->buffer);
      continue;
    }
    for (const Buffer& buffer : BuffersRead(stmt)) readers_[buffer].push_back(size());
    for (const Buffer& buffer : BuffersWritten(stmt)) writers_[buffer].push_back(size());
    stmts_.push_back(stmt);
    stages_.push_back(StageOf(schedule, stmt));
  }
}

int Dataflow::ProducerOf(const Buffer& buffer) const {
  const auto writers = writers_.find(buffer);
  if (!temporaries_.contains(buffer) || writers == writers_.end() || writers->second.size() != 1)
    return -1;
  const int node = writers->second[0];
  return stage(node) != nullptr && stage(node)->output_count == 1 &&
                 buffer->scope != Scope::kConstant
             ? node
             : -1;
}

std::vector<int> Dataflow::ConsumersOf(int node) const {
  if (stage(node) == nullptr || ProducerOf(stage(node)->output.buffer) != node) return {};
  const auto readers = readers_.find(stage(node)->output.buffer);
  std::vector<int> consumers = readers == readers_.end() ? std::vector<int>() : readers->second;
  std::erase(consumers, node);
  return consumers;
}

int Dataflow::CountReaders(const Buffer& buffer) const {
  const auto found = readers_.find(buffer);
  return found == readers_.end() ? 0 : static_cast<int>(found->second.size());
}

int Dataflow::EpilogueOf(int node) const {
  const std::vector<int> consumers = ConsumersOf(node);
  if (consumers.size() != 1 || !stage(node)->is_reduction()) return -1;
  const Stage* consumer = stage(consumers[0]);
  if (consumer == nullptr || consumer->is_reduction() || consumer->has_choice ||
      consumer->Iterations() != stage(node)->SpatialIterations()) {
    return -1;
  }
  const auto reads_again = [&](const Operand& input) {
    return input.buffer == stage(node)->output.buffer && input.occurrence > 0;
  };
  return std::any_of(consumer->inputs.begin(), consumer->inputs.end(), reads_again) ? -1
                                                                                    : consumers[0];
}

}  // namespace tensorc
