#ifndef TENSORC_COMPILER_SCHEDULE_STORAGE_CACHE_H_
#define TENSORC_COMPILER_SCHEDULE_STORAGE_CACHE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

// Primitives that put a temporary between a block and one of its buffers. Each gives the block
// that copies, and places it as far out as is legal.
namespace tensorc {

// With no `consumers`, every block beside `block` that reads the same values uses the copy.
// Integers are copied as `dtype`, unless that is empty.
absl::StatusOr<Outcome> CacheRead(const Func& func, int64_t block, const Value& buffer,
                                  const std::string& scope, const std::vector<int64_t>& consumers,
                                  const std::string& dtype);
// `consumers` read the temporary in place of the buffer.
absl::StatusOr<Outcome> CacheWrite(const Func& func, int64_t block, const Value& buffer,
                                   const std::string& scope, const std::vector<int64_t>& consumers);
// For a buffer that the block both reads and writes. Gives the blocks that copy it in and back.
absl::StatusOr<Outcome> CacheInplace(const Func& func, int64_t block, const Value& buffer,
                                     const std::string& scope);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_STORAGE_CACHE_H_
