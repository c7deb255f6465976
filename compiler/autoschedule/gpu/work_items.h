#ifndef TENSORC_COMPILER_AUTOSCHEDULE_GPU_WORK_ITEMS_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_GPU_WORK_ITEMS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "compiler/autoschedule/loops.h"
#include "compiler/autoschedule/rule.h"
#include "compiler/target/target.h"

// What the GPU rules share: reading a stage's layout, and handing loops to work-items.
namespace tensorc::gpu {

struct Context : Attempts {
  Context(const GpuLimits& device, Decisions& open_choices)
      : Attempts(open_choices), limits(device) {}

  const GpuLimits& limits;
  BufferSet shared_weights;  // That must keep their layout.

  double compute_units() const { return static_cast<double>(limits.compute_units); }
  // With fewer work-items than this, the device has idle lanes to give work to.
  double FullDevice() const { return compute_units() * 1024; }

  // The largest power of two that is at most `wanted` and that a work-group may have.
  int64_t GroupSize(int64_t wanted = 256) const;
};

// Work-items that read neighbouring elements at once.
inline constexpr int64_t kWarp = 32;
// Elements in one vector access.
inline constexpr int64_t kLanes = 4;

// The loop of more than one iteration that moves through `operand` by the shortest steps, or -1.
int FastestLoopOf(const Stage& stage, const Operand& operand);
// The input that the stage reads most of; the output if it has none.
const Operand& LargestInputOf(const Stage& stage);
// The loops that pass `test`, by falling stride in `guide`.
std::vector<int> LoopsByStride(const Stage& stage, const Operand& guide,
                               absl::FunctionRef<bool(int)> test);
LoopList LoopsAt(const Stage& stage, const std::vector<int>& positions);

// With a size that the call gives taken as a few, as a batch often is.
double PlannedCountOf(const LoopList& loops);

// Whether `loop` runs through `operand` in aligned vectors.
bool MovesInVectors(const Stage& stage, const Operand& operand, int loop);
// kLanes if that holds for every operand that `loop` moves, and otherwise 1.
int64_t LanesAlong(const Stage& stage, int loop);

// Whether the stage reduces over several loops, not all of fixed size. Once those are fused,
// nothing can prove where the reduction starts.
bool HasUnfusableDepth(const Stage& stage);
// FuseContiguousLoops, unless that is so.
absl::StatusOr<Stage> Flatten(Schedule& schedule, const Stage& stage);
// Fuses loops that are directly nested.
absl::StatusOr<StageLoop> FuseAll(Schedule& schedule, const LoopList& loops);
// One loop for each factor, and before them one for the rest.
absl::StatusOr<LoopList> SplitInto(Schedule& schedule, const StageLoop& loop,
                                   const std::vector<int64_t>& factors);

// A nest whose neighbouring iterations go to neighbouring work-items.
struct Dealt {
  LoopList threads;  // For threadIdx.y and .x, or for .x alone.
  LoopList turns;    // What is left for each work-item.
  LoopList lanes;    // Empty without vectors.
};
// Rearranges all of `nest`, whose last loop moves fastest, into that order.
absl::StatusOr<Dealt> Deal(Schedule& schedule, const LoopList& nest, int64_t lanes,
                           const std::vector<int64_t>& threads);
// Binds the threads, unrolls a few turns and vectorizes the lanes.
absl::Status Launch(Schedule& schedule, const Dealt& dealt);
absl::Status BindThreads(Schedule& schedule, const Schedule::Loops& threads);

using Accumulation = Schedule::Accumulation;
// cache_accumulator. The stage's own block goes on as the write-back.
absl::StatusOr<Accumulation> Accumulate(Schedule& schedule, const BlockHandle& block,
                                        const StageLoop& loop, const LoopList& partial = {},
                                        const LoopList& overcompute = {});
// The same, and runs the reduction loops `depth` whole too, on zeros, if that changes nothing.
absl::StatusOr<Accumulation> AccumulatePadded(Schedule& schedule, const BlockHandle& block,
                                              const StageLoop& loop, const LoopList& partial,
                                              const LoopList& overcompute, const LoopList& depth);

// The innermost `count` loops around `block`.
absl::StatusOr<LoopList> InnerLoopsOf(const Schedule& schedule, const BlockHandle& block,
                                      size_t count);

// The stage that follows a reduction element by element, and whether it was merged into it.
struct Epilogue {
  std::optional<BlockHandle> block;
  bool is_fused = false;

  void FuseIntoWriteBack(Schedule& schedule, Context& context);
};

// A rough time for the stages as one kernel, from their operations, their bytes and a launch.
double CyclesOfKernel(const Dataflow& flow, const std::vector<int>& nodes);

}  // namespace tensorc::gpu

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_GPU_WORK_ITEMS_H_
