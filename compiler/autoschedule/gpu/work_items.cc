#include "compiler/autoschedule/gpu/work_items.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "compiler/arith/simplify.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc::gpu {
namespace {

// More turns than this stay a loop, which keeps the source short.
constexpr int64_t kMostUnrolledTurns = 16;

}  // namespace

int64_t Context::GroupSize(int64_t wanted) const {
  return static_cast<int64_t>(
      std::bit_floor<uint64_t>(std::clamp<int64_t>(wanted, 1, limits.max_work_group)));
}

int FastestLoopOf(const Stage& stage, const Operand& operand) {
  const std::vector<int> moving = LoopsByStride(
      stage, operand, [&](int i) { return operand.Uses(i) && stage.loops[i].size > 1; });
  return moving.empty() ? -1 : moving.back();
}

const Operand& LargestInputOf(const Stage& stage) {
  const auto elements = [&](const Operand& operand) {
    return CountOf(
        LoopsAt(stage, LoopsByStride(stage, operand, [&](int i) { return operand.Uses(i); })));
  };
  const auto largest = std::max_element(
      stage.inputs.begin(), stage.inputs.end(),
      [&](const Operand& a, const Operand& b) { return elements(a) < elements(b); });
  return largest == stage.inputs.end() ? stage.output : *largest;
}

std::vector<int> LoopsByStride(const Stage& stage, const Operand& guide,
                               absl::FunctionRef<bool(int)> test) {
  std::vector<int> loops;
  for (int i = 0; i < stage.rank(); ++i) {
    if (test(i)) loops.push_back(i);
  }
  // Loops that do not move go first.
  const auto step = [&](int i) {
    return guide.Uses(i) && stage.loops[i].size > 1 ? std::abs(guide.strides[i]) : INT64_MAX;
  };
  std::sort(loops.begin(), loops.end(),
            [&](int a, int b) { return step(a) != step(b) ? step(a) > step(b) : a < b; });
  return loops;
}

LoopList LoopsAt(const Stage& stage, const std::vector<int>& positions) {
  LoopList loops;
  for (const int position : positions) loops.push_back(stage.loops[position]);
  return loops;
}

double PlannedCountOf(const LoopList& loops) {
  return std::min(CountOf(loops), LeastCountOf(loops) * (IsLiteral(loops) ? 1 : 16));
}

bool MovesInVectors(const Stage& stage, const Operand& operand, int loop) {
  if (loop < 0 || operand.strides[loop] != 1) return false;
  const StageLoop& along = stage.loops[loop];
  // One partial vector at the very end costs nothing, but one in every row would.
  const bool is_all = along.size > kWarp && stage.Iterations() == static_cast<double>(along.size);
  if (!is_all && (along.least_size % kLanes != 0 || along.size % kLanes != 0)) return false;
  const Expr first = Substitute(operand.address, {{along.handle.var, Index(0)}});
  return IsInt(Simplify(FloorMod(first, Index(kLanes))), 0);
}

int64_t LanesAlong(const Stage& stage, int loop) {
  const auto suits = [&](const Operand& operand) {
    return !operand.Uses(loop) || MovesInVectors(stage, operand, loop);
  };
  const auto moves = [&](const Operand& operand) { return operand.Uses(loop); };
  const bool moves_any =
      moves(stage.output) || std::any_of(stage.inputs.begin(), stage.inputs.end(), moves);
  const bool suits_all =
      suits(stage.output) && std::all_of(stage.inputs.begin(), stage.inputs.end(), suits);
  VarSet axes;
  for (const Axis& axis : stage.stmt.As<Block>()->axes) {
    if (moves_any && UsesVar(axis.value, stage.loops[loop].handle.var)) axes.insert(axis.var);
  }
  const bool differs = AnyExpr(stage.stmt, [&](const Expr& expr) {
    return expr.kind() == ExprKind::kSelect && expr[0]->is_index && UsesAnyVar(expr[0], axes);
  });
  return moves_any && suits_all && !differs ? kLanes : 1;
}

bool HasUnfusableDepth(const Stage& stage) {
  int count = 0;
  bool is_fixed = true;
  for (const StageLoop& loop : stage.loops) {
    count += loop.is_reduction ? 1 : 0;
    is_fixed &= loop.is_literal || !loop.is_reduction;
  }
  return count > 1 && !is_fixed;
}

absl::StatusOr<Stage> Flatten(Schedule& schedule, const Stage& stage) {
  return HasUnfusableDepth(stage) ? stage : FuseContiguousLoops(schedule, stage);
}

absl::StatusOr<StageLoop> FuseAll(Schedule& schedule, const LoopList& loops) {
  StageLoop fused = loops[0];
  if (loops.size() == 1) return fused;
  TC_ASSIGN_OR_RETURN(fused.handle, schedule.Fuse(HandlesOf(loops)));
  fused.size = static_cast<int64_t>(std::min(CountOf(loops), 1e18));
  for (const StageLoop& loop : loops) fused.is_literal &= loop.is_literal;
  return fused;
}

absl::StatusOr<LoopList> SplitInto(Schedule& schedule, const StageLoop& loop,
                                   const std::vector<int64_t>& factors) {
  Schedule::Factors all = {std::nullopt};
  all.insert(all.end(), factors.begin(), factors.end());
  TC_ASSIGN_OR_RETURN(const Schedule::Loops handles, schedule.Split(loop.handle, all));
  LoopList parts = {{handles[0], loop.size, loop.is_literal, loop.is_reduction}};
  for (const int64_t factor : factors) {
    parts[0].size = CeilDiv(parts[0].size, factor);
    parts.push_back({handles[parts.size()], factor, true, loop.is_reduction});
  }
  return parts;
}

absl::StatusOr<Dealt> Deal(Schedule& schedule, const LoopList& nest, int64_t lanes,
                           const std::vector<int64_t>& threads) {
  TC_RETURN_IF_ERROR(PutInOrder(schedule, nest));
  Dealt dealt;
  LoopList vectors = nest;
  // The lanes come off first, so that the guard of a tail is the same for all of them.
  if (lanes > 1) {
    TC_ASSIGN_OR_RETURN(const LoopList parts, SplitInto(schedule, nest.back(), {lanes}));
    vectors.back() = parts[0];
    dealt.lanes = {parts[1]};
  }
  TC_ASSIGN_OR_RETURN(const StageLoop fused, FuseAll(schedule, vectors));
  TC_ASSIGN_OR_RETURN(const LoopList parts, SplitInto(schedule, fused, threads));
  dealt.turns = {parts[0]};
  dealt.threads = {parts.begin() + 1, parts.end()};
  TC_RETURN_IF_ERROR(PutInOrder(schedule, dealt.threads + dealt.turns + dealt.lanes));
  return dealt;
}

absl::Status BindThreads(Schedule& schedule, const Schedule::Loops& threads) {
  if (threads.size() == 2) TC_RETURN_IF_ERROR(schedule.Bind(threads[0], "threadIdx.y"));
  return schedule.Bind(threads.back(), "threadIdx.x");
}

absl::Status Launch(Schedule& schedule, const Dealt& dealt) {
  TC_RETURN_IF_ERROR(BindThreads(schedule, HandlesOf(dealt.threads)));
  for (const StageLoop& loop : dealt.turns) {
    if (!loop.is_literal || loop.size > kMostUnrolledTurns) continue;
    TC_RETURN_IF_ERROR(schedule.Unroll(loop.handle));
  }
  for (const StageLoop& loop : dealt.lanes) TC_RETURN_IF_ERROR(schedule.Vectorize(loop.handle));
  return absl::OkStatus();
}

absl::StatusOr<Accumulation> Accumulate(Schedule& schedule, const BlockHandle& block,
                                        const StageLoop& loop, const LoopList& partial,
                                        const LoopList& overcompute) {
  return schedule.CacheAccumulator(block, loop.handle, HandlesOf(partial), HandlesOf(overcompute));
}

absl::StatusOr<Accumulation> AccumulatePadded(Schedule& schedule, const BlockHandle& block,
                                              const StageLoop& loop, const LoopList& partial,
                                              const LoopList& overcompute, const LoopList& depth) {
  const auto padded = Accumulate(schedule, block, loop, partial, overcompute + depth);
  return padded.ok() ? padded : Accumulate(schedule, block, loop, partial, overcompute);
}

absl::StatusOr<LoopList> InnerLoopsOf(const Schedule& schedule, const BlockHandle& block,
                                      size_t count) {
  TC_ASSIGN_OR_RETURN(const Site site, schedule.Find(block));
  const std::vector<const For*> all = site.Loops();
  if (all.size() < count) return Refuse("the block has fewer than ", count, " loops");
  LoopList loops;
  for (size_t i = all.size() - count; i < all.size(); ++i) {
    loops.push_back(Describe(schedule, *all[i]));
  }
  return loops;
}

void Epilogue::FuseIntoWriteBack(Schedule& schedule, Context& context) {
  is_fused = block && context.Attempt(schedule, "epilogue", [&](Schedule& trial) {
    return trial.ReverseComputeInline(*block);
  });
}

double CyclesOfKernel(const Dataflow& flow, const std::vector<int>& nodes) {
  constexpr double kLaunchCycles = 5000;
  constexpr double kComputeUnits = GpuLimits().compute_units;
  constexpr double kOperationsPerCycle = kComputeUnits * 2 * kWarp;
  constexpr double kBytesPerCycle = kComputeUnits * 16;
  double operations = 0;
  double bytes = NominalBytes(flow.stage(nodes[0])->output.buffer);
  for (const int node : nodes) {
    const Stage& stage = *flow.stage(node);
    operations += stage.Iterations() * std::max(stage.operations, 1);
    for (const Operand& input : stage.inputs) {
      const bool is_inner =
          std::count(nodes.begin(), nodes.end(), flow.ProducerOf(input.buffer)) > 0;
      if (input.occurrence == 0 && !is_inner) bytes += NominalBytes(input.buffer);
    }
  }
  return kLaunchCycles + std::max(operations / kOperationsPerCycle, bytes / kBytesPerCycle);
}

}  // namespace tensorc::gpu
