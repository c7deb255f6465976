#include "compiler/schedule/placement/precompute.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/access.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

absl::StatusOr<Outcome> Precompute(const Func& func, int64_t block) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  const Stmt stage = site.path[func.body.As<Seq>() != nullptr ? 1 : 0];
  BufferSet temporaries;
  BufferSet written_elsewhere;
  for (const Stmt& stmt : StmtsOf(func.body)) {
    if (const auto* allocate = stmt.As<Allocate>()) temporaries.insert(allocate->buffer);
    if (stmt == stage) continue;
    for (const Buffer& buffer : BuffersWritten(stmt)) written_elsewhere.insert(buffer);
  }
  BufferSet own;
  VarSet defined;
  ForEachStmt(stage, [&](const Stmt& stmt) {
    if (const auto* allocate = stmt.As<Allocate>()) own.insert(allocate->buffer);
    if (const auto* loop = stmt.As<For>()) defined.insert(loop->var);
    if (const auto* bind = stmt.As<Bind>()) defined.insert(bind->var);
    if (const auto* inner = stmt.As<Block>()) {
      for (const Axis& axis : inner->axes) defined.insert(axis.var);
    }
  });
  const auto needs_call = [&](const Expr& expr) {
    if (expr.kind() == ExprKind::kLet) defined.insert(expr[0]);
    return expr->has_effect || (expr.kind() == ExprKind::kVar && !defined.contains(expr));
  };
  const auto has_fixed_shape = [&](const Buffer& buffer) {
    const auto is_literal = [](const Expr& expr) { return AsInt(expr).has_value(); };
    return std::all_of(buffer->shape.begin(), buffer->shape.end(), is_literal) &&
           std::all_of(buffer->strides.begin(), buffer->strides.end(), is_literal);
  };
  if (HasOrderedEffect(stage) || AnyExpr(stage, needs_call)) {
    return Refuse("it depends on a size, a scalar or a check of the call");
  }
  BufferMap constants;
  for (const Buffer& buffer : BuffersWritten(stage)) {
    if (own.contains(buffer)) continue;
    if (!temporaries.contains(buffer) || written_elsewhere.contains(buffer) ||
        !has_fixed_shape(buffer)) {
      return Refuse("'", buffer->name, "' is not a temporary of fixed size that it alone writes");
    }
    BufferNode node = *buffer;
    node.scope = Scope::kConstant;
    constants[buffer] = Buffer(std::move(node));
  }
  for (const Buffer& buffer : BuffersRead(stage)) {
    if (own.contains(buffer) || constants.contains(buffer) || buffer->scope == Scope::kConstant)
      continue;
    if (temporaries.contains(buffer) || written_elsewhere.contains(buffer) ||
        !has_fixed_shape(buffer)) {
      return Refuse("it reads '", buffer->name, "', which cannot be a constant");
    }
  }
  return Outcome{ReplaceBuffers(func, constants)};
}

}  // namespace tensorc
