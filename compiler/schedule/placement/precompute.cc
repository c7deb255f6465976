#include "compiler/schedule/placement/precompute.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/access.h"
#include "compiler/analysis/dependence.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

namespace {

size_t TopDepth(const Func& func) { return func.body.As<Seq>() != nullptr ? 1 : 0; }

// `stage` is a top-level statement.
absl::StatusOr<Outcome> MakeConstant(const Func& func, const Stmt& stage) {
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

// Takes `nest` out of the branches and loops around it, with the temporaries that it fills. That
// keeps the meaning only if MakeConstant then accepts it.
absl::StatusOr<Func> RaiseToTop(const Func& func, const Site& nest) {
  const auto* seq = nest.path[nest.depth() - 1].As<Seq>();
  if (seq == nullptr) return Refuse("nothing beside it uses what it computes");
  const std::vector<Buffer> outputs = BuffersWritten(nest.stmt());
  const size_t position = PositionIn(nest, nest.depth() - 1);
  std::vector<Stmt> raised;
  std::vector<Stmt> staying;
  for (size_t i = 0; i < position; ++i) {
    const auto* allocate = seq->stmts[i].As<Allocate>();
    const bool is_output =
        allocate != nullptr && std::count(outputs.begin(), outputs.end(), allocate->buffer) > 0;
    (is_output ? raised : staying).push_back(seq->stmts[i]);
  }
  const auto is_used_before = [&](const Buffer& buffer) {
    return !UsersOf({{MakeSeq(staying)}}, buffer).empty();
  };
  if (raised.size() != outputs.size() ||
      std::any_of(outputs.begin(), outputs.end(), is_used_before)) {
    return Refuse("under a branch or a loop, it must be the first to use a temporary made there");
  }
  // It will also run where the branch is not taken.
  for (const Access& access : AccessesOf(nest.stmt())) {
    Facts facts;
    Enter(access.domain, facts);
    for (size_t i = 0; i < access.indices.size(); ++i) {
      const Expr& index = access.indices[i];
      if (!index ||
          !ProveExactly(And(Le(Index(0), index), Lt(index, access.buffer->shape[i])), facts)) {
        return Refuse("it may reach outside '", access.buffer->name, "'");
      }
    }
  }
  staying.insert(staying.end(), seq->stmts.begin() + position + 1, seq->stmts.end());
  raised.push_back(nest.stmt());
  raised.push_back(Rebuilt(nest.Up(nest.depth() - 1), TopDepth(func), MakeSeq(staying)));
  return Replace(func, nest.Up(TopDepth(func)), MakeSeq(raised));
}

}  // namespace

absl::StatusOr<Outcome> Precompute(const Func& func, int64_t block) {
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(func, block));
  absl::StatusOr<Outcome> whole = MakeConstant(func, site.path[TopDepth(func)]);
  size_t depth = site.depth();
  while (depth > 0 && site.path[depth - 1].As<For>() != nullptr) --depth;
  if (whole.ok() || depth <= TopDepth(func)) return whole;
  TC_ASSIGN_OR_RETURN(const Func raised, RaiseToTop(func, site.Up(depth)));
  return MakeConstant(raised, site.path[depth]);
}

}  // namespace tensorc
