#ifndef TENSORC_COMPILER_LOWER_SHRINK_H_
#define TENSORC_COMPILER_LOWER_SHRINK_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Shrinks each temporary to the region that is accessed during its life, which is one tile where
// a schedule has placed it inside a loop.
Stmt ShrinkTemporaries(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_SHRINK_H_
