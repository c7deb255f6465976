// How the iterations of a loop meet, if they are not independent.

#ifndef TENSORC_COMPILER_ANALYSIS_CARRIED_H_
#define TENSORC_COMPILER_ANALYSIS_CARRIED_H_

#include <vector>

#include "absl/status/statusor.h"
#include "compiler/arith/simplify.h"
#include "compiler/ir/stmt.h"

namespace tensorc {

// On a serial loop: lowering for a device shares it out among work-items if it is a scan or a
// scatter.
inline constexpr char kTryWorkItems[] = "try_work_items";

// The buffers without which its iterations would be independent. Fails if an effect orders them.
absl::StatusOr<std::vector<Buffer>> CarriedBuffers(const Stmt& loop, const Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_CARRIED_H_
