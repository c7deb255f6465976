#include "compiler/analysis/named_products.h"

#include <unordered_map>

#include "compiler/ir/equal.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

bool IsFloatProduct(const Expr& expr) {
  return expr.kind() == ExprKind::kMul && expr.type().is_float();
}

Expr Rounded(const Expr& product) { return MakeCast(product.type(), product, product->pos); }

// Goes through the program backwards, so that a name's uses are seen before its definition.
class Rounder {
 public:
  explicit Rounder(const Stmt& body) {
    ForEachStmt(body, [&](const Stmt& stmt) {
      if (const auto* allocate = stmt.As<Allocate>()) loads_[allocate->buffer] = 0;
    });
    ForEachExpr(body, [&](const Expr& expr) {
      if (!expr.type().is_float()) return;
      if (expr.kind() == ExprKind::kVar) ++uses_[expr];
      if (expr.kind() == ExprKind::kLet) --uses_[expr[0]];
      if (loads_.contains(expr->buffer)) ++loads_[expr->buffer];
    });
  }

  Stmt Visit(const Stmt& body) {
    std::vector<Stmt> stmts = StmtsOf(body);
    Spellings spellings;
    for (const Stmt& stmt : stmts) {
      ForEachOwnExpr(stmt, [&](const Expr& own) {
        ForEachExpr(own, [&](const Expr& expr) {
          if (IsFloatProduct(expr)) ++spellings[expr];
        });
      });
    }
    for (size_t i = stmts.size(); i-- > 0;) {
      const auto* bind = stmts[i].As<Bind>();
      const auto* store = stmts[i].As<Store>();
      const bool is_shared = (bind != nullptr && uses_[bind->var] > 1) ||
                             (store != nullptr && IsReadTwice(store->buffer));
      const Stmt inside = MapChildren(stmts[i], [&](const Stmt& child) { return Visit(child); });
      stmts[i] =
          MapOwnExprs(inside, [&](const Expr& own) { return Visit(own, is_shared, spellings); });
    }
    return stmts == StmtsOf(body) ? body : MakeSeq(stmts);
  }

 private:
  // How often the statements of one sequence spell each product. That is how a name of Python's
  // arrives from tensor expressions and the builder.
  using Spellings = std::unordered_map<Expr, int, ExprHash, ExprEqual>;

  bool IsReadTwice(const Buffer& buffer) const {
    const auto found = loads_.find(buffer);
    return found != loads_.end() && found->second > 1;
  }

  Expr Visit(const Expr& expr, bool is_shared, const Spellings& spellings) {
    is_shared &= expr.type().is_float();
    if (is_shared && expr.kind() == ExprKind::kVar) ++uses_[expr];
    if (is_shared && loads_.contains(expr->buffer)) ++loads_[expr->buffer];
    if (expr.kind() == ExprKind::kLet) {
      const Expr body = Visit(expr[2], is_shared, spellings);
      return WithOperands(expr, {expr[0], Visit(expr[1], uses_[expr[0]] > 1, spellings), body});
    }
    const bool passes_on = is_shared && expr.kind() == ExprKind::kSelect;
    const Expr result = MapOperands(expr, [&](const Expr& operand) {
      const Expr visited = Visit(operand, passes_on, spellings);
      return IsRoundedProduct(expr) && IsRoundedProduct(visited) ? visited[0] : visited;
    });
    return IsFloatProduct(expr) && (is_shared || spellings.at(expr) > 1) ? Rounded(result) : result;
  }

  std::unordered_map<Var, int> uses_;
  std::unordered_map<Buffer, int> loads_;  // Of temporaries.
};

}  // namespace

Func RoundSharedProducts(const Func& func) {
  return func.WithBody(Rounder(func.body).Visit(func.body));
}

}  // namespace tensorc
