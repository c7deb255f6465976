#include "compiler/lower/gpu/bindings.h"

#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

std::optional<int> AxisOf(const Stmt& stmt, const char* family) {
  if (!IsBound(stmt) || !stmt.As<For>()->thread.starts_with(family)) return std::nullopt;
  return stmt.As<For>()->thread.back() - 'x';
}

}  // namespace

std::optional<int> GroupAxisOf(const Stmt& stmt) { return AxisOf(stmt, "blockIdx."); }
std::optional<int> ItemAxisOf(const Stmt& stmt) { return AxisOf(stmt, "threadIdx."); }

bool IsBound(const Stmt& stmt) {
  return stmt.As<For>() != nullptr && stmt.As<For>()->kind == LoopKind::kThreadBound;
}

bool HasBoundLoop(const Stmt& stmt) { return AnyStmt(stmt, IsBound); }

Stmt AsSerial(const Stmt& loop) {
  return MakeFor(loop.As<For>()->var, loop.As<For>()->extent, loop.As<For>()->body);
}

Stmt Unbound(const Stmt& stmt) {
  return RewriteStmts(stmt,
                      [](const Stmt& inner) { return IsBound(inner) ? AsSerial(inner) : inner; });
}

}  // namespace tensorc
