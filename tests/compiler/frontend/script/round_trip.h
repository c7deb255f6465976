#ifndef TENSORC_TESTS_COMPILER_FRONTEND_SCRIPT_ROUND_TRIP_H_
#define TENSORC_TESTS_COMPILER_FRONTEND_SCRIPT_ROUND_TRIP_H_

#include "absl/status/status.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Whether the printed function parses to an equal one. If not, the message shows where they differ.
absl::Status RoundTrip(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_TESTS_COMPILER_FRONTEND_SCRIPT_ROUND_TRIP_H_
