#ifndef TENSORC_COMPILER_DRIVER_PLACES_H_
#define TENSORC_COMPILER_DRIVER_PLACES_H_

#include "compiler/ir/func.h"

namespace tensorc {

// Puts its place in the source before the message of each check, since compiled code keeps no other
// trace of that. The file goes without its folder, which is no business of a module's users.
Func WithPlacesInMessages(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_DRIVER_PLACES_H_
