#ifndef TENSORC_COMPILER_SCHEDULE_STORAGE_REINDEX_H_
#define TENSORC_COMPILER_SCHEDULE_STORAGE_REINDEX_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

// Primitives that put a copy, indexed by the block's bare axes, between a block and a buffer.
namespace tensorc {

// Gives the block that copies.
absl::StatusOr<Outcome> Reindex(const Func& func, int64_t block, const Value& buffer);

// Rounds the extent of each axis up to a multiple of its entry in `padding`, over copies that are
// padded with zeros.
absl::StatusOr<Outcome> PadEinsum(const Func& func, int64_t block,
                                  const std::vector<int64_t>& padding);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_STORAGE_REINDEX_H_
