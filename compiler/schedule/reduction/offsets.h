#ifndef TENSORC_COMPILER_SCHEDULE_REDUCTION_OFFSETS_H_
#define TENSORC_COMPILER_SCHEDULE_REDUCTION_OFFSETS_H_

#include <string>

#include "compiler/schedule/edit/site.h"

namespace tensorc {

// Turns an int32 sum of (a + p) * (b + q), where a and b are narrow and p and q stay the same over
// the sum, into a sum of a * b and corrections. Sums wrap, so this is exact. With `signs` "same" or
// "opposite", a factor of 8 bits is shifted by 128 where that gives the two such signs. The block
// goes on as the sum of products. Gives the new block that adds the corrections.
absl::StatusOr<Outcome> SeparateOffsets(const Func& func, int64_t block, const std::string& signs);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_REDUCTION_OFFSETS_H_
