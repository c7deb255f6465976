#ifndef TENSORC_COMPILER_AUTOSCHEDULE_DECISIONS_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_DECISIONS_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace tensorc {

// The open choices of the rules: tile sizes, orders, what to pack. Left alone, each takes the
// rules' own answer. The tuner runs the rules again with some of them forced.
class Decisions {
 public:
  struct Option {
    int64_t value = 0;
    double cost = 1;  // The rules' estimate of the time, in a unit common to one decision.
  };

  struct Decision {
    std::string name;             // Unique within a function: "C.depth_block".
    std::vector<Option> options;  // Cheapest first; the first is the rules' answer.
    int64_t taken = 0;
  };

  // Has no effect if `value` turns out not to be an option, as earlier choices can change them.
  void Force(const std::string& name, int64_t value) { forced_[name] = value; }

  // Takes the cheapest of `options`, which is not empty; the earlier one wins a tie.
  int64_t Choose(const std::string& name, const std::vector<Option>& options);
  // Takes `answer`. The `others` count as the more costly the further they are from it.
  int64_t Choose(const std::string& name, int64_t answer, const std::vector<int64_t>& others);

  const std::vector<Decision>& made() const { return made_; }
  // Forgets all but the first `count` of those, as the schedule that they shaped was given up.
  void RollBack(size_t count);

 private:
  std::map<std::string, int64_t> forced_;
  std::map<std::string, int> uses_of_name_;
  std::vector<Decision> made_;
  std::vector<std::string> asked_;  // The names of `made_` before they were made unique.
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_DECISIONS_H_
