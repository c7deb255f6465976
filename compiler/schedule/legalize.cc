#include "compiler/schedule/legalize.h"

#include <algorithm>

#include "compiler/analysis/dependence.h"
#include "compiler/analysis/reduction.h"
#include "compiler/analysis/verify.h"
#include "compiler/arith/walk.h"
#include "compiler/schedule/reduction/work_group.h"

namespace tensorc {
namespace {

bool IsMeantToMeet(const std::vector<Access>& accesses, const Var& loop) {
  const auto by_data = [](const Access& access) {
    const auto is_data = [](const Expr& e) { return e && !e->is_index; };
    const auto spans_data = [&](const LoopRange& range) {
      return is_data(range.min) || is_data(range.extent);
    };
    return access.is_write && (std::ranges::any_of(access.indices, is_data) ||
                               std::ranges::any_of(access.domain.loops, spans_data));
  };
  const auto reduces = [&](const Access& access) {
    const auto is_reduced = [&](const Axis& axis) {
      return axis.kind == AxisKind::kReduce && UsesVar(axis.value, loop);
    };
    if (access.block && std::ranges::any_of(access.block.As<Block>()->axes, is_reduced))
      return true;
    const absl::StatusOr<Reduction> update = MatchReduction(access.stmt);
    return update.ok() && update->targets[0].buffer == access.buffer;
  };
  return std::ranges::any_of(accesses, by_data) || std::ranges::all_of(accesses, reduces);
}

bool IsExcused(const Stmt& loop, const Facts& facts) {
  std::optional<Hazard> hazard = FindCarriedHazard(loop, facts);
  if (!hazard) return false;
  if (loop.As<For>()->annotations.contains(kHoldsAtomics)) return true;
  for (Stmt rest = loop; hazard; hazard = FindCarriedHazard(rest, facts)) {
    if (!hazard->buffer || !IsMeantToMeet(AccessesOf(rest, hazard->buffer), loop.As<For>()->var))
      return false;
    // Made private, that buffer hides no other.
    rest = MapChildren(rest, [&](const Stmt& body) {
      return MakeSeq({MakeStmt(Allocate{hazard->buffer}), body});
    });
  }
  return true;
}

Stmt Visit(const Stmt& stmt, Facts& facts, std::vector<For>& excused) {
  Stmt result =
      MapChildren(stmt, facts, [&](const Stmt& child) { return Visit(child, facts, excused); });
  if (result.As<For>() == nullptr) return result;
  For loop = *result.As<For>();
  if (loop.kind == LoopKind::kSerial || loop.kind == LoopKind::kUnrolled ||
      !IsExcused(result, facts))
    return result;
  excused.push_back(loop);
  loop.kind = LoopKind::kSerial;
  loop.thread.clear();
  return MakeStmt(std::move(loop), stmt->pos);
}

}  // namespace

Func LegalizeLoops(const Func& func) {
  Facts facts;
  std::vector<For> excused;
  Func legal = func.WithBody(Visit(func.body, facts, excused));
  for (const For& loop : excused) {
    if (!loop.thread.starts_with("threadIdx")) continue;
    const absl::StatusOr<Outcome> bound = BindToThread(legal, loop.var, loop.thread);
    if (bound.ok() && Verify(bound->func).ok()) legal = bound->func;
  }
  return legal;
}

}  // namespace tensorc
