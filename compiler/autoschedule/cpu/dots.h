#ifndef TENSORC_COMPILER_AUTOSCHEDULE_CPU_DOTS_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_CPU_DOTS_H_

#include "compiler/autoschedule/cpu/context.h"
#include "compiler/autoschedule/dataflow.h"

// Sums of products of narrow integers, for which one instruction takes several steps.
namespace tensorc {

struct Dots {
  int64_t products_per_lane = 1;  // 1 if the stage is no such sum.
  int loop = -1;                  // That those steps are of.
  BufferSet in_place;             // The operands that can be broadcast from where they lie.
};
Dots DotsOf(const Stage& stage, const CpuTarget& cpu);

// Whether the stage is such a sum over short groups, which its one reader scales and sums again.
bool SumsGroups(const Dataflow& flow, int node, const CpuTarget& cpu);

// Takes zero points out of such sums, and gives their factors the signs that the target multiplies.
// False if there was nothing to do.
bool SeparateZeroPoints(Schedule& schedule, RuleContext& context);

// Where pairs of 16-bit numbers are multiplied, widens an 8-bit input once, if packing would do so
// again for each place of a window or each block of columns.
void WidenSharedBytes(Schedule& schedule, RuleContext& context);

// Gives the sums of groups the order in memory in which their reader takes them.
void LayOutGroupSums(Schedule& schedule, RuleContext& context);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_CPU_DOTS_H_
