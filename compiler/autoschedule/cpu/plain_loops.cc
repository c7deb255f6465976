#include "compiler/autoschedule/cpu/plain_loops.h"

#include <algorithm>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/arith/linear.h"
#include "compiler/autoschedule/loops.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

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

// Gives the loop over the vectors, or the loop itself if nothing changed.
LoopList TryVectors(Schedule& schedule, const Stmt& stmt, RuleContext& context) {
  const For& loop = *stmt.As<For>();
  LoopList rest = {Describe(schedule, loop)};
  int64_t lanes = context.LanesFor(kFloat32.bytes());
  if (rest[0].size < lanes / 2) return rest;
  if (AnyStmt(loop.body, IsLoop)) {
    const auto is_while = [](const Stmt& inner) { return inner.As<While>() != nullptr; };
    if (AnyStmt(loop.body, is_while) || !IsContiguousAlong(stmt)) return rest;
    // The inner loops carry values, as a scan does, and several vectors hide the wait for each.
    lanes *= std::clamp<int64_t>(rest[0].size / lanes, 1, 4);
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

void Visit(Schedule& schedule, const Stmt& stmt, bool may_fork, bool is_nested,
           RuleContext& context) {
  if (const auto* loop = stmt.As<For>()) {
    const LoopList rest = TryVectors(schedule, stmt, context);
    const double cycles = CyclesAsWritten(stmt);
    const auto fork = [&](Schedule& trial) { return Fork(trial, rest, cycles); };
    // An inner loop whose length is loaded, as over a sparse row, is mostly short.
    const bool is_worth_it = !rest.empty() && !(is_nested && loop->extent->reads_memory) &&
                             (cycles >= 2 * kLeastTaskCycles || !rest[0].is_literal);
    if (may_fork && is_worth_it && !IsInt(loop->extent, 1) &&
        context.Attempt(schedule, "threads", fork)) {
      may_fork = false;
    }
    if (rest.empty() || rest[0].handle != schedule.HandleOf(*loop)) return;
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
    if (!HasSchedule(stmt)) Visit(schedule, stmt, true, is_nested, context);
    return Applied{{node}};
  };
  return Plan{{at.node}, CyclesAsWritten(stmt), apply};
}

}  // namespace tensorc
