#ifndef TENSORC_COMPILER_LOWER_UNROLL_H_
#define TENSORC_COMPILER_LOWER_UNROLL_H_

#include "absl/status/statusor.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Writes out the unrolled loops of literal extent; the others become serial. Fails if the
// function would pass the limit on statements.
absl::StatusOr<Func> UnrollLoops(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_UNROLL_H_
