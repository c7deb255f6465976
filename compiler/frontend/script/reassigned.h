#ifndef TENSORC_COMPILER_FRONTEND_SCRIPT_REASSIGNED_H_
#define TENSORC_COMPILER_FRONTEND_SCRIPT_REASSIGNED_H_

#include <unordered_set>

#include "compiler/frontend/script/syntax.h"

namespace tensorc {

// The parameters and the targets of assignments in a kDef that define a name which is assigned
// again while it is in scope: its local variables.
std::unordered_set<const Syntax*> ReassignedNames(const Syntax& def);

// Whether a kAssign defines its names anew even where they exist: an axis, a buffer, a size or a
// `T.let`.
bool AlwaysDefines(const Syntax& assignment);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_FRONTEND_SCRIPT_REASSIGNED_H_
