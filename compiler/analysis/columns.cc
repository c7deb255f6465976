#include "compiler/analysis/columns.h"

#include <algorithm>

#include "compiler/ir/traverse.h"

namespace tensorc {

int ColumnAxisOf(const Stmt& body, const Buffer& weight) {
  int found = -1;
  ForEachStmt(body, [&](const Stmt& stmt) {
    const auto* store = stmt.As<Store>();
    const auto is_result = [&](const Expr& part) { return part->buffer == store->buffer; };
    if (found >= 0 || store == nullptr || !AnyExpr(store->value, is_result)) return;
    ForEachExpr(store->value, [&](const Expr& load) {
      if (load->buffer != weight) return;
      for (int axis = 0; axis < std::ssize(load->operands); ++axis) {
        const Expr& index = load[axis];
        const auto shares_it = [&](const Expr& other) {
          return other->buffer && other->buffer->scope != Scope::kConstant && !is_result(other) &&
                 UsesVar(other, index);
        };
        if (index.kind() == ExprKind::kVar && std::ranges::count(store->indices, index) > 0 &&
            !AnyExpr(store->value, shares_it)) {
          found = axis;
        }
      }
    });
  });
  return found;
}

}  // namespace tensorc
