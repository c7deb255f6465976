#ifndef TENSORC_COMPILER_SCHEDULE_LATENCY_READ_AHEAD_H_
#define TENSORC_COMPILER_SCHEDULE_LATENCY_READ_AHEAD_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Computes what `block` stores one iteration of `loop` early, into a local temporary, so that the
// rest of the loop's body hides the wait for its loads. The block is one store, in a nest of its
// own directly inside `loop`; the new nests have the same kinds of loops.
absl::StatusOr<Outcome> ReadAhead(const Func& func, int64_t block, const Var& loop);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LATENCY_READ_AHEAD_H_
