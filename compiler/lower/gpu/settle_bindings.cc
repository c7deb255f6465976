#include "compiler/lower/gpu/settle_bindings.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/gpu/bindings.h"

namespace tensorc {
namespace {

Stmt BoundLoop(Var var, Expr extent, Stmt body, const char* thread) {
  return MakeStmt(For{std::move(var), Index(0), std::move(extent), std::move(body),
                      LoopKind::kThreadBound, thread});
}

Stmt OverTheGrid(const For& loop, const GpuLimits& limits) {
  constexpr int64_t kGroupSize = 64;
  const int64_t size = std::clamp<int64_t>(AsInt(loop.extent).value_or(kGroupSize), 1,
                                           std::min(kGroupSize, limits.max_work_group));
  const Var group = IndexVar(loop.var->text + "_group");
  const Var item = IndexVar(loop.var->text + "_item");
  const Expr position = group * size + item;
  const Stmt body =
      MakeIf(Lt(position, loop.extent), Substitute(loop.body, {{loop.var, position}}));
  return BoundLoop(group, CeilDiv(loop.extent, Index(size)),
                   BoundLoop(item, Index(size), body, "threadIdx.x"), "blockIdx.x");
}

// Whether the host could not know the size of one of the loop's temporaries when it launches it.
bool SizesATemporary(const Stmt& loop) {
  VarSet own;
  return AnyStmt(loop, [&](const Stmt& stmt) {
    if (const auto* inner = stmt.As<For>()) own.insert(inner->var);
    if (const auto* bind = stmt.As<Bind>()) own.insert(bind->var);
    const auto* allocate = stmt.As<Allocate>();
    return allocate != nullptr && (allocate->buffer->shape[0]->reads_memory ||
                                   UsesAnyVar(allocate->buffer->shape[0], own));
  });
}

Stmt Settle(const Stmt& stmt, const GpuLimits& limits, bool in_kernel) {
  const auto settle_children = [&](const Stmt& parent, bool inside) {
    return MapChildren(parent, [&](const Stmt& child) { return Settle(child, limits, inside); });
  };
  const auto* loop = stmt.As<For>();
  if (loop == nullptr || (loop->kind != LoopKind::kParallel && !IsBound(stmt))) {
    return settle_children(stmt, in_kernel);
  }
  const bool needs_host = SizesATemporary(stmt);
  if (needs_host || (!IsBound(stmt) && (in_kernel || HasBoundLoop(loop->body)))) {
    return settle_children(AsSerial(stmt), in_kernel);
  }
  return settle_children(IsBound(stmt) ? stmt : OverTheGrid(*loop, limits), true);
}

}  // namespace

bool HasVaryingSize(const Buffer& buffer, const Func& func) {
  return AnyExpr(buffer->shape[0], [&](const Expr& part) {
    if (part.kind() != ExprKind::kVar) return part->reads_memory;
    return std::find(func.sizes.begin(), func.sizes.end(), part) == func.sizes.end() &&
           std::none_of(func.params.begin(), func.params.end(),
                        [&](const Param& param) { return param.var == part; });
  });
}

Stmt SettleBindings(const Func& func, const GpuLimits& limits) {
  return Settle(func.body, limits, false);
}

}  // namespace tensorc
