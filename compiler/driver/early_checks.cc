#include "compiler/driver/early_checks.h"

#include <algorithm>
#include <vector>
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

Func CheckFirst(const Func& func) {
  const auto calls_host = [](const Expr& expr) { return expr.kind() == ExprKind::kCallPacked; };
  const auto returns = [](const Stmt& stmt) { return stmt.As<Return>() != nullptr; };
  std::vector<Stmt> first;
  std::vector<Stmt> rest;
  VarSet late_vars;
  bool is_blocked = false;
  bool has_moved_check = false;
  for (const Stmt& stmt : StmtsOf(func.body)) {
    is_blocked = is_blocked || AnyStmt(stmt, returns) || AnyExpr(stmt, calls_host);
    const auto* bind = stmt.As<Bind>();
    const bool is_early =
        !is_blocked && (bind != nullptr || stmt.As<Assert>() != nullptr) &&
        !AnyExpr(stmt, [&](const Expr& expr) { return expr->buffer || late_vars.contains(expr); });
    if (bind != nullptr && !is_early) late_vars.insert(bind->var);
    has_moved_check |= is_early && bind == nullptr && !rest.empty();
    (is_early ? first : rest).push_back(stmt);
  }
  if (!has_moved_check) return func;
  first.insert(first.end(), rest.begin(), rest.end());
  return func.WithBody(MakeSeq(first));
}

}  // namespace tensorc
