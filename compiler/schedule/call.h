#ifndef TENSORC_COMPILER_SCHEDULE_CALL_H_
#define TENSORC_COMPILER_SCHEDULE_CALL_H_

#include "absl/status/statusor.h"
#include "compiler/schedule/primitives.h"
#include "compiler/schedule/schedule.h"

namespace tensorc {

// Matches arguments to parameters as Python does, and gives a value of the right kind for each.
// Blocks given by name become handles. Every handle is checked against `schedule`.
absl::StatusOr<Value::List> BindArguments(const Schedule& schedule, const Primitive& primitive,
                                          Value::List args, const Schedule::Keywords& keywords);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_CALL_H_
