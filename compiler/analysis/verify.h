#ifndef TENSORC_COMPILER_ANALYSIS_VERIFY_H_
#define TENSORC_COMPILER_ANALYSIS_VERIFY_H_

#include "absl/status/status.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Checks types and scopes, and that each variable and temporary is defined once. It takes lowered
// code too. Linear in the size of the function. A failure is a kProgramError with its position.
absl::Status VerifyStructure(const Func& func);

// That, and that the iterations of every parallel, vectorized or thread-bound loop are
// independent; if they may not be, a kScheduleError.
absl::Status Verify(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_VERIFY_H_
