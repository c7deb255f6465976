// What a rule is, and what a target gives the walk.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_RULE_H_

#include <functional>
#include <string>
#include <vector>
#include "absl/status/statusor.h"
#include "compiler/autoschedule/attempts.h"
#include "compiler/autoschedule/dataflow.h"

namespace tensorc {

// Where the walk stands. It goes from the last node back, so all later ones are taken.
struct Position {
  const Schedule& schedule;
  const Dataflow& flow;
  const std::vector<bool>& taken;
  int node;

  // Only for a rule on stages.
  const Stage& stage() const { return *flow.stage(node); }
  // The latest reduction that is not taken and has `consumer` as its epilogue, or -1.
  int ReductionBefore(int consumer) const;
};

// The nodes of a plan that it did schedule.
struct Applied {
  std::vector<int> nodes;
};

struct Plan {
  std::vector<int> nodes;  // The one that the rule is about comes first.
  double cycles = 0;       // For one run at nominal sizes, on one core or one device.
  // Takes the open decisions and calls the primitives, any of which may still refuse.
  std::function<absl::StatusOr<Applied>(Schedule&)> apply;
  // On the call's sizes. For where one does not hold, the stages are planned anew.
  std::vector<std::string> conditions = {};
};

struct Rule {
  const char* name;
  NodeKind subject;
  // Gives a plan, or the reason why not. Changes nothing and decides nothing.
  std::function<absl::StatusOr<Plan>(const Position&)> plan;
};

// The name of each target's last rule, which keeps the order of the loops.
inline constexpr char kSourceOrder[] = "source order";

struct RuleSet {
  // Steps that come before the walk, as they change which stages there are.
  std::function<void(Schedule&)> reshape;
  // The first whose plan applies takes the node. A rule on statements takes stages too.
  std::vector<Rule> rules;
  Descent descent;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_RULE_H_
