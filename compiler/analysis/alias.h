#ifndef TENSORC_COMPILER_ANALYSIS_ALIAS_H_
#define TENSORC_COMPILER_ANALYSIS_ALIAS_H_

#include <utility>
#include <vector>

#include "compiler/ir/func.h"

namespace tensorc {

// The pairs (written parameter, parameter that is only read), by position, for which a caller may
// pass the very same tensor, as in f(x, x): `source` treats both element by element, and neither it
// nor `scheduled` reads an element after its twin was written. The two have the same parameters.
std::vector<std::pair<int, int>> InPlacePairs(const Func& source, const Func& scheduled);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_ALIAS_H_
