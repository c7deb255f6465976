// Where the best plan for a large size is a poor one for a small size, the stages get a version for
// each, and the call picks one.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_VERSIONS_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_VERSIONS_H_

#include <optional>
#include <string>
#include "compiler/autoschedule/rule.h"

namespace tensorc {

// "n > 4", if the extent of the loop is a size that a condition can name.
std::optional<std::string> LongerThan(const Schedule& schedule, const StageLoop& loop,
                                      int64_t size);

// Leaves the stages of `plan` where its conditions hold, and gives the copies for where they do
// not. Makes none if another statement stands among them.
Schedule::Blocks MakeVersions(Schedule& schedule, const Dataflow& flow, const Plan& plan,
                              Attempts& attempts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_VERSIONS_H_
