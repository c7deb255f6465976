#ifndef TENSORC_COMPILER_LOWER_ZERO_TEMPORARIES_H_
#define TENSORC_COMPILER_LOWER_ZERO_TEMPORARIES_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Fills each flat temporary that has `needs_zeros` where it is allocated, in a loop of kind
// `alone`, or of kind `beside_threads` where the temporary's users run on several.
Stmt ZeroTemporaries(const Stmt& body, LoopKind alone, LoopKind beside_threads);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_ZERO_TEMPORARIES_H_
