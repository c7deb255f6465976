// Steps that suit every target and come before its own rules.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_PREPARE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_PREPARE_H_

#include <vector>
#include "compiler/autoschedule/attempts.h"
#include "compiler/autoschedule/stage.h"

namespace tensorc {

// Lifts plain loop nests into blocks, where that can be proven.
void LiftLoopNests(Schedule& schedule, Attempts& attempts);

// Inlines each elementwise stage that costs no more in its consumers than by itself.
void InlineElementwiseStages(Schedule& schedule, Attempts& attempts);

enum class Direction : uint8_t { kForwards, kBackwards };
using InliningTest =
    absl::FunctionRef<bool(const Stage& producer, const std::vector<Stage>& consumers)>;
// Inlines each elementwise stage that passes the test, unless an expression would grow too long.
void InlineStages(Schedule& schedule, Attempts& attempts, Direction direction, InliningTest pays);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_PREPARE_H_
