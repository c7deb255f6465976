#include "compiler/tune/search.h"

#include <algorithm>
#include <cmath>

namespace tensorc::tune {
namespace {

// Each try makes a decision this much less promising, so that one with many options starves none.
constexpr double kCostOfRepeating = 0.015;

// Estimates are coarse, so that one which is twice as costly still gets its turn.
double EstimatedEffect(const Decisions::Decision& decision, const Decisions::Option& option) {
  const auto taken = std::find_if(decision.options.begin(), decision.options.end(),
                                  [&](const auto& each) { return each.value == decision.taken; });
  return taken->cost > 0 ? std::sqrt(std::max(option.cost / taken->cost, 1.0)) : 1;
}

}  // namespace

NamedIntegers Departures(const std::vector<Decisions::Decision>& made) {
  NamedIntegers departures;
  for (const Decisions::Decision& decision : made) {
    if (decision.taken != decision.options[0].value) departures[decision.name] = decision.taken;
  }
  return departures;
}

void Search::AddChoices(const NamedIntegers& forced, std::vector<Decisions::Decision> made) {
  choices_[forced] = std::move(made);
}

void Search::AddTime(const NamedIntegers& forced, double relative_time) {
  times_[forced] = relative_time;
}

// From pairs of candidates that differ in that change alone.
std::map<Search::Change, double> Search::MeasuredEffects() const {
  std::map<Change, double> effects;
  for (const auto& [forced, time] : times_) {
    for (const auto& [name, value] : forced) {
      NamedIntegers without = forced;
      without.erase(name);
      const auto before = times_.find(without);
      if (before == times_.end() || std::isinf(before->second)) continue;
      const double effect = time / before->second;
      double& known = effects.try_emplace({name, value}, effect).first->second;
      known = std::sqrt(known * effect);
    }
  }
  return effects;
}

std::optional<NamedIntegers> Search::Next() {
  const std::map<Change, double> effects = MeasuredEffects();
  std::optional<NamedIntegers> best;
  std::string best_name;
  double best_time = INFINITY;
  for (const auto& [parent, made] : choices_) {
    if (!times_.contains(parent)) continue;
    for (const Decisions::Decision& decision : made) {
      const auto current = effects.find({decision.name, decision.taken});
      const double base = times_[parent] * (1 + kCostOfRepeating * changes_of_[decision.name]);
      for (const Decisions::Option& option : decision.options) {
        const auto measured = effects.find({decision.name, option.value});
        const double time =
            measured == effects.end()
                ? base * EstimatedEffect(decision, option)
                : base * measured->second / (current == effects.end() ? 1 : current->second);
        if (option.value == decision.taken || time >= best_time) continue;
        NamedIntegers child = parent;
        child[decision.name] = option.value;
        if (option.value == decision.options[0].value) child.erase(decision.name);
        if (WasTried(child)) continue;
        best = std::move(child);
        best_name = decision.name;
        best_time = time;
      }
    }
  }
  if (best) {
    MarkTried(*best);
    ++changes_of_[best_name];
  }
  return best;
}

}  // namespace tensorc::tune
