#ifndef TENSORC_COMPILER_TUNE_RECORDED_H_
#define TENSORC_COMPILER_TUNE_RECORDED_H_

// Finds the tuning record for a function, and schedules by it.
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/driver/driver.h"
#include "compiler/tune/records.h"
#include "tensorc/runtime.h"

namespace tensorc::tune {

// `func` is the start of a schedule. The names of its variables and buffers, the layout of its text
// and the values of its constants do not count.
Workload WorkloadOf(const Func& func, const Target& target);

// The fastest of `records` whose latest second measurement confirmed it, or null.
const Record* BestOf(const std::vector<Record>& records);

// Replays the best record in the file that suits the function, the target and this machine. Where
// there is none, it says so and uses `rules`.
absl::StatusOr<Scheduler> RecordedScheduler(tc_context* context, const std::string& path,
                                            Scheduler rules, const NoteSink& note);

}  // namespace tensorc::tune

#endif  // TENSORC_COMPILER_TUNE_RECORDED_H_
