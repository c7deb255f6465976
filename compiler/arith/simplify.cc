#include "compiler/arith/simplify.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

bool HasOwnEffect(const Stmt& stmt) {
  bool found = false;
  ForEachOwnExpr(stmt, [&](const Expr& expr) { found |= expr->has_effect; });
  return found;
}

bool IsUniform(const Expr& mask, int64_t truth) {
  return IsInt(mask.kind() == ExprKind::kBroadcast ? mask[0] : mask, truth);
}

bool IsDefinition(const Stmt& stmt) {
  return stmt.As<Bind>() != nullptr || stmt.As<Allocate>() != nullptr;
}

class StmtSimplifier {
 public:
  StmtSimplifier(const Facts& facts, SimplifyOptions options) : facts_(facts), options_(options) {}

  Stmt Visit(const Stmt& original) {
    if (const auto* block = original.As<Block>()) return VisitBlock(original, *block);
    const Stmt stmt = MapOwnExprs(original, [&](const Expr& e) { return facts_.Simplify(e); });
    if (const auto* loop = stmt.As<For>()) return VisitLoop(original, stmt, *loop);
    if (const auto* branch = stmt.As<If>()) return VisitBranch(stmt, *branch);
    if (const auto* store = stmt.As<Store>(); store != nullptr && store->mask) {
      if (IsUniform(store->mask, 0) && !HasOwnEffect(stmt)) return {};
      if (!IsUniform(store->mask, 1)) return stmt;
      return MakeStore(store->buffer, store->indices, store->value, stmt->pos);
    }
    const auto* check = stmt.As<Assert>();
    if (check != nullptr && IsInt(check->condition, 1)) return {};
    const auto* repeat = stmt.As<While>();
    if (repeat != nullptr && IsInt(repeat->condition, 0)) return {};
    return VisitChildren(stmt);
  }

 private:
  Stmt VisitChildren(const Stmt& stmt) {
    return MapChildren(stmt, facts_, [&](const Stmt& child) { return Visit(child); });
  }

  // Whether an axis uses a loop, and which terms the predicate has, decide what an empty reduction
  // does. So a block with an init keeps them.
  Stmt VisitBlock(const Stmt& stmt, const Block& block) {
    Block copy = block;
    if (!block.init) {
      copy.predicate = facts_.Simplify(block.predicate);
      if (IsInt(copy.predicate, 0)) return {};
    }
    for (Axis& axis : copy.axes) {
      if (!block.init || axis.kind != AxisKind::kReduce) axis.value = facts_.Simplify(axis.value);
    }
    return VisitChildren(MakeStmt(std::move(copy), stmt->pos));
  }

  Stmt VisitLoop(const Stmt& original, const Stmt& stmt, const For& loop) {
    const bool may_remove = options_.remove_trivial_loops && !HasOwnEffect(stmt);
    if (may_remove && IsInt(loop.extent, 1) && loop.kind != LoopKind::kThreadBound) {
      const bool is_fixed = !loop.min->reads_memory;
      return Visit(is_fixed ? Substitute(loop.body, {{loop.var, loop.min}})
                            : MakeSeq({MakeStmt(Bind{loop.var, loop.min}), loop.body}));
    }
    if (may_remove && facts_.CanProve(Le(loop.extent, Index(0))) && !RunsInitWhenEmpty(loop)) {
      return {};
    }
    // The extent as written says more if it is a product.
    For result = loop;
    result.body = VisitChildren(original).As<For>()->body;
    if (may_remove && IsEmpty(result.body)) return {};
    return result.body == loop.body ? stmt : MakeStmt(std::move(result), stmt->pos);
  }

  Stmt VisitBranch(const Stmt& stmt, const If& branch) {
    if (branch.condition.kind() == ExprKind::kInt) {
      const Stmt& taken = IsInt(branch.condition, 1) ? branch.then_body : branch.else_body;
      return taken ? Visit(taken) : Stmt();
    }
    const Stmt result = VisitChildren(stmt);
    const If& simplified = *result.As<If>();
    const bool is_idle = IsEmpty(simplified.then_body) && IsEmpty(simplified.else_body);
    return is_idle && !branch.condition->has_effect ? Stmt() : result;
  }

  Facts facts_;
  SimplifyOptions options_;
};

// Goes through the program backwards, so that every use is seen before its definition.
class UnusedBindings {
 public:
  explicit UnusedBindings(bool remove_loops) : remove_loops_(remove_loops) {}

  Stmt Drop(const Stmt& stmt) {
    if (const auto* seq = stmt.As<Seq>()) {
      std::vector<Stmt> kept = seq->stmts;
      for (size_t i = kept.size(); i-- > 0;) kept[i] = Drop(kept[i]);
      return kept == seq->stmts ? stmt : MakeSeq(kept);
    }
    const auto* bind = stmt.As<Bind>();
    if (bind != nullptr && !bind->value->has_effect && !used_.contains(bind->var)) return {};
    const Stmt result = MapChildren(stmt, [&](const Stmt& child) { return Drop(child); });
    const auto* loop = result.As<For>();
    if (remove_loops_ && loop != nullptr && IsEmpty(loop->body) && !HasOwnEffect(stmt)) return {};
    ForEachOwnExpr(result, [&](const Expr& expr) {
      ForEachExpr(expr, [&](const Expr& inner) {
        if (inner.kind() == ExprKind::kVar) used_.insert(inner);
      });
    });
    return result;
  }

 private:
  VarSet used_;
  bool remove_loops_;
};

}  // namespace

Stmt Simplify(const Stmt& stmt, const Facts& facts, SimplifyOptions options) {
  const Stmt simplified = MakeSeq({StmtSimplifier(facts, options).Visit(stmt)});
  // What follows a lone definition is out of sight.
  if (IsDefinition(stmt)) return simplified;
  return MakeSeq({UnusedBindings(options.remove_trivial_loops).Drop(simplified)});
}

Func Simplify(const Func& func, SimplifyOptions options) {
  return func.WithBody(Simplify(func.body, Facts(), options));
}

}  // namespace tensorc
