#include "compiler/autoschedule/decisions.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tensorc {

int64_t Decisions::Choose(const std::string& name, const std::vector<Option>& options) {
  std::multimap<double, Option> by_cost;
  for (const Option& option : options) by_cost.emplace(option.cost, option);
  const int earlier_uses = uses_of_name_[name]++;
  Decision decision{earlier_uses == 0 ? name : name + "#" + std::to_string(earlier_uses)};
  decision.taken = by_cost.begin()->second.value;
  const auto forced = forced_.find(decision.name);
  for (const auto& [cost, option] : by_cost) {
    const auto is_same = [&](const Option& other) { return other.value == option.value; };
    if (std::any_of(decision.options.begin(), decision.options.end(), is_same)) continue;
    decision.options.push_back(option);
    if (forced != forced_.end() && forced->second == option.value) decision.taken = option.value;
  }
  asked_.push_back(name);
  made_.push_back(std::move(decision));
  return made_.back().taken;
}

void Decisions::RollBack(size_t count) {
  for (; made_.size() > count; made_.pop_back(), asked_.pop_back()) --uses_of_name_[asked_.back()];
}

int64_t Decisions::Choose(const std::string& name, int64_t answer,
                          const std::vector<int64_t>& others) {
  constexpr double kCostOfDoubling = 0.03;
  const auto scale = [](int64_t value) { return std::log2(static_cast<double>(value) + 1); };
  std::vector<Option> options = {{answer, 1}};
  for (const int64_t value : others) {
    options.push_back({value, 1 + kCostOfDoubling * std::abs(scale(value) - scale(answer))});
  }
  return Choose(name, options);
}

}  // namespace tensorc
