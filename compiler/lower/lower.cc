#include "compiler/lower/lower.h"

#include "compiler/analysis/wide_sums.h"
#include "compiler/arith/simplify.h"
#include "compiler/base/error.h"
#include "compiler/lower/channels.h"
#include "compiler/lower/expand_math.h"
#include "compiler/lower/flatten.h"
#include "compiler/lower/hoist_guards.h"
#include "compiler/lower/loop_kinds.h"
#include "compiler/lower/passes.h"
#include "compiler/lower/peel_tails.h"
#include "compiler/lower/plan_memory.h"
#include "compiler/lower/remove_blocks.h"
#include "compiler/lower/shrink.h"
#include "compiler/lower/small_work.h"
#include "compiler/lower/unroll.h"
#include "compiler/lower/vectorize.h"
#include "compiler/lower/version_loops.h"
#include "compiler/lower/zero_temporaries.h"

namespace tensorc {

absl::StatusOr<LoweredFunc> Lower(const Func& scheduled, const PassObserver& observer) {
  Passes passes(scheduled, observer);
  // Sums are told by their shape, which expanding would hide.
  passes.After("widen narrow sums", WidenNarrowSums(passes.func()));
  passes.After("expand math", ExpandMath(passes.body(), /*may_use_float64=*/true));
  passes.After("remove blocks", RemoveBlocks(passes.body()));
  // Regions are found for each dimension, and only what is left of a temporary is cleared.
  passes.After("shrink temporaries", ShrinkTemporaries(passes.body()));
  passes.After("flatten buffers", Simplify(FlattenBuffers(passes.func())));
  passes.After("zero temporaries",
               ZeroTemporaries(passes.body(), LoopKind::kVectorized, LoopKind::kVectorized));
  // From here on each vectorized loop has a literal extent, by which tails are known.
  passes.After("settle loop kinds", SettleLoopKinds(passes.body()));
  passes.After("hoist guards", HoistGuards(passes.body()));
  passes.After("peel tails", PeelTails(passes.body()));
  passes.After("hoist guards of tails", HoistGuards(Simplify(passes.func()).body));
  // Unrolling makes the indices of a register tile literal before its lanes are joined.
  TC_ASSIGN_OR_RETURN(const Func unrolled, UnrollLoops(passes.func()));
  passes.After("unroll loops", Simplify(unrolled));
  // Short inner loops are written out by now, and addresses are plain sums.
  passes.After("version loops", VersionLoops(passes.body()));
  passes.After("vectorize loops", VectorizeLoops(passes.body()));
  passes.After("group channels", GroupChannels(passes.body()));
  passes.After("collapse parallel loops", CollapseParallelLoops(passes.body()));
  passes.After("keep small work on one thread", KeepSmallWorkOnOneThread(passes.body()));
  LoweredFunc lowered = PlanMemory(passes.func());
  passes.After("plan memory", lowered.func);
  TC_RETURN_IF_ERROR(passes.status());
  return lowered;
}

}  // namespace tensorc
