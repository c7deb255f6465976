#ifndef TENSORC_COMPILER_SCHEDULE_LATENCY_SPREAD_PREFETCH_H_
#define TENSORC_COMPILER_SCHEDULE_LATENCY_SPREAD_PREFETCH_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"
#include "compiler/schedule/edit/value.h"

namespace tensorc {

// Asks for what `block` will use of `buffer` in the iteration of `from` that is `offset` ahead, a
// little in each iteration of `loop`, so that memory is busy while that loop computes. `loop` is
// within `from`, and need not be around the block.
absl::StatusOr<Outcome> SpreadPrefetch(const Func& func, int64_t block, const Value& buffer,
                                       const Var& loop, int64_t offset, const Var& from);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LATENCY_SPREAD_PREFETCH_H_
