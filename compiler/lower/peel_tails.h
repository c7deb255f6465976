#ifndef TENSORC_COMPILER_LOWER_PEEL_TAILS_H_
#define TENSORC_COMPILER_LOWER_PEEL_TAILS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Gives the full, interior tiles of vectorized and unrolled loops a version of their own with no
// guard, padding test or clamp. Where sizes are literal, the guard of the last tile is literal too.
Stmt PeelTails(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_PEEL_TAILS_H_
