// A long `elif` chain makes many accesses that differ only in their guards. Asking about each pair
// of them takes cubic time, and the answer seldom needs the guards.

#ifndef TENSORC_COMPILER_ANALYSIS_COARSE_H_
#define TENSORC_COMPILER_ANALYSIS_COARSE_H_

#include <vector>
#include "compiler/analysis/access.h"

namespace tensorc {

// Replaces each large set of such accesses by one that has only their common guards, and belongs to
// no statement. What holds for all iterations of the result holds for those of `accesses`.
std::vector<Access> Coarsened(const std::vector<Access>& accesses);

// Whether their guards show that no one iteration makes both.
bool AreOnOppositeSides(const Access& a, const Access& b);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_COARSE_H_
