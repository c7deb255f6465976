#ifndef TENSORC_COMPILER_AUTOSCHEDULE_PREPARE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_PREPARE_H_

#include "compiler/schedule/schedule.h"

// Steps that suit every target and come before its own rules.
namespace tensorc {

// Lifts plain loop nests into blocks, where that can be proven.
void LiftLoopNests(Schedule& schedule);

// Moves to compile time the stages that read only constants.
void PrecomputeConstantStages(Schedule& schedule);

// Inlines each elementwise stage that costs no more in its consumers than by itself.
void InlineElementwiseStages(Schedule& schedule);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_PREPARE_H_
