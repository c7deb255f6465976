#ifndef TENSORC_COMPILER_SCHEDULE_STORAGE_LAYOUT_H_
#define TENSORC_COMPILER_SCHEDULE_STORAGE_LAYOUT_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Moves each element of a buffer that the block uses to where `index_map` says, throughout the
// function. `pad_value` is None, a number or Code.
absl::StatusOr<Outcome> TransformLayout(const Func& func, int64_t block, const Value& buffer,
                                        const std::string& index_map, const Value& pad_value);

// Gives the block the axes that `index_map` makes of its own, with a new loop for each.
absl::StatusOr<Outcome> TransformBlockLayout(const Func& func, int64_t block,
                                             const std::string& index_map);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_STORAGE_LAYOUT_H_
