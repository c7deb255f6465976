#include "compiler/driver/places.h"

#include <unordered_map>

#include "absl/strings/str_replace.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

Func WithPlacesInMessages(const Func& func) {
  if (func.source == nullptr) return func;
  const auto at = [&](SourcePos pos, const std::string& message) {
    const std::string place = Location(func.source.get(), pos);
    if (place.empty()) return message;
    // A pair of braces would stand for a value.
    return absl::StrReplaceAll(place.substr(place.rfind('/') + 1), {{"{}", "{ }"}}) + ": " +
           message;
  };
  const Stmt checked = RewriteStmts(func.body, [&](const Stmt& stmt) {
    // Equal checks stay equal, or `H[I[i]] = H[I[i]] + 1` would no longer look like an update.
    std::unordered_map<Expr, Expr, ExprHash, ExprEqual> placed;
    const auto place = [&](const Expr& expr) {
      if (expr.kind() != ExprKind::kCheckedIndex) return expr;
      Expr& known = placed[expr];
      if (!known) known = MakeCheckedIndex(expr[0], expr[1], at(expr->pos, expr->text), expr->pos);
      return known;
    };
    return MapOwnExprs(stmt, [&](const Expr& expr) { return RewriteExprs(expr, place); });
  });
  return func.WithBody(RewriteStmts(checked, [&](const Stmt& stmt) {
    if (stmt.As<Assert>() == nullptr) return stmt;
    Assert check = *stmt.As<Assert>();
    check.message = at(stmt->pos, check.message);
    return MakeStmt(std::move(check), stmt->pos);
  }));
}

}  // namespace tensorc
