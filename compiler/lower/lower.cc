#include "compiler/lower/lower.h"

#include "compiler/arith/simplify.h"
#include "compiler/base/error.h"
#include "compiler/lower/flatten.h"
#include "compiler/lower/hoist_guards.h"
#include "compiler/lower/loop_kinds.h"
#include "compiler/lower/peel_tails.h"
#include "compiler/lower/plan_memory.h"
#include "compiler/lower/reciprocals.h"
#include "compiler/lower/remove_blocks.h"
#include "compiler/lower/shrink.h"
#include "compiler/lower/small_work.h"
#include "compiler/lower/unroll.h"
#include "compiler/lower/vectorize.h"

namespace tensorc {

absl::StatusOr<LoweredFunc> Lower(const Func& scheduled) {
  Func func = scheduled;
  func.body = RemoveBlocks(func.body);
  func.body = ShrinkTemporaries(func.body);
  func = Simplify(FlattenBuffers(func));
  func.body = SettleLoopKinds(func.body);
  func.body = HoistGuards(func.body);
  func.body = MultiplyByReciprocals(func.body);
  func.body = PeelTails(func.body);
  func.body = HoistGuards(Simplify(func).body);
  TC_ASSIGN_OR_RETURN(func, UnrollLoops(func));
  func.body = VectorizeLoops(Simplify(func).body);
  func.body = CollapseParallelLoops(func.body);
  func.body = KeepSmallWorkOnOneThread(func.body);
  return PlanMemory(func);
}

}  // namespace tensorc
