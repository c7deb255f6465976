// What the rules do with constants before they look at any loop. A weight is stored once, and no
// wider than it came.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_WEIGHTS_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_WEIGHTS_H_

#include "compiler/autoschedule/attempts.h"
#include "compiler/autoschedule/stage.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

// Moves the stages that read only constants to compile time, unless they would give more bytes.
void PrecomputeConstantStages(Schedule& schedule, Attempts& attempts);

// Whether the stage is one of those that are left, and so belongs inside whatever reads it.
bool WidensWeight(const Stage& stage);

// Puts each shared weight into panels of a width that every target's tiles can use. Gives the
// constants that must not be packed again.
BufferSet LayOutSharedWeights(Schedule& schedule, Attempts& attempts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_WEIGHTS_H_
