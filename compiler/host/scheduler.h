// Chooses what schedules a program: the rules, nothing, a trace or tuning records.

#ifndef TENSORC_COMPILER_HOST_SCHEDULER_H_
#define TENSORC_COMPILER_HOST_SCHEDULER_H_

#include <functional>
#include <optional>
#include <string>
#include "absl/status/statusor.h"
#include "compiler/driver/driver.h"
#include "tensorc/runtime.h"

namespace tensorc {

struct ScheduleChoice {
  std::string schedule = "auto";  // Or "none".
  std::optional<std::string> trace;
  std::string trace_name;  // For messages; may be empty.
  std::optional<std::string> records_path;

  // For CompileOrLoad.
  std::string Key() const { return records_path ? "" : trace ? "trace " + *trace : schedule; }
};

// `context` tells which records suit this machine, and `note` hears what became of them.
absl::StatusOr<Scheduler> ChooseScheduler(tc_context* context, const ScheduleChoice& choice,
                                          const std::function<void(const std::string&)>& note);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_HOST_SCHEDULER_H_
