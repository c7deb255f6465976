#ifndef TENSORC_COMPILER_AUTOSCHEDULE_AUTO_SCHEDULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_AUTO_SCHEDULE_H_

#include "absl/status/status.h"
#include "compiler/autoschedule/decisions.h"
#include "compiler/schedule/schedule.h"
#include "compiler/target/target.h"

namespace tensorc {

// Schedules the function for `target` with public primitives alone. What no rule matches stays as
// it was written.
absl::Status AutoSchedule(Schedule& schedule, const Target& target, Decisions& decisions);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_AUTO_SCHEDULE_H_
