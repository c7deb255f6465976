#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_PIPELINE_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_PIPELINE_H_

#include <vector>

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/rule.h"

namespace tensorc {

// Stages that can run a few rows at a time, so that what passes between them stays in cache:
// softmax, layer norm, attention, a chain of stencils.
struct Pipeline {
  std::vector<int> members;  // The last stage first.
  std::vector<int> rows;     // The loops of the last stage that every member follows.
  bool sums_groups = false;  // It starts with integer sums, and its width is that of one tile.
  int halos = 0;             // How many members are read beyond their own rows.
};

// The longest one that ends in the stage `last` and has none of the `taken` stages.
Pipeline FindPipeline(const Dataflow& flow, int last, const std::vector<bool>& taken,
                      const RuleContext& context);

// Where an elementwise stage reads a small transform tile by tile, gives it loops over those tiles,
// which can then be the rows of a pipeline.
void SplitAtTiles(Schedule& schedule, RuleContext& context);

absl::StatusOr<Plan> PlanPipeline(const Position& at, RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_PIPELINE_H_
