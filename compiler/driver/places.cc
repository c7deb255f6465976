#include "compiler/driver/places.h"

#include "absl/strings/str_replace.h"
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
  const Stmt checked = RewriteExprs(func.body, [&](const Expr& expr) {
    if (expr.kind() != ExprKind::kCheckedIndex) return expr;
    return MakeCheckedIndex(expr[0], expr[1], at(expr->pos, expr->text), expr->pos);
  });
  return func.WithBody(RewriteStmts(checked, [&](const Stmt& stmt) {
    if (stmt.As<Assert>() == nullptr) return stmt;
    Assert check = *stmt.As<Assert>();
    check.message = at(stmt->pos, check.message);
    return MakeStmt(std::move(check), stmt->pos);
  }));
}

}  // namespace tensorc
