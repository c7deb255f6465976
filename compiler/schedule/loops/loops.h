#ifndef TENSORC_COMPILER_SCHEDULE_LOOPS_LOOPS_H_
#define TENSORC_COMPILER_SCHEDULE_LOOPS_LOOPS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

// Primitives that reshape one nest of loops.
namespace tensorc {

absl::StatusOr<Outcome> Split(const Func& func, const Var& loop,
                              const std::vector<std::optional<int64_t>>& factors, bool may_guard);
absl::StatusOr<Outcome> Fuse(const Func& func, const std::vector<Var>& loops);
absl::StatusOr<Outcome> Reorder(const Func& func, const std::vector<Var>& loops);
absl::StatusOr<Outcome> AddUnitLoop(const Func& func, const Value& block_or_loop);

// Fails if the loop is bound to a thread, or its bounds could differ if evaluated again inside it.
absl::Status CheckReshapable(const For& loop);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_LOOPS_LOOPS_H_
