#ifndef TENSORC_COMPILER_LOWER_EMPTY_REDUCTIONS_H_
#define TENSORC_COMPILER_LOWER_EMPTY_REDUCTIONS_H_

#include "compiler/ir/stmt.h"

namespace tensorc {

// Puts before each reduction loop that may have no iteration a branch that writes the initial
// values in that case, so that afterwards `init` only means "at the first iteration".
Stmt InitializeEmptyReductions(const Stmt& body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_EMPTY_REDUCTIONS_H_
