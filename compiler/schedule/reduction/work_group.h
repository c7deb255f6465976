#ifndef TENSORC_COMPILER_SCHEDULE_REDUCTION_WORK_GROUP_H_
#define TENSORC_COMPILER_SCHEDULE_REDUCTION_WORK_GROUP_H_

#include <string>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Gives each iteration of the loop to a work-group, a work-item or a virtual thread. A reduction
// loop bound to work-items becomes a partial result for each, and a combination in shared memory.
absl::StatusOr<Outcome> BindToThread(const Func& func, const Var& loop, const std::string& thread);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_REDUCTION_WORK_GROUP_H_
