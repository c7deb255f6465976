#ifndef TENSORC_COMPILER_SCHEDULE_TRACE_TRACE_FILE_H_
#define TENSORC_COMPILER_SCHEDULE_TRACE_TRACE_FILE_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "compiler/schedule/schedule.h"

// Traces as text. docs/schedules.md describes the format.
namespace tensorc {

struct TraceSection {
  std::string function;
  std::string target;  // Empty if the steps are for any target.
  Trace trace;
};

std::string WriteTraceFile(const std::vector<TraceSection>& sections);

// Applies the section of the trace file `text` that is for the schedule's function and `target`.
// Text with no version line and no sections is one list of steps, for any function. A failure
// names the line and leaves the schedule as it was.
absl::Status ReplayTrace(absl::string_view text, absl::string_view target, Schedule& schedule);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_TRACE_TRACE_FILE_H_
