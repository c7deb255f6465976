#include "compiler/lower/gpu/group_sums.h"

#include <algorithm>

#include "compiler/analysis/access.h"
#include "compiler/analysis/reduction.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/runtime_calls.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// `stmt` is part of what the first work-item does. Adds to `before` what all must do first.
Stmt WithGroupSum(const Stmt& stmt, const Stmt& all, DeviceKernel& kernel,
                  std::vector<Stmt>& before) {
  const auto* loop = stmt.As<For>();
  if (loop == nullptr || !loop->annotations.contains(kReduceInLanes) ||
      !IsInt(loop->extent, kernel.group_size()) || kernel.group_size() % kGroupSumScratch != 0) {
    return stmt;
  }
  const absl::StatusOr<Reduction> sum = MatchReduction(loop->body);
  if (!sum.ok() || sum->reducer != Reducer::kSum) return stmt;
  const Expr& term = sum->inputs[0];
  const auto& [total, at] = sum->targets[0];
  if (term.type() != kFloat32 || term.kind() != ExprKind::kLoad ||
      !kernel.facts().CanProveEqual(term[0], loop->var) || UsesVar(at[0], loop->var) ||
      std::ranges::count(kernel.shared, term->buffer) == 0 ||
      !WritesOf(all, term->buffer).empty()) {
    return stmt;
  }
  const Buffer& scratch = kernel.shared.emplace_back(
      Buffer({"sums", kFloat32, {Index(kGroupSumScratch)}, {}, Scope::kShared}));
  const Var value = MakeVar("sum", kFloat32, VarRole::kValue);
  before.push_back(MakeStmt(Bind{value, MakeRuntimeCall(RuntimeCall::kGroupSum, kFloat32,
                                                        {MakeBufferRef(term->buffer), loop->extent,
                                                         MakeBufferRef(scratch)})}));
  return MakeStore(total, at, MakeLoad(total, at) + value);
}

// Not in loops, where the scratch would need another barrier.
Stmt Visit(const Stmt& stmt, DeviceKernel& kernel) {
  const auto visit = [&](const Stmt& child) { return Visit(child, kernel); };
  if (stmt.As<Seq>() != nullptr) return MapChildren(stmt, visit);
  const auto* branch = stmt.As<If>();
  if (branch == nullptr || !branch->condition->is_index) return stmt;
  const auto is_uniform = [&](const Var& var) {
    return var->role == VarRole::kSize ||
           std::ranges::count(kernel.axes, var, &DeviceKernel::Axis::group_id) > 0;
  };
  if (std::ranges::all_of(VarsOf(branch->condition), is_uniform)) return MapChildren(stmt, visit);
  const auto is_first = [&](const Expr& term) {
    return Equal(term, Eq(kernel.axes[0].local_id, Index(0)));
  };
  if (branch->else_body || std::ranges::none_of(Conjuncts(branch->condition), is_first))
    return stmt;
  std::vector<Stmt> before;
  std::vector<Stmt> own = StmtsOf(branch->then_body);
  for (Stmt& each : own) each = WithGroupSum(each, stmt, kernel, before);
  return before.empty() ? stmt
                        : MakeSeq({MakeSeq(before), MakeIf(branch->condition, MakeSeq(own))});
}

}  // namespace

Stmt SumInGroups(DeviceKernel& kernel) {
  return kernel.group_size() == kernel.axes[0].group_size ? Visit(kernel.body, kernel)
                                                          : kernel.body;
}

}  // namespace tensorc
