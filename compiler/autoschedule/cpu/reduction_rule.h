#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_REDUCTION_RULE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_REDUCTION_RULE_H_

#include <optional>
#include <vector>

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/cpu/register_tile.h"
#include "compiler/autoschedule/stage.h"

namespace tensorc {

struct ReductionSetting {
  Level level = Level::kTop;
  // At the top level: the elementwise stage that consumes the result, and the elementwise stages
  // that only this one reads. The rule fuses those that it can.
  std::optional<BlockHandle> epilogue;
  std::vector<BlockHandle> producers;
  Repetition repetition;  // Inside a task.
};

// Schedules any reorderable reduction of one value (a contraction, a convolution, a pooling, a sum)
// with a register tile, packed operands, cache blocks and tasks. Gives the neighbours that it
// fused.
absl::StatusOr<std::vector<BlockHandle>> ScheduleReduction(Schedule& schedule, Stage stage,
                                                           const ReductionSetting& setting,
                                                           RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_REDUCTION_RULE_H_
