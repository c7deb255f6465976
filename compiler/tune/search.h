#ifndef TENSORC_COMPILER_TUNE_SEARCH_H_
#define TENSORC_COMPILER_TUNE_SEARCH_H_

// Which decisions of the rules to try next.
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/autoschedule/decisions.h"
#include "compiler/tune/records.h"

namespace tensorc::tune {

// Best first, over candidates that differ from a measured one in one decision. The cost model is
// that one's time, scaled by what the change did elsewhere or else by the rules' own estimates.
class Search {
 public:
  // The decisions that `forced` led to, with their options.
  void AddChoices(const NamedIntegers& forced, std::vector<Decisions::Decision> made);
  // `relative_time` is over the rules' time. A later figure replaces an earlier one.
  void AddTime(const NamedIntegers& forced, double relative_time);
  void MarkTried(const NamedIntegers& forced) { tried_.insert(forced); }
  bool WasTried(const NamedIntegers& forced) const { return tried_.contains(forced); }

  // Marks it as tried. Nothing when no candidate is left.
  std::optional<NamedIntegers> Next();

 private:
  using Change = std::pair<std::string, int64_t>;

  std::map<Change, double> MeasuredEffects() const;

  std::map<NamedIntegers, std::vector<Decisions::Decision>> choices_;
  std::map<NamedIntegers, double> times_;
  std::set<NamedIntegers> tried_;
  std::map<std::string, int> changes_of_;
};

// The decisions that did not take the rules' answer.
NamedIntegers Departures(const std::vector<Decisions::Decision>& made);

}  // namespace tensorc::tune

#endif  // TENSORC_COMPILER_TUNE_SEARCH_H_
