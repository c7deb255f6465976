#include "compiler/lower/gpu/variation.h"

#include <cstddef>

namespace tensorc {

Variation::Variation(const For& loop, absl::FunctionRef<bool(const Stmt&)> is_opaque)
    : vars_({loop.var}) {
  for (size_t known = 0; known != vars_.size() + buffers_.size();) {
    known = vars_.size() + buffers_.size();
    Spread(loop.body, false, is_opaque);
  }
}

void Variation::Spread(const Stmt& stmt, bool under_varying,
                       absl::FunctionRef<bool(const Stmt&)> is_opaque) {
  const bool varies = under_varying || HeadVaries(stmt) || is_opaque(stmt);
  if (varies) {
    if (const auto* store = stmt.As<Store>()) buffers_.insert(store->buffer);
    if (const auto* allocate = stmt.As<Allocate>()) buffers_.insert(allocate->buffer);
    if (const auto* bind = stmt.As<Bind>()) vars_.insert(bind->var);
    if (const auto* loop = stmt.As<For>()) vars_.insert(loop->var);
  }
  ForEachChild(stmt, [&](const Stmt& child) { Spread(child, varies, is_opaque); });
}

bool Variation::Varies(const Expr& expr) const {
  return AnyExpr(expr, [&](const Expr& part) {
    return part.kind() == ExprKind::kVar ? vars_.contains(part)
                                         : part->buffer && Varies(part->buffer);
  });
}

bool Variation::HeadVaries(const Stmt& stmt) const {
  bool varies = false;
  ForEachOwnExpr(stmt, [&](const Expr& expr) { varies = varies || Varies(expr); });
  return varies;
}

bool Variation::Varies(const Stmt& stmt) const {
  return AnyStmt(stmt, [&](const Stmt& inner) {
    const auto* store = inner.As<Store>();
    const auto* bind = inner.As<Bind>();
    return (store != nullptr && Varies(store->buffer)) ||
           (bind != nullptr && vars_.contains(bind->var)) || HeadVaries(inner);
  });
}

}  // namespace tensorc
