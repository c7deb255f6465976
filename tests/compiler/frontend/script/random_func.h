#ifndef TENSORC_TESTS_COMPILER_FRONTEND_SCRIPT_RANDOM_FUNC_H_
#define TENSORC_TESTS_COMPILER_FRONTEND_SCRIPT_RANDOM_FUNC_H_

#include <cstdint>

#include "compiler/ir/func.h"

namespace tensorc {

// A well-typed function with every kind of node that a schedule can leave, in shapes that no script
// would give: unfolded literals, 64-bit data, clashing names. It is for printing, not for running.
Func RandomFunc(uint64_t seed);

}  // namespace tensorc

#endif  // TENSORC_TESTS_COMPILER_FRONTEND_SCRIPT_RANDOM_FUNC_H_
