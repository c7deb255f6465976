#ifndef TENSORC_COMPILER_SCHEDULE_TENSORIZE_TENSOR_INTRINSIC_H_
#define TENSORC_COMPILER_SCHEDULE_TENSORIZE_TENSOR_INTRINSIC_H_

#include <string>

#include "absl/status/statusor.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Two functions with the same buffers of literal shapes: what to look for, and what to put there.
struct Intrinsic {
  Func description;
  Func implementation;
};

// `text` is the name of a built-in intrinsic, or a script with the two functions in that order.
// They are run side by side on samples of each type's whole range, and must agree.
absl::StatusOr<Intrinsic> ReadIntrinsic(const std::string& text);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_TENSORIZE_TENSOR_INTRINSIC_H_
