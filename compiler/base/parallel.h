// Runs independent pieces of the compiler's work on all the CPUs that the process may use.

#ifndef TENSORC_COMPILER_BASE_PARALLEL_H_
#define TENSORC_COMPILER_BASE_PARALLEL_H_

#include <cstddef>
#include <vector>

#include "absl/functional/function_ref.h"
#include "compiler/base/error.h"

namespace tensorc {

// Calls `job` with each number below `count`, on large stacks. No job starts after a failure or a
// cancellation. The result is that of the lowest job that failed, whatever the timing.
// `step` says what they do, for the Progress.
absl::Status RunJobs(const char* step, size_t count, absl::FunctionRef<absl::Status(size_t)> job);

template <typename Result>
absl::StatusOr<std::vector<Result>> CollectJobs(
    const char* step, size_t count, absl::FunctionRef<absl::StatusOr<Result>(size_t)> job) {
  std::vector<absl::StatusOr<Result>> made(count);
  TC_RETURN_IF_ERROR(RunJobs(step, count, [&](size_t i) { return (made[i] = job(i)).status(); }));
  std::vector<Result> results;
  for (absl::StatusOr<Result>& result : made) results.push_back(*std::move(result));
  return results;
}

}  // namespace tensorc

#endif  // TENSORC_COMPILER_BASE_PARALLEL_H_
