#include "compiler/lower/gpu/shape_grid.h"

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"
#include "compiler/lower/gpu/bindings.h"

namespace tensorc {
namespace {

// A schedule's own work-group may pass the target's limit, which the loader then checks against the
// device. No device has a larger one than this.
constexpr int64_t kLargestGroup = 1024;
constexpr int64_t kLargestAlongZ = 64;

bool OnlyDefinesOrChecks(const Stmt& stmt) {
  return stmt.As<Bind>() != nullptr || stmt.As<Allocate>() != nullptr ||
         stmt.As<Assert>() != nullptr;
}

// Work-groups cannot wait for each other, so a loop goes on the grid only if it holds all the work.
Stmt TakeGroupLoops(const Stmt& stmt, DeviceKernel& kernel, VarSet& defined) {
  const auto take_inside = [&](const Stmt& child) {
    return TakeGroupLoops(child, kernel, defined);
  };
  if (const auto* seq = stmt.As<Seq>()) {
    if (seq->stmts.empty() ||
        !std::all_of(seq->stmts.begin(), seq->stmts.end() - 1, OnlyDefinesOrChecks)) {
      return stmt;
    }
    return MapChildren(stmt, take_inside);
  }
  if (const auto* bind = stmt.As<Bind>()) defined.insert(bind->var);
  if (const auto* branch = stmt.As<If>()) {
    return branch->else_body || branch->condition->reads_memory ? stmt
                                                                : MapChildren(stmt, take_inside);
  }
  if (!IsBound(stmt)) return stmt;
  const For& loop = *stmt.As<For>();
  defined.insert(loop.var);
  const std::optional<int> position = GroupAxisOf(stmt);
  if (!position) return MapChildren(stmt, take_inside);
  DeviceKernel::Axis& axis = kernel.axes[*position];
  if (axis.group_id || loop.extent->reads_memory || UsesAnyVar(loop.extent, defined)) return stmt;
  axis.group_id = loop.var;
  axis.groups = loop.extent;
  return take_inside(loop.body);
}

// The most iterations that each loop over threadIdx has.
using Extents = std::unordered_map<Var, int64_t>;

void BoundExtents(const Stmt& stmt, Facts& facts, Extents& extents) {
  if (ItemAxisOf(stmt)) {
    int64_t& most = extents[stmt.As<For>()->var];
    most = std::max(most, facts.Bounds(stmt.As<For>()->extent).max);
  }
  ForEachChild(stmt, facts, [&](const Stmt& child) { BoundExtents(child, facts, extents); });
}

void ChooseGroupSize(DeviceKernel& kernel, const Extents& extents, const GpuLimits& limits) {
  bool is_open = false;
  ForEachStmt(kernel.body, [&](const Stmt& stmt) {
    const std::optional<int> position = ItemAxisOf(stmt);
    if (!position) return;
    DeviceKernel::Axis& axis = kernel.axes[*position];
    const int64_t most = extents.at(stmt.As<For>()->var);
    const int64_t largest = *position == 2 ? kLargestAlongZ : kLargestGroup;
    is_open = is_open || most > largest;
    axis.group_size = std::max(axis.group_size, std::min(most, largest));
  });
  if (!is_open && kernel.group_size() <= kLargestGroup) return;
  while (kernel.group_size() > limits.max_work_group) {
    auto widest = std::max_element(kernel.axes.rbegin(), kernel.axes.rend(),
                                   [](auto& a, auto& b) { return a.group_size < b.group_size; });
    widest->group_size = CeilDiv(widest->group_size, 2);
  }
}

// Has each work-item take every `size`-th iteration.
Stmt Fold(For loop, int64_t size) {
  const Var round = IndexVar(loop.var->text + "_round");
  const Expr extent = std::exchange(loop.extent, Index(size));
  const Expr position = round * size + loop.var;
  const Stmt body = MakeIf(Lt(position, extent), Substitute(loop.body, {{loop.var, position}}));
  const Expr rounds = CeilDiv(extent, Index(size));
  const bool cooperates = HasBoundLoop(loop.body);
  loop.body = cooperates ? body : MakeFor(round, rounds, body);
  const Stmt folded = MakeStmt(std::move(loop));
  return cooperates ? MakeFor(round, rounds, folded) : folded;
}

}  // namespace

DeviceKernel ShapeGrid(const Stmt& nest, const GpuLimits& limits) {
  DeviceKernel kernel;
  VarSet defined;
  kernel.body = RewriteStmts(TakeGroupLoops(nest, kernel, defined), [](const Stmt& stmt) {
    return GroupAxisOf(stmt) ? AsSerial(stmt) : stmt;
  });
  for (int position = 0; position < kGridAxes; ++position) {
    DeviceKernel::Axis& axis = kernel.axes[position];
    const std::string letter(1, static_cast<char>('x' + position));
    const Var written = std::exchange(axis.group_id, IndexVar("group_" + letter));
    if (written) {
      kernel.body = Substitute(kernel.body, {{written, axis.group_id}});
    } else {
      axis.groups = Index(1);
    }
    axis.local_id = IndexVar("item_" + letter);
  }
  Facts facts = kernel.facts();
  Extents extents;
  BoundExtents(kernel.body, facts, extents);
  ChooseGroupSize(kernel, extents, limits);
  kernel.body = RewriteStmts(kernel.body, [&](const Stmt& stmt) {
    const std::optional<int> position = ItemAxisOf(stmt);
    if (!position) return stmt;
    const int64_t size = kernel.axes[*position].group_size;
    return extents.at(stmt.As<For>()->var) > size ? Fold(*stmt.As<For>(), size) : stmt;
  });
  return kernel;
}

}  // namespace tensorc
