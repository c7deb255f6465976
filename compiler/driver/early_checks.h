// A call that is refused should not have written anything, above all where it works in place.

#ifndef TENSORC_COMPILER_DRIVER_EARLY_CHECKS_H_
#define TENSORC_COMPILER_DRIVER_EARLY_CHECKS_H_

#include "compiler/ir/func.h"

namespace tensorc {

// Moves to the front the outermost assertions that depend on sizes and scalars alone, with the
// bindings that they may need. None passes a statement that may return or that calls the host.
Func CheckFirst(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_DRIVER_EARLY_CHECKS_H_
