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
  std::vector<RegisterTile> tiles;  // To choose from; not empty.
  // At the top level, the elementwise stages around it. The rule fuses those that it can.
  std::optional<BlockHandle> epilogue;  // Alone reads the result.
  std::vector<BlockHandle> followers;   // Read the result or one another's, in program order.
  std::vector<BlockHandle> producers;   // Only this stage reads them.
  // Inside a task.
  Repetition repetition;
  std::optional<LoopHandle> outermost;    // Of the loops that make the tasks.
  std::optional<StageLoop> next_weights;  // The loop whose next iteration needs other weights.
};

// Gives the stage as few loops as it can, along each of which all accesses move evenly.
absl::StatusOr<Stage> StraightenLoops(Schedule& schedule, Stage stage,
                                      Fusing fusing = Fusing::kAllLoops);

// Schedules any reorderable reduction of one value (a contraction, a convolution, a pooling, a sum)
// with a register tile, packed operands, cache blocks and tasks. Gives the neighbours that it
// fused.
absl::StatusOr<std::vector<BlockHandle>> ApplyRegisterTile(Schedule& schedule, const Stage& stage,
                                                           const ReductionSetting& setting,
                                                           RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_REDUCTION_RULE_H_
