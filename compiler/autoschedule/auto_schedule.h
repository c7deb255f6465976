// Scheduling by rules: the default for every build, and the tuner's starting point.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_AUTO_SCHEDULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_AUTO_SCHEDULE_H_

#include <vector>
#include "absl/status/statusor.h"
#include "compiler/autoschedule/decisions.h"
#include "compiler/autoschedule/walk.h"
#include "compiler/schedule/schedule.h"
#include "compiler/target/target.h"

namespace tensorc {

// Schedules the function for `target` with public primitives alone, and sets its remarks. What no
// rule matches keeps its order. Fails only on a bug of our own.
absl::Status AutoSchedule(Schedule& schedule, const Target& target, Decisions& decisions);

// Which stages of `func` the rules would run together, and at what cost, without scheduling them.
// Stages that would be inlined count in their consumers; those computed when compiling are free.
absl::StatusOr<std::vector<GroupCost>> EstimateStages(const Func& func, const Target& target);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_AUTO_SCHEDULE_H_
