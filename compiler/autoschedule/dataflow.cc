#include "compiler/autoschedule/dataflow.h"

#include <algorithm>
#include "compiler/analysis/dependence.h"
#include "compiler/arith/walk.h"
#include "compiler/base/error.h"

namespace tensorc {
namespace {

// A shorter stage is better left to the loop around it, for vectors and for launches alike.
constexpr double kLeastInnerIterations = 128;

absl::StatusOr<Stage> StageOf(const Schedule& schedule, Stmt stmt) {
  int loops = 0;
  for (; stmt.As<For>() != nullptr; stmt = stmt.As<For>()->body, ++loops) {
    if (stmt.As<For>()->kind != LoopKind::kSerial) return Refuse("it has a schedule already");
  }
  if (stmt.As<Block>() == nullptr) {
    return Refuse("its loops do not form a box around one computation that is proven separable");
  }
  TC_ASSIGN_OR_RETURN(Stage stage, ReadStage(schedule, schedule.HandleOf(*stmt.As<Block>())));
  if (stage.rank() < loops) return Refuse("an outer loop repeats block '", stage.name, "'");
  return stage;
}

bool HoldsLongStage(const Schedule& schedule, const Stmt& stmt, bool must_be_contiguous) {
  return AnyStmt(stmt, [&](const Stmt& part) {
    const auto* loop = part.As<For>();
    if (loop == nullptr || loop->kind != LoopKind::kSerial || loop->body.As<Block>() == nullptr)
      return false;
    const auto stage = ReadStage(schedule, schedule.HandleOf(*loop->body.As<Block>()));
    const auto is_contiguous = [](const Operand& input) {
      return std::count(input.strides.begin(), input.strides.end(), 1) > 0;
    };
    return stage.ok() && stage->Iterations() >= kLeastInnerIterations &&
           (!must_be_contiguous ||
            std::any_of(stage->inputs.begin(), stage->inputs.end(), is_contiguous));
  });
}

NodeKind KindOfNonStage(const Schedule& schedule, const Stmt& stmt, Descent descent) {
  if (stmt.As<If>() != nullptr) return NodeKind::kControl;
  const auto* loop = stmt.As<For>();
  const bool repeats =
      loop != nullptr ? loop->kind == LoopKind::kSerial : stmt.As<While>() != nullptr;
  if (!repeats || !HoldsLongStage(schedule, stmt, false)) return NodeKind::kOther;
  if (loop == nullptr || IsInt(loop->extent, 1) ||
      FindCarriedHazard(stmt, FactsAt(schedule.func().body, stmt))) {
    return NodeKind::kControl;
  }
  // If no stage runs along memory, the lanes are to come from this loop.
  return descent == Descent::kIntoAllLoops && HoldsLongStage(schedule, stmt, true)
             ? NodeKind::kIndependentLoop
             : NodeKind::kOther;
}

bool MapsOneToOne(const Stage& consumer, const Stage& producer, const Buffer& buffer) {
  const auto reads_again = [&](const Operand& input) {
    return input.buffer == buffer && input.occurrence > 0;
  };
  return !consumer.is_reduction() && consumer.Iterations() == producer.SpatialIterations() &&
         std::none_of(consumer.inputs.begin(), consumer.inputs.end(), reads_again);
}

}  // namespace

Dataflow::Dataflow(const Schedule& schedule, Descent descent, const Stmt& part) {
  AddSequence(schedule, part ? part : schedule.func().body, {}, descent);
  for (int node = 0; node < size(); ++node) nodes_[node].leader = FindLeader(node);
}

void Dataflow::AddSequence(const Schedule& schedule, const Stmt& body, Place place,
                           Descent descent) {
  place.sequence = sequences_++;
  for (const Stmt& stmt : StmtsOf(body)) {
    if (const auto* allocate = stmt.As<Allocate>()) temporaries_.insert(allocate->buffer);
    absl::StatusOr<Stage> stage = StageOf(schedule, stmt);
    const NodeKind kind = stage.ok() ? NodeKind::kStage : KindOfNonStage(schedule, stmt, descent);
    const bool is_entered = kind == NodeKind::kControl || kind == NodeKind::kIndependentLoop;
    std::vector<Stmt> own;
    if (is_entered) {
      ForEachOwnExpr(stmt, [&](const Expr& expr) { own.push_back(MakeStmt(Evaluate{expr})); });
    }
    const Stmt accesses = is_entered ? MakeSeq(own) : stmt;
    for (const Buffer& buffer : BuffersRead(accesses)) readers_[buffer].push_back(size());
    for (const Buffer& buffer : BuffersWritten(accesses)) writers_[buffer].push_back(size());
    nodes_.push_back({kind, stmt, std::move(stage), place});
    if (!is_entered) continue;
    const Place within = {0, place.repeats * NominalTrips(stmt),
                          place.is_in_independent_loop || kind == NodeKind::kIndependentLoop};
    ForEachChild(stmt, [&](const Stmt& child) { AddSequence(schedule, child, within, descent); });
  }
}

const std::vector<int>& Dataflow::In(const Users& users, const Buffer& buffer) {
  static const auto* const kNone = new std::vector<int>;
  const auto found = users.find(buffer);
  return found == users.end() ? *kNone : found->second;
}

bool Dataflow::IsPrecomputed(int node) const {
  const std::vector<Buffer> written = BuffersWritten(stmt(node));
  return !written.empty() && written[0]->scope == Scope::kConstant;
}

bool Dataflow::FillsTemporary(int node) const {
  if (stage(node) == nullptr || stage(node)->output_count != 1) return false;
  const Buffer& buffer = stage(node)->output.buffer;
  return temporaries_.contains(buffer) && buffer->scope != Scope::kConstant &&
         In(writers_, buffer).size() == 1;
}

int Dataflow::ProducerOf(const Buffer& buffer) const {
  const std::vector<int>& writers = In(writers_, buffer);
  if (writers.size() != 1 || !FillsTemporary(writers[0])) return -1;
  const auto follows = [&](int reader) {
    return reader >= writers[0] &&
           nodes_[reader].place.sequence == nodes_[writers[0]].place.sequence;
  };
  const std::vector<int>& readers = In(readers_, buffer);
  return std::all_of(readers.begin(), readers.end(), follows) ? writers[0] : -1;
}

std::vector<int> Dataflow::ConsumersOf(int node) const {
  if (stage(node) == nullptr || ProducerOf(stage(node)->output.buffer) != node) return {};
  std::vector<int> consumers = In(readers_, stage(node)->output.buffer);
  std::erase(consumers, node);
  return consumers;
}

int Dataflow::CountReaders(const Buffer& buffer) const {
  return static_cast<int>(In(readers_, buffer).size());
}

int Dataflow::EpilogueOf(int node) const {
  const std::vector<int> consumers = ConsumersOf(node);
  if (consumers.size() != 1 || !stage(node)->is_reduction()) return -1;
  const Stage* consumer = stage(consumers[0]);
  return consumer != nullptr && MapsOneToOne(*consumer, *stage(node), stage(node)->output.buffer)
             ? consumers[0]
             : -1;
}

int Dataflow::FindLeader(int node) const {
  if (stage(node) == nullptr) return -1;
  int leader = -1;
  int latest_other = -1;
  for (const Buffer& buffer : BuffersRead(stmt(node))) {
    const std::vector<int>& writers = In(writers_, buffer);
    const auto next = std::lower_bound(writers.begin(), writers.end(), node);
    if (next == writers.begin()) continue;
    const int writer = *std::prev(next);
    const Stage* source = stage(writer);
    int found = -1;
    if (source != nullptr && nodes_[writer].place.sequence == nodes_[node].place.sequence &&
        MapsOneToOne(*stage(node), *source, buffer)) {
      found = source->is_reduction() && source->output_count == 1 ? writer : LeaderOf(writer);
    }
    leader = std::max(leader, found);
    if (found < 0) latest_other = std::max(latest_other, writer);
  }
  return leader > latest_other ? leader : -1;
}

}  // namespace tensorc
