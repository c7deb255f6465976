#ifndef TENSORC_COMPILER_SCHEDULE_TRACE_SAMPLES_H_
#define TENSORC_COMPILER_SCHEDULE_TRACE_SAMPLES_H_

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/schedule/schedule.h"

// The traces of TVM's tuner also hold its random draws, each with the decision that was made.
namespace tensorc {

// Like Schedule::Apply, but a draw gives its decision and leaves nothing in our trace.
absl::StatusOr<Value::List> ApplyOrRecall(Schedule& schedule, absl::string_view name,
                                          Value::List args, const Schedule::Keywords& keywords);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_TRACE_SAMPLES_H_
