#ifndef TENSORC_COMPILER_SCHEDULE_LOOPS_PARTITION_H_
#define TENSORC_COMPILER_SCHEDULE_LOOPS_PARTITION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

// Primitives that make one nest of several, or several of one.
namespace tensorc {

// Runs the bodies of loops with equal bounds in one loop. The loops around them merge too.
absl::StatusOr<Outcome> Merge(const Func& func, const std::vector<Var>& loops);

// Cuts a loop into consecutive loops of these extents, and one more for what is left.
absl::StatusOr<Outcome> PartitionLoop(const Func& func, const Var& loop,
                                      const std::vector<std::optional<int64_t>>& factors);

// Runs the statement where `condition`, an expression of sizes and scalar parameters, holds, and a
// copy of it where not. Gives the copy's outermost blocks. Unless `last` is None, it takes all from
// the nest of the statement to that of the block `last`, and each version gets its own copy of the
// temporaries that nothing else uses.
absl::StatusOr<Outcome> Specialize(const Func& func, const Value& block_or_loop,
                                   const std::string& condition, const Value& last);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LOOPS_PARTITION_H_
