#include "compiler/schedule/trace/samples.h"

#include <cstdint>
#include <utility>

namespace tensorc {
namespace {

// Decisions of sample_compute_location that name no loop. They travel as the handles of schedules
// that cannot exist.
constexpr int64_t kStayAtRoot = -1;
constexpr int64_t kInline = -2;

Value Argument(const Schedule::Keywords& keywords, absl::string_view name) {
  for (const auto& [key, value] : keywords) {
    if (key == name) return value;
  }
  return {};
}

template <typename T>
absl::StatusOr<Value::List> Chosen(const std::vector<T>& candidates, const Value& decision) {
  const auto* index = decision.As<int64_t>();
  if (index == nullptr || *index < 0 || *index >= std::ssize(candidates)) {
    return Refuse("the decision must be the index of one of ", candidates.size(), " candidates");
  }
  return Value::List{Value(candidates[*index])};
}

absl::StatusOr<Value::List> Location(const Schedule& schedule, const Value& block,
                                     const Value& decision) {
  const auto* index = decision.As<int64_t>();
  if (index != nullptr && (*index == kStayAtRoot || *index == kInline)) {
    return Value::List{Value(LoopHandle{*index, {}})};
  }
  if (block.As<BlockHandle>() == nullptr) return Refuse("argument 'block': expected a block");
  TC_ASSIGN_OR_RETURN(const Schedule::Blocks consumers,
                      schedule.GetConsumers(*block.As<BlockHandle>()));
  if (consumers.empty()) return Refuse("the block has no consumer");
  TC_ASSIGN_OR_RETURN(const Schedule::Loops loops, schedule.GetLoops(consumers.front()));
  return Chosen(loops, decision);
}

absl::StatusOr<Value::List> Recall(const Schedule& schedule, absl::string_view name,
                                   const Schedule::Keywords& keywords) {
  const Value decision = Argument(keywords, "decision");
  if (decision.is_none()) return Refuse("a replay draws nothing, so it needs `decision=`");
  if (name == "sample_compute_location") {
    return Location(schedule, Argument(keywords, "block"), decision);
  }
  const bool is_choice = name == "sample_categorical";
  const Value list = is_choice ? Argument(keywords, "candidates") : decision;
  const auto* items = list.As<Value::List>();
  if (items == nullptr)
    return Refuse("`", is_choice ? "candidates" : "decision", "=` must be a list");
  return is_choice ? Chosen(*items, decision) : *items;
}

}  // namespace

absl::StatusOr<Value::List> ApplyOrRecall(Schedule& schedule, absl::string_view name,
                                          Value::List args, const Schedule::Keywords& keywords) {
  if (name == "enter_postproc") return Value::List();
  if (name == "sample_perfect_tile" || name == "sample_partitioned_tile" ||
      name == "sample_categorical" || name == "sample_compute_location") {
    absl::StatusOr<Value::List> values = Recall(schedule, name, keywords);
    if (!values.ok()) return Refuse(name, ": ", values.status().message());
    return values;
  }
  const Value place = Argument(keywords, "loop");
  if (const auto* loop = place.As<LoopHandle>(); loop != nullptr && name == "compute_at") {
    if (loop->schedule == kStayAtRoot) return Value::List();
    if (loop->schedule == kInline) {
      return schedule.Apply("compute_inline", {Argument(keywords, "block")});
    }
  }
  return schedule.Apply(name, std::move(args), keywords);
}

}  // namespace tensorc
