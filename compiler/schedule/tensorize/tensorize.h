#ifndef TENSORC_COMPILER_SCHEDULE_TENSORIZE_TENSORIZE_H_
#define TENSORC_COMPILER_SCHEDULE_TENSORIZE_TENSORIZE_H_

#include <string>

#include "absl/status/statusor.h"
#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Puts a new block, which it gives, around a loop or around neighbouring blocks. It has an axis for
// each outer loop that they use.
absl::StatusOr<Outcome> Blockize(const Func& func, const Value& target);

// Replaces a nest that does what an intrinsic describes by that intrinsic's implementation.
absl::StatusOr<Outcome> Tensorize(const Func& func, const Value& block_or_loop,
                                  const std::string& intrinsic);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_TENSORIZE_TENSORIZE_H_
