#ifndef TENSORC_COMPILER_LOWER_REMOVE_BLOCKS_H_
#define TENSORC_COMPILER_LOWER_REMOVE_BLOCKS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Turns blocks into plain branches, starts every loop at 0 with an extent that is safe to repeat,
// and writes index bindings out, so that later passes see addresses in terms of loop variables.
Stmt RemoveBlocks(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_REMOVE_BLOCKS_H_
