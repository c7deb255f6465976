#include "compiler/lower/hoist_guards.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/arith/inequality.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// A statement that does nothing unless all of `terms` hold. They read no memory.
struct Guarded {
  std::vector<Expr> terms;
  Stmt body;

  Stmt ToStmt() const { return MakeIf(AllOf(terms), body); }
};

bool Holds(const std::vector<Expr>& terms, const Expr& term) {
  return std::any_of(terms.begin(), terms.end(),
                     [&](const Expr& other) { return Equal(term, other); });
}

Guarded TakeApart(const Stmt& stmt) {
  const auto* branch = stmt.As<If>();
  if (branch == nullptr || branch->else_body || branch->condition->has_effect) return {{}, stmt};
  Guarded guarded;
  std::vector<Expr> on_data;
  for (const Expr& term : Conjuncts(branch->condition)) {
    (term->reads_memory ? on_data : guarded.terms).push_back(term);
  }
  Guarded inner = on_data.empty() ? TakeApart(branch->then_body) : Guarded{{}, branch->then_body};
  for (const Expr& term : inner.terms) {
    if (!Holds(guarded.terms, term)) guarded.terms.push_back(term);
  }
  guarded.body = MakeIf(AllOf(on_data), inner.body);
  return guarded;
}

bool OnlyPrefetches(const Stmt& stmt) {
  return std::ranges::all_of(StmtsOf(TakeApart(stmt).body),
                             [](const Stmt& part) { return part.As<Prefetch>() != nullptr; });
}

class Hoister {
 public:
  Stmt Visit(const Stmt& original) {
    if (const auto* loop = original.As<For>();
        loop != nullptr && loop->kind == LoopKind::kVectorized) {
      lanes_.insert(loop->var);
    }
    Stmt stmt = MapChildren(original, facts_, [&](const Stmt& child) { return Visit(child); });
    if (const auto* loop = stmt.As<For>()) return OutOfLoop(*loop, stmt->pos);
    if (const auto* seq = stmt.As<Seq>()) return OutOfSequence(*seq).value_or(stmt);
    return stmt;
  }

 private:
  Stmt OutOfLoop(For loop, SourcePos pos) const {
    // Nested parallel loops stay adjacent and rectangular, so that they can be collapsed.
    if (loop.kind == LoopKind::kParallel) return MakeStmt(std::move(loop), pos);
    const Guarded guarded = TakeApart(loop.body);
    const bool can_end_early = loop.kind == LoopKind::kSerial;
    Guarded inside{{}, guarded.body};
    std::vector<Expr> outside;
    const auto add_outside = [&](const Expr& term) {
      const Expr simple = facts_.Simplify(term);
      if (!Holds(outside, simple)) outside.push_back(simple);
    };
    for (const Expr& term : guarded.terms) {
      if (!UsesVar(term, loop.var)) {
        add_outside(term);
        continue;
      }
      const auto bound = UpperBoundFrom(term, loop.var);
      // The first iteration is the last to fail, so its guard can spare outer loops whole tiles.
      if (bound) add_outside(Substitute(term, {{loop.var, Index(0)}}));
      // The lanes of a vector go through a loop in step, so they must agree on its extent.
      if (bound && can_end_early && !UsesAnyVar(*bound, lanes_)) {
        loop.extent = facts_.Simplify(Min(loop.extent, *bound));
      } else {
        inside.terms.push_back(term);
      }
    }
    loop.body = inside.ToStmt();
    return MakeIf(AllOf(outside), MakeStmt(std::move(loop), pos));
  }

  static std::optional<Stmt> OutOfSequence(const Seq& seq) {
    std::optional<std::vector<Expr>> common;
    VarSet bound_here;
    for (const Stmt& stmt : seq.stmts) {
      const auto* bind = stmt.As<Bind>();
      if (bind != nullptr && !bind->value->has_effect) {
        bound_here.insert(bind->var);
      } else if (stmt.As<Allocate>() == nullptr && !OnlyPrefetches(stmt)) {
        const std::vector<Expr> terms = TakeApart(stmt).terms;
        if (!common) common = terms;
        std::erase_if(*common, [&](const Expr& term) {
          return !Holds(terms, term) || UsesAnyVar(term, bound_here);
        });
        if (common->empty()) break;
      }
    }
    if (!common || common->empty()) return std::nullopt;
    std::vector<Stmt> stmts;
    for (const Stmt& stmt : seq.stmts) {
      Guarded guarded = TakeApart(stmt);
      std::erase_if(guarded.terms, [&](const Expr& term) { return Holds(*common, term); });
      stmts.push_back(guarded.ToStmt());
    }
    return MakeIf(AllOf(*common), MakeSeq(stmts));
  }

  Facts facts_;
  VarSet lanes_;
};

}  // namespace

Stmt HoistGuards(const Stmt& body) { return Hoister().Visit(body); }

}  // namespace tensorc
