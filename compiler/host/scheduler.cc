#include "compiler/host/scheduler.h"

#include "absl/strings/ascii.h"
#include "compiler/autoschedule/auto_schedule.h"
#include "compiler/base/error.h"
#include "compiler/schedule/trace/trace_file.h"
#include "compiler/tune/recorded.h"

namespace tensorc {
namespace {

absl::Status ScheduleByRules(Schedule& schedule, const Target& target) {
  Decisions decisions;
  return AutoSchedule(schedule, target, decisions);
}

Scheduler Replayer(const std::string& trace, const std::string& name) {
  return [=](Schedule& schedule, const Target& target) {
    schedule.set_shows_place(true);
    const absl::Status status = ReplayTrace(trace, target.text, schedule);
    if (status.ok() || name.empty()) return status;
    return Error(status.code(), name, ": ", status.message());
  };
}

}  // namespace

absl::StatusOr<Scheduler> ChooseScheduler(tc_context* context, const ScheduleChoice& choice,
                                          const std::function<void(const std::string&)>& note) {
  if (choice.schedule != "auto" && choice.schedule != "none") {
    return Error(kArgumentError, "the schedule is 'auto' or 'none', not '", choice.schedule, "'");
  }
  if (choice.records_path && (choice.trace || choice.schedule != "auto")) {
    return Error(kArgumentError, "tuning records need the schedule 'auto'");
  }
  if (choice.trace && absl::StripAsciiWhitespace(*choice.trace).empty()) {
    return Error(kScheduleError, choice.trace_name, choice.trace_name.empty() ? "" : ": ",
                 "the trace is empty; the schedule 'none' keeps the loops as they are");
  }
  if (choice.trace) return Replayer(*choice.trace, choice.trace_name);
  if (choice.records_path) {
    return tune::RecordedScheduler(context, *choice.records_path, ScheduleByRules, note);
  }
  return choice.schedule == "auto" ? Scheduler(ScheduleByRules) : Scheduler();
}

}  // namespace tensorc
