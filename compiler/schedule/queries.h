#ifndef TENSORC_COMPILER_SCHEDULE_QUERIES_H_
#define TENSORC_COMPILER_SCHEDULE_QUERIES_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"
#include "compiler/schedule/edit/value.h"

// Each gives the function unchanged, and what it found in program order.
namespace tensorc {

// `func_name` is None, "main" or the function's name.
absl::StatusOr<Outcome> GetBlock(const Func& func, const std::string& name, const Value& func_name);
absl::StatusOr<Outcome> GetLoops(const Func& func, int64_t block);
absl::StatusOr<Outcome> GetChildBlocks(const Func& func, const Value& block_or_loop);
// The outermost loops within, without those of inner blocks.
absl::StatusOr<Outcome> GetChildLoops(const Func& func, const Value& block_or_loop);
absl::StatusOr<Outcome> GetProducers(const Func& func, int64_t block);
absl::StatusOr<Outcome> GetConsumers(const Func& func, int64_t block);
absl::StatusOr<Outcome> GetOutputBlocks(const Func& func, const Value& scope_block);

struct QueryCall {
  const char* name;
  Value::List args;
};
// A query that has `handle` among its results, starting from a name or from what is around it.
absl::StatusOr<QueryCall> QueryThatFinds(const Func& func, const Value& handle, int64_t schedule);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_QUERIES_H_
