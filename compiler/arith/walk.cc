#include "compiler/arith/walk.h"

#include <algorithm>
#include <vector>

#include "compiler/arith/knowledge.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

bool HoldsInit(const Stmt& stmt) {
  return AnyStmt(stmt, [](const Stmt& inner) {
    const auto* block = inner.As<Block>();
    return block != nullptr && block->init;
  });
}

// What a reduction loop says of its variable does not hold while an empty reduction runs its
// inits, so it waits until no init is left below.
void Defer(const Expr& condition, Facts& facts) {
  const Expr& deferred = facts.knowledge().deferred();
  facts.knowledge().SetDeferred(deferred ? And(deferred, condition) : condition);
}

void EnterLoop(const For& loop, Facts& facts) {
  const bool may_be_empty = AsInt(loop.extent).value_or(0) <= 0;
  if (may_be_empty && RunsInitWhenEmpty(loop) && !facts.CanProve(Lt(Index(0), loop.extent))) {
    facts.AddLoop(loop.var, loop.min, Max(loop.extent, Index(1)));
    Defer(And(Lt(Index(0), loop.extent), Lt(loop.var, loop.min + loop.extent)), facts);
  } else {
    facts.AddLoop(loop.var, loop.min, loop.extent);
  }
}

void EnterBlock(const Block& block, bool enters_init, Facts& facts) {
  VarSet reduced;
  if (facts.knowledge().deferred()) {
    for (const Axis& axis : block.axes) {
      if (axis.kind != AxisKind::kReduce) continue;
      for (const Var& var : VarsOf(axis.value)) {
        if (var->role == VarRole::kIndex) reduced.insert(var);
      }
    }
  }
  for (const Expr& term : Conjuncts(block.predicate)) {
    if (!reduced.empty() && UsesAnyVar(term, reduced)) {
      Defer(term, facts);
    } else {
      facts.Assume(term);
    }
  }
  if (enters_init) facts.knowledge().SetDeferred({});
}

// Learns what holds inside `child` of `parent`, which is no Seq.
void EnterChild(const Stmt& parent, const Stmt& child, bool is_second, Facts& facts) {
  const auto* block = parent.As<Block>();
  if (const auto* loop = parent.As<For>()) {
    EnterLoop(*loop, facts);
  } else if (const auto* branch = parent.As<If>()) {
    facts.Assume(is_second ? Not(branch->condition) : branch->condition);
  } else if (const auto* repeat = parent.As<While>()) {
    facts.Assume(repeat->condition);
  } else if (block != nullptr) {
    EnterBlock(*block, block->init && !is_second, facts);
  }
  if (const Expr deferred = facts.knowledge().deferred(); deferred && !HoldsInit(child)) {
    facts.knowledge().SetDeferred({});
    facts.Assume(deferred);
  }
  if (block == nullptr) return;
  for (const Axis& axis : block->axes) facts.Equate(axis.var, axis.value);
}

// Learns what holds after `stmt` for the rest of its Seq.
void Pass(const Stmt& stmt, Facts& facts) {
  if (const auto* bind = stmt.As<Bind>()) {
    facts.Bind(bind->var, bind->value);
  } else if (const auto* check = stmt.As<Assert>()) {
    // An empty reduction skips it.
    if (!facts.knowledge().deferred()) facts.Assume(check->condition);
  } else if (const auto* seq = stmt.As<Seq>()) {
    for (const Stmt& inner : seq->stmts) Pass(inner, facts);
  } else if (const auto* branch = stmt.As<If>(); branch != nullptr && !IsEmpty(branch->then_body)) {
    const auto* body = branch->then_body.As<Seq>();
    const Stmt& last = body != nullptr ? body->stmts.back() : branch->then_body;
    if (last.As<Return>() != nullptr && !facts.knowledge().deferred()) {
      facts.Assume(Not(branch->condition));
    }
  }
}

// The chain of statements from `stmt` down to `target`, innermost first.
bool FindPath(const Stmt& stmt, const Stmt& target, std::vector<Stmt>& path) {
  bool found = stmt == target;
  if (!found) {
    ForEachChild(stmt, [&](const Stmt& child) { found = found || FindPath(child, target, path); });
  }
  if (found) path.push_back(stmt);
  return found;
}

}  // namespace

Stmt MapChildren(const Stmt& stmt, Facts& facts, StmtFn map) {
  if (stmt.As<Seq>() != nullptr) {
    const FactScope scope(facts);
    return MapChildren(stmt, [&](const Stmt& child) {
      Stmt mapped = map(child);
      if (mapped) Pass(mapped, facts);
      return mapped;
    });
  }
  int seen = 0;
  return MapChildren(stmt, [&](const Stmt& child) {
    const FactScope scope(facts);
    EnterChild(stmt, child, seen++ > 0, facts);
    return map(child);
  });
}

void ForEachChild(const Stmt& stmt, Facts& facts, absl::FunctionRef<void(const Stmt&)> visit) {
  MapChildren(stmt, facts, [&](const Stmt& child) {
    visit(child);
    return child;
  });
}

Expr MapOperands(const Expr& expr, Facts& facts, ExprFn map) {
  const ExprKind kind = expr.kind();
  const bool is_lazy =
      (kind == ExprKind::kSelect || kind == ExprKind::kAnd || kind == ExprKind::kOr) &&
      !expr[0].type().is_vector();
  if (!is_lazy && kind != ExprKind::kLet) return MapOperands(expr, map);
  int position = 0;
  return MapOperands(expr, [&](const Expr& operand) {
    const int i = position++;
    if (kind == ExprKind::kLet && i == 0) return operand;
    const FactScope scope(facts);
    if (kind == ExprKind::kLet) {
      if (i == 2) facts.Bind(expr[0], expr[1]);
    } else if (i > 0 && !operand->operands.empty() && expr[0]->size <= kMaxAnalysedSize) {
      facts.Assume(i == 2 || kind == ExprKind::kOr ? Not(expr[0]) : expr[0]);
    }
    return map(operand);
  });
}

Facts FactsAt(const Stmt& root, const Stmt& target, const Facts& outer) {
  Facts facts = outer;
  std::vector<Stmt> path;
  FindPath(root, target, path);
  for (size_t i = path.size(); i-- > 1;) {
    const Stmt& parent = path[i];
    const Stmt& child = path[i - 1];
    if (const auto* seq = parent.As<Seq>()) {
      for (const Stmt& earlier : seq->stmts) {
        if (earlier == child) break;
        Pass(earlier, facts);
      }
      continue;
    }
    Stmt first;
    ForEachChild(parent, [&](const Stmt& each) { first = first ? first : each; });
    EnterChild(parent, child, child != first, facts);
  }
  return facts;
}

bool RunsInitWhenEmpty(const For& loop) {
  VarSet reached = {loop.var};
  return AnyStmt(loop.body, [&](const Stmt& stmt) {
    if (const auto* bind = stmt.As<Bind>(); bind != nullptr && UsesAnyVar(bind->value, reached)) {
      reached.insert(bind->var);
    }
    const auto* block = stmt.As<Block>();
    if (block == nullptr) return false;
    for (const Axis& axis : block->axes) {
      if (!UsesAnyVar(axis.value, reached)) continue;
      if (axis.kind == AxisKind::kReduce && block->init) return true;
      reached.insert(axis.var);
    }
    return false;
  });
}

}  // namespace tensorc
