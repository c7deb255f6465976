// The functions of traverse.h that rebuild whole trees.

#include <utility>

#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

Expr WithBuffer(const Expr& expr, const Buffer& buffer) {
  if (buffer == expr->buffer) return expr;
  ExprNode node = *expr.get();
  node.buffer = buffer;
  return MakeExpr(std::move(node));
}

template <typename Node>
Stmt WithElement(const Stmt& stmt, absl::FunctionRef<Element(Element)> rewrite) {
  const Node* old = stmt.As<Node>();
  if (old == nullptr) return stmt;
  Element element = rewrite({old->buffer, old->indices});
  if (element.buffer == old->buffer && element.indices == old->indices) return stmt;
  Node node = *old;
  node.buffer = std::move(element.buffer);
  node.indices = std::move(element.indices);
  return MakeStmt(std::move(node), stmt->pos);
}

// Rewrites expressions in program order, and follows temporaries whose shapes change with them.
class Rewriter {
 public:
  Rewriter(ExprFn rewrite, BufferMap buffers) : rewrite_(rewrite), buffers_(std::move(buffers)) {}

  // Gives each definition a new identity, and records the new variables in `renamed`.
  void RenameInto(VarMap* renamed) { renamed_ = renamed; }

  Stmt Visit(const Stmt& original) {
    Stmt stmt = renamed_ != nullptr ? RenameDefinitions(original) : original;
    stmt = MapOwnExprs(stmt, [&](const Expr& expr) { return Visit(expr); });
    if (const auto* allocate = stmt.As<Allocate>()) {
      Allocate copy = *allocate;
      copy.buffer = Reshaped(allocate->buffer);
      return copy.buffer == allocate->buffer ? stmt : MakeStmt(std::move(copy), stmt->pos);
    }
    if (!buffers_.empty()) {
      const auto redirect = [&](Element element) {
        return Element{Lookup(element.buffer), std::move(element.indices)};
      };
      stmt = WithElement<Prefetch>(WithElement<Store>(stmt, redirect), redirect);
    }
    return MapChildren(stmt, [&](const Stmt& child) { return Visit(child); });
  }

 private:
  Expr Visit(const Expr& original) {
    if (renamed_ != nullptr && original.kind() == ExprKind::kLet) Rename(original[0]);
    const Expr expr = MapOperands(original, [&](const Expr& operand) { return Visit(operand); });
    return rewrite_(expr->buffer ? WithBuffer(expr, Lookup(expr->buffer)) : expr);
  }

  Buffer Lookup(const Buffer& buffer) const {
    const auto found = buffers_.find(buffer);
    return found == buffers_.end() ? buffer : found->second;
  }

  Buffer Reshaped(const Buffer& original) {
    const Buffer buffer = Lookup(original);
    BufferNode node = *buffer;
    for (Expr& extent : node.shape) extent = Visit(extent);
    for (Expr& stride : node.strides) stride = Visit(stride);
    if (renamed_ == nullptr && node.shape == buffer->shape && node.strides == buffer->strides) {
      return buffer;
    }
    return buffers_[original] = Buffer(std::move(node));
  }

  Var Rename(const Var& var) { return (*renamed_)[var] = FreshVar(var); }

  Stmt RenameDefinitions(const Stmt& stmt) {
    if (const auto* bind = stmt.As<Bind>()) {
      return MakeStmt(Bind{Rename(bind->var), bind->value}, stmt->pos);
    }
    if (const auto* loop = stmt.As<For>()) {
      For copy = *loop;
      copy.var = Rename(loop->var);
      return MakeStmt(std::move(copy), stmt->pos);
    }
    if (const auto* block = stmt.As<Block>()) {
      Block copy = *block;
      copy.id = NewBlockId();
      for (Axis& axis : copy.axes) axis.var = Rename(axis.var);
      return MakeStmt(std::move(copy), stmt->pos);
    }
    return stmt;
  }

  ExprFn rewrite_;
  BufferMap buffers_;
  VarMap* renamed_ = nullptr;
};

auto LookupIn(const VarMap& values) {
  return [&values](const Expr& expr) {
    if (expr.kind() != ExprKind::kVar) return expr;
    const auto found = values.find(expr);
    return found == values.end() ? expr : found->second;
  };
}

}  // namespace

Expr RewriteExprs(const Expr& expr, ExprFn rewrite) {
  return rewrite(
      MapOperands(expr, [&](const Expr& operand) { return RewriteExprs(operand, rewrite); }));
}

Stmt RewriteExprs(const Stmt& stmt, ExprFn rewrite) { return Rewriter(rewrite, {}).Visit(stmt); }

Stmt RewriteStmts(const Stmt& stmt, StmtFn rewrite) {
  const Stmt result =
      rewrite(MapChildren(stmt, [&](const Stmt& child) { return RewriteStmts(child, rewrite); }));
  return result ? result : MakeSeq({});
}

Expr Substitute(const Expr& expr, const VarMap& values) {
  return values.empty() ? expr : RewriteExprs(expr, LookupIn(values));
}

Stmt Substitute(const Stmt& stmt, const VarMap& values) {
  return values.empty() ? stmt : RewriteExprs(stmt, LookupIn(values));
}

Stmt RewriteAccesses(const Stmt& stmt, absl::FunctionRef<Element(Element)> rewrite) {
  const auto redirect_load = [&](const Expr& expr) {
    if (expr.kind() != ExprKind::kLoad) return expr;
    Element element = rewrite({expr->buffer, expr->operands});
    if (element.buffer == expr->buffer && element.indices == expr->operands) return expr;
    return MakeLoad(std::move(element.buffer), std::move(element.indices), expr->pos);
  };
  return RewriteStmts(stmt, [&](const Stmt& inner) {
    const Stmt loaded = MapOwnExprs(inner, [&](const Expr& expr) {
      return expr->reads_memory ? RewriteExprs(expr, redirect_load) : expr;
    });
    return WithElement<Prefetch>(WithElement<Store>(loaded, rewrite), rewrite);
  });
}

Stmt ReplaceBuffers(const Stmt& stmt, const BufferMap& buffers) {
  const auto keep = [](const Expr& expr) { return expr; };
  return Rewriter(keep, buffers).Visit(stmt);
}

Func ReplaceBuffers(const Func& func, const BufferMap& buffers) {
  Func result = func.WithBody(ReplaceBuffers(func.body, buffers));
  for (Param& param : result.params) {
    if (const auto found = buffers.find(param.buffer); found != buffers.end()) {
      param.buffer = found->second;
    }
  }
  return result;
}

Stmt CloneStmt(const Stmt& stmt, VarMap values) {
  const auto lookup = LookupIn(values);
  Rewriter rewriter(lookup, {});
  rewriter.RenameInto(&values);
  return rewriter.Visit(stmt);
}

}  // namespace tensorc
