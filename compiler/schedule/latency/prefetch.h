#ifndef TENSORC_COMPILER_SCHEDULE_LATENCY_PREFETCH_H_
#define TENSORC_COMPILER_SCHEDULE_LATENCY_PREFETCH_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

// Primitives that fetch in one iteration what a later one needs.
namespace tensorc {

// At the start of each iteration of `loop`, asks for the part of a buffer that the block would use
// there if `from`, which is `loop` or around it, were `offset` further on.
absl::StatusOr<Outcome> PrefetchAhead(const Func& func, int64_t block, const Value& buffer,
                                      const Var& loop, int64_t offset, const Var& from);

// The block fills a temporary in each iteration of a loop. This gives the temporary two halves, and
// has each iteration fill one for the next while it reads the other.
absl::StatusOr<Outcome> DoubleBuffer(const Func& func, int64_t block);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LATENCY_PREFETCH_H_
