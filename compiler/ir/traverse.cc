#include "compiler/ir/traverse.h"

#include <utility>

#include "compiler/ir/runtime_calls.h"

namespace tensorc {
namespace {

// Calls `on_expr` and `on_stmt` with a reference to each field of `what`, which may be const. This
// is the one place that knows the fields of every statement.
template <typename Variant, typename OnExpr, typename OnStmt>
void ForEachField(Variant& what, OnExpr on_expr, OnStmt on_stmt) {
  static_assert(std::variant_size_v<StmtVariant> == 14, "list the new statement's fields below");
  if (auto* seq = std::get_if<Seq>(&what)) {
    for (auto& stmt : seq->stmts) on_stmt(stmt);
  } else if (auto* loop = std::get_if<For>(&what)) {
    on_expr(loop->min);
    on_expr(loop->extent);
    on_stmt(loop->body);
  } else if (auto* store = std::get_if<Store>(&what)) {
    on_expr(store->value);
    for (auto& index : store->indices) on_expr(index);
    on_expr(store->mask);
  } else if (auto* block = std::get_if<Block>(&what)) {
    on_expr(block->predicate);
    for (auto& axis : block->axes) {
      on_expr(axis.min);
      on_expr(axis.extent);
      on_expr(axis.value);
    }
    on_stmt(block->init);
    on_stmt(block->body);
  } else if (auto* branch = std::get_if<If>(&what)) {
    on_expr(branch->condition);
    on_stmt(branch->then_body);
    on_stmt(branch->else_body);
  } else if (auto* bind = std::get_if<Bind>(&what)) {
    on_expr(bind->value);
  } else if (auto* allocate = std::get_if<Allocate>(&what)) {
    on_expr(allocate->offset);
  } else if (auto* repeat = std::get_if<While>(&what)) {
    on_expr(repeat->condition);
    on_stmt(repeat->body);
  } else if (auto* evaluate = std::get_if<Evaluate>(&what)) {
    on_expr(evaluate->value);
  } else if (auto* check = std::get_if<Assert>(&what)) {
    on_expr(check->condition);
    for (auto& value : check->values) on_expr(value);
  } else if (auto* exit = std::get_if<Return>(&what)) {
    on_expr(exit->value);
  } else if (auto* prefetch = std::get_if<Prefetch>(&what)) {
    for (auto& index : prefetch->indices) on_expr(index);
  } else if (auto* call = std::get_if<CallKernel>(&what)) {
    for (auto& arg : call->args) on_expr(arg);
    for (auto& size : call->sizes) on_expr(size);
    on_expr(call->workspace);
  }
}

constexpr auto kIgnore = [](const auto&) {};

template <typename T>
void AddOnce(const T& item, std::unordered_set<T>& seen, std::vector<T>& list) {
  if (seen.insert(item).second) list.push_back(item);
}

}  // namespace

void ForEachOwnExpr(const Stmt& stmt, absl::FunctionRef<void(const Expr&)> visit) {
  if (const auto* allocate = stmt.As<Allocate>()) {
    for (const Expr& extent : allocate->buffer->shape) visit(extent);
    for (const Expr& stride : allocate->buffer->strides) visit(stride);
  }
  const auto on_expr = [&](const Expr& expr) {
    if (expr) visit(expr);
  };
  ForEachField(stmt->what, on_expr, kIgnore);
}

void ForEachChild(const Stmt& stmt, absl::FunctionRef<void(const Stmt&)> visit) {
  ForEachField(stmt->what, kIgnore, [&](const Stmt& child) {
    if (child) visit(child);
  });
}

Expr MapOperands(const Expr& expr, ExprFn map) {
  if (expr->operands.empty()) return expr;
  std::vector<Expr> operands;
  operands.reserve(expr->operands.size());
  for (const Expr& operand : expr->operands) operands.push_back(map(operand));
  return WithOperands(expr, std::move(operands));
}

Stmt MapOwnExprs(const Stmt& stmt, ExprFn map) {
  std::vector<Expr> mapped;
  bool changed = false;
  const auto collect = [&](const Expr& expr) {
    mapped.push_back(expr ? map(expr) : expr);
    changed |= mapped.back() != expr;
  };
  ForEachField(stmt->what, collect, kIgnore);
  if (!changed) return stmt;
  StmtVariant what = stmt->what;
  auto next = mapped.begin();
  ForEachField(what, [&](Expr& expr) { expr = std::move(*next++); }, kIgnore);
  return MakeStmt(std::move(what), stmt->pos);
}

Stmt MapChildren(const Stmt& stmt, StmtFn map) {
  std::vector<Stmt> mapped;
  bool changed = false;
  ForEachField(stmt->what, kIgnore, [&](const Stmt& child) {
    mapped.push_back(child ? map(child) : child);
    if (child && !mapped.back()) mapped.back() = MakeSeq({});
    changed |= mapped.back() != child;
  });
  if (!changed) return stmt;
  if (stmt.As<Seq>() != nullptr) return MakeSeq(mapped);
  StmtVariant what = stmt->what;
  auto next = mapped.begin();
  ForEachField(what, kIgnore, [&](Stmt& child) { child = std::move(*next++); });
  if (auto* branch = std::get_if<If>(&what); branch != nullptr && IsEmpty(branch->else_body)) {
    branch->else_body = {};
  }
  if (auto* block = std::get_if<Block>(&what); block != nullptr && IsEmpty(block->init)) {
    block->init = {};
  }
  return MakeStmt(std::move(what), stmt->pos);
}

void ForEachExpr(const Expr& expr, absl::FunctionRef<void(const Expr&)> visit) {
  visit(expr);
  for (const Expr& operand : expr->operands) ForEachExpr(operand, visit);
}

void ForEachExpr(const Stmt& stmt, absl::FunctionRef<void(const Expr&)> visit) {
  ForEachStmt(stmt, [&](const Stmt& inner) {
    ForEachOwnExpr(inner, [&](const Expr& expr) { ForEachExpr(expr, visit); });
  });
}

void ForEachStmt(const Stmt& stmt, absl::FunctionRef<void(const Stmt&)> visit) {
  visit(stmt);
  ForEachChild(stmt, [&](const Stmt& child) { ForEachStmt(child, visit); });
}

bool AnyExpr(const Expr& expr, absl::FunctionRef<bool(const Expr&)> test) {
  if (test(expr)) return true;
  for (const Expr& operand : expr->operands) {
    if (AnyExpr(operand, test)) return true;
  }
  return false;
}

bool AnyExpr(const Stmt& stmt, absl::FunctionRef<bool(const Expr&)> test) {
  return AnyStmt(stmt, [&](const Stmt& inner) {
    bool found = false;
    ForEachOwnExpr(inner, [&](const Expr& expr) { found = found || AnyExpr(expr, test); });
    return found;
  });
}

bool AnyStmt(const Stmt& stmt, absl::FunctionRef<bool(const Stmt&)> test) {
  bool found = test(stmt);
  ForEachChild(stmt, [&](const Stmt& child) { found = found || AnyStmt(child, test); });
  return found;
}

bool UsesVar(const Expr& expr, const Var& var) {
  return AnyExpr(expr, [&](const Expr& inner) { return inner == var; });
}

bool UsesVar(const Stmt& stmt, const Var& var) {
  return AnyExpr(stmt, [&](const Expr& inner) { return inner == var; });
}

bool UsesAnyVar(const Expr& expr, const VarSet& vars) {
  return AnyExpr(expr, [&](const Expr& inner) {
    return inner.kind() == ExprKind::kVar && vars.contains(inner);
  });
}

Expr ConditionToGoOn(const For& loop) {
  const auto* branch = loop.body.As<If>();
  if (branch == nullptr || branch->else_body) return {};
  const Expr& condition = branch->condition;
  const bool stays =
      condition->reads_memory && !condition->has_effect && !UsesVar(condition, loop.var);
  return stays ? condition : Expr();
}

std::vector<Var> VarsOf(const Expr& expr) {
  VarSet seen;
  std::vector<Var> vars;
  ForEachExpr(expr, [&](const Expr& inner) {
    if (inner.kind() == ExprKind::kVar) AddOnce(inner, seen, vars);
  });
  return vars;
}

std::vector<Buffer> BuffersRead(const Stmt& stmt) {
  BufferSet seen;
  std::vector<Buffer> buffers;
  ForEachExpr(stmt, [&](const Expr& expr) {
    if (expr->buffer) AddOnce(expr->buffer, seen, buffers);
  });
  return buffers;
}

std::vector<Buffer> BuffersWritten(const Stmt& stmt) {
  BufferSet seen;
  std::vector<Buffer> buffers;
  const auto add_passed = [&](const Expr& expr) {
    if (expr.kind() == ExprKind::kBufferRef) AddOnce(expr->buffer, seen, buffers);
  };
  ForEachStmt(stmt, [&](const Stmt& inner) {
    ForEachOwnExpr(inner, [&](const Expr& expr) {
      if (expr->has_effect && AsRuntimeCall(expr) != RuntimeCall::kIsInPlace)
        ForEachExpr(expr, add_passed);
    });
    if (const auto* store = inner.As<Store>()) AddOnce(store->buffer, seen, buffers);
    if (const auto* call = inner.As<CallKernel>()) {
      for (size_t i = 0; i < call->num_outputs; ++i) add_passed(call->args[i]);
    }
  });
  return buffers;
}

}  // namespace tensorc
