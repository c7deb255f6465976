#include "compiler/lower/loop_kinds.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

constexpr int64_t kMostLanes = 128;
// Fills the widest registers with floats; narrower targets take several registers at a time.
constexpr int64_t kLanesOfLongLoop = 16;

// Whether all iterations can go through the body in step, with masks for branches.
bool RunsInStep(const For& loop) {
  const std::vector<Buffer> written = BuffersWritten(loop.body);
  VarSet varying = {loop.var};
  VarSet loaded;
  const auto varies = [&](const Expr& expr) {
    return UsesAnyVar(expr, varying) || AnyExpr(expr, [&](const Expr& part) {
             return std::find(written.begin(), written.end(), part->buffer) != written.end();
           });
  };
  const auto is_data = [&](const Expr& expr) {
    return expr->reads_memory || UsesAnyVar(expr, loaded);
  };
  const bool diverges = AnyStmt(loop.body, [&](const Stmt& stmt) {
    if (const auto* bind = stmt.As<Bind>()) {
      if (varies(bind->value)) varying.insert(bind->var);
      if (is_data(bind->value)) loaded.insert(bind->var);
      return false;
    }
    if (stmt.As<For>() != nullptr || stmt.As<While>() != nullptr) return false;
    if (const auto* allocate = stmt.As<Allocate>()) {
      return varies(allocate->buffer->shape[0]) || is_data(allocate->buffer->shape[0]);
    }
    return stmt.As<Seq>() == nullptr && stmt.As<Store>() == nullptr && stmt.As<If>() == nullptr &&
           stmt.As<Prefetch>() == nullptr;
  });
  return !diverges &&
         !AnyExpr(loop.body, [](const Expr& expr) { return expr.kind() == ExprKind::kCallPacked; });
}

Stmt CutIntoVectors(const For& loop) {
  const Var outer = IndexVar(loop.var->text + "_vector");
  const Var lane = IndexVar(loop.var->text + "_lane");
  const Expr position = outer * kLanesOfLongLoop + lane;
  const Stmt body =
      MakeIf(Lt(position, loop.extent), Substitute(loop.body, {{loop.var, position}}));
  return MakeFor(outer, CeilDiv(loop.extent, Index(kLanesOfLongLoop)),
                 MakeFor(lane, Index(kLanesOfLongLoop), body, LoopKind::kVectorized));
}

bool IsParallel(const Stmt& stmt) {
  return stmt.As<For>() != nullptr && stmt.As<For>()->kind == LoopKind::kParallel;
}

Stmt Settle(const Stmt& stmt, bool may_fork) {
  const auto* original = stmt.As<For>();
  if (original == nullptr) {
    return MapChildren(stmt, [&](const Stmt& child) { return Settle(child, may_fork); });
  }
  For loop = *original;
  if (loop.kind == LoopKind::kThreadBound || (loop.kind == LoopKind::kParallel && !may_fork) ||
      (loop.kind == LoopKind::kVectorized && !RunsInStep(loop))) {
    loop.kind = LoopKind::kSerial;
    loop.thread.clear();
  }
  const bool is_vectorized = loop.kind == LoopKind::kVectorized;
  loop.body = Settle(loop.body, may_fork && !is_vectorized &&
                                    (loop.kind != LoopKind::kParallel || IsParallel(loop.body)));
  if (is_vectorized && AsInt(loop.extent).value_or(kMostLanes + 1) > kMostLanes) {
    return CutIntoVectors(loop);
  }
  return MakeStmt(std::move(loop), stmt->pos);
}

}  // namespace

Stmt SettleLoopKinds(const Stmt& body) { return Settle(body, true); }

Stmt CollapseParallelLoops(const Stmt& stmt) {
  if (!IsParallel(stmt)) return MapChildren(stmt, CollapseParallelLoops);
  std::vector<const For*> nest = {stmt.As<For>()};
  VarSet defined = {nest[0]->var};
  for (Stmt inner = nest[0]->body; IsParallel(inner); inner = nest.back()->body) {
    const Expr& extent = inner.As<For>()->extent;
    if (!extent->is_index || UsesAnyVar(extent, defined)) break;
    nest.push_back(inner.As<For>());
    defined.insert(nest.back()->var);
  }
  const Stmt body = RewriteStmts(nest.back()->body, [](const Stmt& inner) {
    if (!IsParallel(inner)) return inner;
    return MakeFor(inner.As<For>()->var, inner.As<For>()->extent, inner.As<For>()->body);
  });
  if (nest.size() == 1) return MakeFor(nest[0]->var, nest[0]->extent, body, LoopKind::kParallel);
  const Var task = IndexVar("task");
  std::vector<Stmt> stmts;
  Expr count = Index(1);
  for (auto loop = nest.rbegin(); loop != nest.rend(); ++loop) {
    stmts.push_back(MakeStmt(Bind{(*loop)->var, FloorMod(FloorDiv(task, count), (*loop)->extent)}));
    count = count * Max((*loop)->extent, Index(0));
  }
  stmts.push_back(body);
  return MakeFor(task, count, MakeSeq(stmts), LoopKind::kParallel);
}

}  // namespace tensorc
