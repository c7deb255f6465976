// The one walk that hands a function's statements to a target's rules.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_WALK_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_WALK_H_

#include <string>
#include <vector>
#include "compiler/autoschedule/rule.h"
#include "compiler/base/remarks.h"

namespace tensorc {

struct WalkReport {
  std::vector<Remark> remarks;  // For each stage, and each other statement with loops.
  // Of all the work and of the part that kept its order, as they stood before the walk.
  double cycles = 0;
  double cycles_in_source_order = 0;
};

WalkReport ApplyRules(Schedule& schedule, const RuleSet& rules, Attempts& attempts);

// Stages that one rule would schedule together.
struct GroupCost {
  std::string rule;
  std::vector<std::string> stages;
  double cycles = 0;  // At nominal sizes, with the loops around them.
};

// Only plans. The groups are in program order.
std::vector<GroupCost> PlanRules(const Schedule& schedule, const RuleSet& rules,
                                 Attempts& attempts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_WALK_H_
