// Whether a temporary is written before it is read.

#ifndef TENSORC_COMPILER_ANALYSIS_FIRST_READS_H_
#define TENSORC_COMPILER_ANALYSIS_FIRST_READS_H_

#include <vector>
#include "compiler/analysis/access.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Whether the statement itself, and not one within it, names the buffer.
bool UsesItself(const Stmt& stmt, const Buffer& buffer);

// Whether `body` reads only elements of `buffer` that it, or one of `writes`, has written.
bool WritesBeforeReading(const Stmt& body, const Buffer& buffer, std::vector<Access> writes,
                         Facts& facts);

// Sets `needs_zeros` on each temporary for which that cannot be proven.
Func MarkTemporariesThatNeedZeros(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_FIRST_READS_H_
