#ifndef TENSORC_COMPILER_LOWER_WAVEFRONT_H_
#define TENSORC_COMPILER_LOWER_WAVEFRONT_H_

#include "compiler/arith/facts.h"
#include "compiler/ir/stmt.h"

namespace tensorc {

// For a loop over rows whose inner loops each wait for their last step, as a recursive filter or a
// relaxation in place does: runs a few rows side by side, each some steps behind the one before, so
// that their waits overlap. The results keep their bits. `general` is the body to use for the last
// rows, and where tests at run time find that rows depend on each other otherwise. Null if the loop
// is not of that form.
Stmt RunRowsTogether(const For& rows, const Stmt& general, const Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_WAVEFRONT_H_
