#ifndef TENSORC_COMPILER_LOWER_HOIST_GUARDS_H_
#define TENSORC_COMPILER_LOWER_HOIST_GUARDS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Moves each guard out as far as it can go, and turns one that ends a loop early into that loop's
// extent. Vectorized and unrolled loops keep their extents.
Stmt HoistGuards(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_HOIST_GUARDS_H_
