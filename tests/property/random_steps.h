#ifndef TENSORC_TESTS_PROPERTY_RANDOM_STEPS_H_
#define TENSORC_TESTS_PROPERTY_RANDOM_STEPS_H_

#include <random>

#include "compiler/schedule/primitives.h"
#include "compiler/schedule/schedule.h"

namespace tensorc {

// Arguments that stand a fair chance of being accepted. They are drawn by the names and kinds of
// the parameters, so a new primitive is covered as soon as it is in the table.
Schedule::Keywords DrawArguments(const Primitive& primitive, const Schedule& schedule,
                                 std::mt19937_64& random);

}  // namespace tensorc

#endif  // TENSORC_TESTS_PROPERTY_RANDOM_STEPS_H_
