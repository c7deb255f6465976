#include "compiler/autoschedule/cpu/plain_loops.h"

#include <algorithm>
#include <vector>

#include "compiler/autoschedule/loops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

bool IsLoop(const Stmt& stmt) { return stmt.As<For>() != nullptr || stmt.As<While>() != nullptr; }

// As scalar code.
double CyclesOf(const Stmt& stmt) {
  constexpr double kGuessedWhileTrips = 16;
  double cycles = 0;
  ForEachOwnExpr(stmt, [&](const Expr& expr) { cycles += expr->size / 8.0; });
  ForEachChild(stmt, [&](const Stmt& child) { cycles += CyclesOf(child); });
  if (const auto* loop = stmt.As<For>())
    return cycles * static_cast<double>(NominalValue(loop->extent));
  return stmt.As<While>() != nullptr ? cycles * kGuessedWhileTrips : cycles;
}

StageLoop Describe(const Schedule& schedule, const For& loop) {
  return {schedule.HandleOf(loop), std::max<int64_t>(NominalValue(loop.extent), 1),
          AsInt(loop.extent).has_value()};
}

// Gives the loop over the vectors, or `loop` itself if nothing changed.
LoopList VectorizeInnermost(Schedule& schedule, const For& loop, RuleContext& context) {
  LoopList rest = {Describe(schedule, loop)};
  const int64_t lanes = context.LanesFor(kFloat32.bytes());
  if (AnyStmt(loop.body, IsLoop) || rest[0].size < lanes / 2) return rest;
  Attempt(schedule, [&](Schedule& trial) -> absl::Status {
    TC_ASSIGN_OR_RETURN(const Halves parts, SplitBy(trial, rest[0], lanes));
    TC_RETURN_IF_ERROR(trial.Vectorize(parts.inner[0].handle));
    rest = parts.outer;
    return absl::OkStatus();
  });
  return rest;
}

void Visit(Schedule& schedule, const Stmt& stmt, bool may_fork, RuleContext& context) {
  if (const auto* loop = stmt.As<For>()) {
    const LoopList rest = VectorizeInnermost(schedule, *loop, context);
    const double cycles = CyclesOf(stmt);
    const auto fork = [&](Schedule& trial) -> absl::Status {
      TC_ASSIGN_OR_RETURN(const Halves tasks,
                          DivideNest(trial, rest, CountOf(rest) * kLeastTaskCycles / cycles));
      return RunInParallel(trial, tasks.outer);
    };
    const bool is_worth_it =
        !rest.empty() && (cycles >= 2 * kLeastTaskCycles || !rest[0].is_literal);
    if (may_fork && is_worth_it && !IsInt(loop->extent, 1) && Attempt(schedule, fork))
      may_fork = false;
  }
  ForEachChild(stmt, [&](const Stmt& child) { Visit(schedule, child, may_fork, context); });
}

}  // namespace

void SchedulePlainLoops(Schedule& schedule, const Stmt& stmt, RuleContext& context) {
  const bool is_scheduled = AnyStmt(stmt, [](const Stmt& part) {
    return part.As<For>() != nullptr && part.As<For>()->kind != LoopKind::kSerial;
  });
  if (!is_scheduled) Visit(schedule, stmt, true, context);
}

}  // namespace tensorc
