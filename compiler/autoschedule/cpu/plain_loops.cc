#include "compiler/autoschedule/cpu/plain_loops.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/analysis/reduction.h"
#include "compiler/arith/linear.h"
#include "compiler/autoschedule/loops.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr int64_t kShortLoop = 7;
constexpr double kMostWrittenOut = 64;
// Where an update leaves gaps, each vector waits for the masked store of the one before.
constexpr int64_t kVectorsWithGaps = 4;

bool IsLoop(const Stmt& stmt) { return stmt.As<For>() != nullptr || stmt.As<While>() != nullptr; }

// Whether every access within the loop runs along it or stays put, and every store runs along it.
bool IsContiguousAlong(const Stmt& stmt) {
  const Var& var = stmt.As<For>()->var;
  const std::vector<Access> accesses = AccessesOf(stmt);
  return std::all_of(accesses.begin(), accesses.end(), [&](const Access& access) {
    const auto moves = [&](const Expr& index) { return !index || UsesVar(index, var); };
    const auto first = std::find_if(access.indices.begin(), access.indices.end(), moves);
    if (first == access.indices.end()) return !access.is_write || access.allocated_under > 0;
    const auto step =
        *first && first + 1 == access.indices.end() ? StrideOf(*first, var) : std::nullopt;
    return step && IsInt(*step, 1);
  });
}

// How many bindings and stores it runs, if it is few loops of literal extents; otherwise many.
double WrittenOutSize(const Stmt& stmt) {
  double size = stmt.As<Bind>() != nullptr || stmt.As<Store>() != nullptr ? 1 : 0;
  ForEachChild(stmt, [&](const Stmt& child) { size += WrittenOutSize(child); });
  const auto* loop = stmt.As<For>();
  if (loop == nullptr) return stmt.As<While>() != nullptr ? kMostWrittenOut + 1 : size;
  const int64_t extent = AsInt(loop->extent).value_or(kShortLoop + 1);
  const bool is_short = extent <= kShortLoop && !ConditionToGoOn(*loop);
  return is_short ? size * static_cast<double>(extent) : kMostWrittenOut + 1;
}

bool IsShort(const Stmt& stmt) { return WrittenOutSize(stmt) <= kMostWrittenOut; }

bool HoldsLongLoop(const For& loop) {
  return AnyStmt(loop.body, [](const Stmt& inner) { return IsLoop(inner) && !IsShort(inner); });
}

bool HoldsDeeperLoop(const For& loop) {
  return AnyStmt(loop.body, [](const Stmt& inner) {
    return inner.As<For>() != nullptr && HoldsLongLoop(*inner.As<For>());
  });
}

// A whole register of what it stores, but no more than two of what it computes.
int64_t LanesOf(const For& loop, const RuleContext& context) {
  int bytes = 1;
  for (const Buffer& buffer : BuffersWritten(loop.body))
    bytes = std::max(bytes, buffer->type.bytes());
  return context.LanesFor(std::max(bytes, 2));
}

// Whether lanes pay in a loop around others: they go on until the last has finished.
bool SuitsOuterLanes(const Stmt& stmt) {
  const For& loop = *stmt.As<For>();
  const std::vector<Access> accesses = AccessesOf(stmt);
  const auto has_own_length = [&](const Access& access) {
    return std::ranges::any_of(access.domain.loops, [&](const LoopRange& inner) {
      return inner.extent->reads_memory && UsesVar(inner.extent, loop.var);
    });
  };
  if (std::ranges::any_of(accesses, has_own_length)) return false;
  if (IsContiguousAlong(stmt)) return true;
  // Loops that run until a value settles are bound by its latency, and can afford a gather.
  const auto repeats = [](const Access& access) {
    return access.in_while || access.domain.loops.size() > 1;
  };
  const auto is_scattered = [&](const Access& access) {
    const auto moves = [&](const Expr& i) { return !i || i->reads_memory || UsesVar(i, loop.var); };
    return repeats(access) && std::ranges::any_of(access.indices, moves);
  };
  const auto ends_early = [](const Stmt& inner) {
    return inner.As<While>() != nullptr ||
           (inner.As<For>() != nullptr && ConditionToGoOn(*inner.As<For>()));
  };
  // The lanes are to come from the last of the loops that number the results.
  const auto is_deeper = [](const Access& access) {
    return access.is_write && access.allocated_under < 0 && access.domain.loops.size() > 1;
  };
  return std::ranges::none_of(accesses, is_deeper) &&
         std::ranges::count_if(accesses, is_scattered) <= (AnyStmt(loop.body, ends_early) ? 1 : 0);
}

// Whether an index that moves evenly along the loop is checked at run time.
bool ChecksAlong(const Stmt& stmt) {
  const Var& var = stmt.As<For>()->var;
  return std::ranges::any_of(AccessesOf(stmt), [&](const Access& access) {
    const auto* store = access.stmt.As<Store>();
    if (!access.load && store == nullptr) return false;
    const std::vector<Expr>& written = access.load ? access.load->operands : store->indices;
    for (size_t i = 0; i < written.size(); ++i) {
      const Expr& index = access.indices[i];
      if (written[i].kind() == ExprKind::kCheckedIndex && UsesVar(index, var) &&
          StrideOf(index, var))
        return true;
    }
    return false;
  });
}

bool UpdatesWithGaps(const Stmt& stmt) {
  const std::vector<Buffer> read = BuffersRead(stmt);
  return std::ranges::any_of(AccessesOf(stmt), [&](const Access& access) {
    if (!access.is_write || access.indices.empty() || !access.indices.back()) return false;
    const auto step = StrideOf(access.indices.back(), stmt.As<For>()->var);
    return step && AsInt(*step) > 1 && std::ranges::count(read, access.buffer) > 0;
  });
}

// Gives the loop over the vectors, or the loop itself if nothing changed.
LoopList TryVectors(Schedule& schedule, const Stmt& stmt, bool is_nested, RuleContext& context) {
  const For& loop = *stmt.As<For>();
  LoopList rest = {Describe(schedule, loop)};
  int64_t lanes = std::max(LanesOf(loop, context), context.LanesFor(kFloat32.bytes()));
  if (rest[0].size < context.LanesFor(kFloat32.bytes()) / 2) return rest;
  if (HoldsLongLoop(loop)) {
    if (!SuitsOuterLanes(stmt)) return rest;
    // The inner loops carry values, as a scan does, and several vectors hide the wait for each.
    const auto is_while = [](const Stmt& inner) { return inner.As<While>() != nullptr; };
    lanes = context.LanesFor(kFloat32.bytes());
    lanes *= std::clamp<int64_t>(rest[0].size / lanes, 1, AnyStmt(loop.body, is_while) ? 2 : 4);
  } else if (is_nested && ChecksAlong(stmt)) {
    // Lowering tests the ends of such an index, where lanes would gather.
    return rest;
  } else if (UpdatesWithGaps(stmt)) {
    lanes *=
        std::clamp<int64_t>(std::bit_floor<uint64_t>(rest[0].size / lanes), 1, kVectorsWithGaps);
  }
  context.Attempt(schedule, "vectors", [&](Schedule& trial) -> absl::Status {
    TC_ASSIGN_OR_RETURN(const Halves parts, SplitBy(trial, rest[0], lanes));
    TC_RETURN_IF_ERROR(trial.Vectorize(parts.inner[0].handle));
    rest = parts.outer;
    return absl::OkStatus();
  });
  return rest;
}

absl::Status Fork(Schedule& schedule, const LoopList& loops, double cycles) {
  TC_ASSIGN_OR_RETURN(const Halves tasks,
                      DivideNest(schedule, loops, CountOf(loops) * kLeastTaskCycles / cycles));
  return RunInParallel(schedule, tasks.outer);
}

// Whether it updates elements that data picks.
bool Scatters(const Stmt& stmt) {
  return std::ranges::any_of(AccessesOf(stmt), [](const Access& access) {
    return access.is_write && access.allocated_under < 0 && MatchReduction(access.stmt).ok() &&
           std::ranges::any_of(access.indices, [](const Expr& index) { return !index->is_index; });
  });
}

void UnrollShortLoops(Schedule& schedule, const Stmt& nest, RuleContext& context) {
  ForEachStmt(nest, [&](const Stmt& stmt) {
    if (stmt.As<For>() == nullptr || !IsShort(stmt)) return;
    context.Record("unroll", schedule.Unroll(schedule.HandleOf(*stmt.As<For>())));
  });
}

void Visit(Schedule& schedule, const Stmt& stmt, bool may_fork, bool is_nested,
           RuleContext& context) {
  if (const auto* loop = stmt.As<For>()) {
    if (IsShort(stmt)) return;
    const LoopList rest = TryVectors(schedule, stmt, is_nested, context);
    const double cycles = CyclesAsWritten(stmt);
    const bool is_whole = !rest.empty() && rest[0].handle == schedule.HandleOf(*loop);
    const auto fork = [&](Schedule& trial) -> absl::Status {
      // Lowering runs the rows of a recurrence in fours.
      constexpr int64_t kRows = 4;
      // Where their number changes from pass to pass, so does their length, and it may be 1.
      const bool varies = std::ranges::any_of(
          VarsOf(loop->extent), [](const Var& var) { return var->role != VarRole::kSize; });
      if (!is_whole || varies || !HoldsLongLoop(*loop) || HoldsDeeperLoop(*loop) ||
          CountOf(rest) < 4 * kRows * kPlannedCores)
        return Fork(trial, rest, cycles);
      const auto rows =
          static_cast<int64_t>(std::min(CountOf(rest) * kLeastTaskCycles / cycles, CountOf(rest)));
      TC_ASSIGN_OR_RETURN(const Halves tasks, SplitBy(trial, rest[0], (rows / kRows + 1) * kRows));
      return RunInParallel(trial, tasks.outer);
    };
    // An inner loop whose length is loaded, as over a sparse row, is mostly short.
    const bool is_worth_it = !rest.empty() && !(is_nested && loop->extent->reads_memory) &&
                             (cycles >= 2 * kLeastTaskCycles || !rest[0].is_literal);
    const bool is_innermost = is_whole && !HoldsLongLoop(*loop);
    const bool tries_threads =
        may_fork && is_worth_it && !IsInt(loop->extent, 1) && !(is_innermost && is_nested);
    const bool has_forked = tries_threads && context.Attempt(schedule, "threads", fork);
    if (is_innermost && !has_forked) {
      context.Record("lanes",
                     schedule.Annotate(
                         rest[0].handle, kTryLanes,
                         LanesOf(*loop, context) * (UpdatesWithGaps(stmt) ? kVectorsWithGaps : 1)));
    }
    may_fork &= !has_forked;
    // After the hints, which the version for little work copies.
    if (tries_threads && !has_forked && is_whole && !is_nested && Scatters(stmt)) {
      Visit(schedule, loop->body, /*may_fork=*/false, true, context);
      context.Attempt(schedule, "copies for threads", [&](Schedule& trial) -> absl::Status {
        TC_ASSIGN_OR_RETURN(const auto loops,
                            trial.Privatize(rest[0].handle, static_cast<int64_t>(kPlannedCores)));
        return trial.Parallel(loops[0]);
      });
      return;
    }
    if (!is_whole) return;
  }
  ForEachChild(stmt, [&](const Stmt& child) {
    Visit(schedule, child, may_fork, is_nested || IsLoop(stmt), context);
  });
}

}  // namespace

absl::StatusOr<Plan> PlanTasks(const Position& at, RuleContext& /*context*/) {
  const Stmt& stmt = at.flow.stmt(at.node);
  const StageLoop loop = Describe(at.schedule, *stmt.As<For>());
  if (static_cast<double>(loop.size) < kPlannedCores) {
    return Refuse("it has few iterations, so its stages make the tasks");
  }
  const auto apply = [&stmt, loop, node = at.node](Schedule& schedule) -> absl::StatusOr<Applied> {
    // Vectors have shortened the stages by then.
    TC_RETURN_IF_ERROR(Fork(schedule, {loop}, CyclesAsWritten(stmt) / 4));
    return Applied{{node}};
  };
  return Plan{{at.node}, 0, apply};
}

absl::StatusOr<Plan> PlanPlainLoops(const Position& at, RuleContext& context) {
  const Stmt& stmt = at.flow.stmt(at.node);
  const auto apply = [&, node = at.node,
                      is_nested = at.flow.repeats(at.node) > 1](Schedule& schedule) {
    if (HasSchedule(stmt)) return Applied{{node}};
    UnrollShortLoops(schedule, stmt, context);
    Visit(schedule, stmt, true, is_nested, context);
    return Applied{{node}};
  };
  return Plan{{at.node}, CyclesAsWritten(stmt), apply};
}

}  // namespace tensorc
