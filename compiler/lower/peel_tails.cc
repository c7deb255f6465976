#include "compiler/lower/peel_tails.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/arith/inequality.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// Each version can double the code.
constexpr int kMostNestedVersions = 4;

using TileExtents = std::unordered_map<Var, int64_t>;

// `outer + inner <= 0`, where `inner` is over the variables of a tile and lies in [0, span].
struct TileTest {
  LinearForm outer;
  LinearForm inner;
  int64_t span = 0;

  // At most zero if the test holds for the whole tile.
  LinearForm worst() const { return outer + span; }
};

// The usual outcome of a comparison, a min or a max, and the test under which it is the outcome.
struct Usual {
  TileTest test;
  Expr value;
};

// Finds usual outcomes within one loop, among those whose test can be made before that loop.
class UsualFinder {
 public:
  UsualFinder(const Stmt& loop, const TileExtents& tiles, const Facts& facts)
      : tiles_(tiles), facts_(facts) {
    ForEachStmt(loop, [&](const Stmt& stmt) {
      if (const auto* inner = stmt.As<For>()) defined_inside_.insert(inner->var);
      if (const auto* bind = stmt.As<Bind>()) defined_inside_.insert(bind->var);
    });
    ForEachExpr(loop, [&](const Expr& expr) {
      if (expr.kind() == ExprKind::kLet) defined_inside_.insert(expr[0]);
    });
  }

  std::optional<Usual> Find(const Expr& expr) const {
    if (!expr->is_index) return std::nullopt;
    const bool is_min = expr.kind() == ExprKind::kMin;
    const bool picks = is_min || expr.kind() == ExprKind::kMax;
    const auto excess = ExcessOf(picks ? Le(expr[0], expr[1]) : expr);
    const auto holds = excess ? Split(*excess) : std::nullopt;
    if (!holds) return std::nullopt;
    const bool usually = UsuallyHolds(*holds);
    // At a tie a min or a max may take either side.
    const auto test = usually ? holds : Split(*excess * -1 + (picks ? 0 : 1));
    if (!test || facts_.Bounds(test->worst().ToExpr()).min > 0) return std::nullopt;
    return Usual{*test, picks ? expr[usually == is_min ? 0 : 1] : (usually ? True() : False())};
  }

 private:
  std::optional<TileTest> Split(const LinearForm& excess) const {
    std::vector<Term> inner;
    int64_t lowest = 0;
    int64_t span = 0;
    for (const Term& term : excess.terms) {
      if (const auto tile = tiles_.find(term.atom); tile != tiles_.end()) {
        const int64_t reach = term.coefficient * (tile->second - 1);
        inner.push_back(term);
        lowest += std::min<int64_t>(reach, 0);
        span += std::abs(reach);
      } else if (UsesAnyVar(term.atom, defined_inside_)) {
        return std::nullopt;
      }
    }
    if (inner.empty()) return std::nullopt;
    const LinearForm from_zero = SumOf(std::move(inner), -lowest);
    return TileTest{excess - from_zero, from_zero, span};
  }

  bool UsuallyHolds(const TileTest& test) const {
    const Interval range = facts_.Bounds(test.outer.ToExpr());
    if (range.is_bounded()) return range.min + range.max + test.span <= 0;
    if (range.has_min() || range.has_max()) return range.has_max() || IsUpperBound(test.outer);
    return test.inner.terms[0].coefficient > 0;
  }

  // As `i - n` is, where the size may be large.
  static bool IsUpperBound(const LinearForm& form) {
    return std::any_of(form.terms.begin(), form.terms.end(),
                       [](const Term& term) { return term.coefficient < 0; });
  }

  const TileExtents& tiles_;
  const Facts& facts_;
  VarSet defined_inside_;
};

// With literal sizes only one tile is partial, and the part of it that runs is known.
Expr InPartialTile(const Expr& guard, const TileTest& test) {
  const int64_t step = CommonDivisor(test.outer);
  if (step < std::max<int64_t>(test.span, 1)) return guard;
  return And(AtMostZero(test.outer), AtMostZero(test.inner - FloorMod(-test.outer.constant, step)));
}

// Turns a loop over a branch that is taken first and then not into two loops.
Stmt SplitAtBranch(const Stmt& stmt, const Facts& facts) {
  const For& loop = *stmt.As<For>();
  const auto* branch = loop.body.As<If>();
  if (loop.kind != LoopKind::kSerial || branch == nullptr || !branch->else_body) return stmt;
  const auto bound = UpperBoundFrom(branch->condition, loop.var);
  if (!bound) return stmt;
  const Expr cut = facts.Simplify(Max(Min(*bound, loop.extent), Index(0)));
  const Var rest = FreshVar(loop.var);
  // The first loop keeps its own bound, from which the simplifier learns that tiles are full.
  return MakeSeq(
      {MakeFor(loop.var, facts.Simplify(Min(*bound, loop.extent)), branch->then_body),
       MakeFor(rest, loop.extent - cut, Substitute(branch->else_body, {{loop.var, cut + rest}}))});
}

// At a clamped border each load gathers, which is no faster than a scalar loop and far more code.
Stmt WithoutManyGathers(const Stmt& border) {
  constexpr int kMostGathers = 16;
  return RewriteStmts(border, [](const Stmt& stmt) {
    const auto* loop = stmt.As<For>();
    if (loop == nullptr || loop->kind != LoopKind::kVectorized) return stmt;
    const auto clamps = [&](const Expr& e) {
      return (e.kind() == ExprKind::kMin || e.kind() == ExprKind::kMax) && UsesVar(e, loop->var);
    };
    int gathers = 0;
    ForEachExpr(loop->body, [&](const Expr& expr) {
      gathers += expr.kind() == ExprKind::kLoad && AnyExpr(expr[0], clamps) ? 1 : 0;
    });
    return gathers > kMostGathers ? MakeFor(loop->var, loop->extent, loop->body) : stmt;
  });
}

class Peeler {
 public:
  Stmt Visit(const Stmt& stmt) {
    const bool is_loop = stmt.As<For>() != nullptr;
    const bool is_parallel = is_loop && stmt.As<For>()->kind == LoopKind::kParallel;
    // A tile's temporary is versioned with all its uses, or its unused part would stay live.
    const bool holds_tile = stmt.As<Seq>() != nullptr && loop_depth_ > 0 &&
                            stmt.As<Seq>()->stmts.size() > 1 &&
                            StmtsOf(stmt)[0].As<Allocate>() != nullptr;
    if (!is_loop && !holds_tile) return VisitChildren(stmt);
    if (!NoteTiles(stmt)) return stmt;
    if (versions_ < kMostNestedVersions && !is_parallel) {
      const UsualFinder finder(stmt, tiles_, facts_);
      if (const auto tail = FirstTail(stmt, finder)) return PeelTail(stmt, finder, *tail);
      if (Stmt peeled = is_loop ? PeelBorders(stmt, finder) : Stmt()) return peeled;
    }
    if (!is_loop) return VisitChildren(stmt);
    ++loop_depth_;
    Stmt result = VisitChildren(stmt);
    --loop_depth_;
    return result.As<For>()->body == stmt.As<For>()->body ? result : SplitAtBranch(result, facts_);
  }

 private:
  Stmt VisitChildren(const Stmt& stmt) {
    return MapChildren(stmt, facts_, [&](const Stmt& child) { return Visit(child); });
  }

  // Whether there are any.
  bool NoteTiles(const Stmt& root) {
    bool found = false;
    ForEachStmt(root, [&](const Stmt& stmt) {
      const auto* loop = stmt.As<For>();
      if (loop == nullptr || !AsInt(loop->extent)) return;
      constexpr int64_t kLargestTile = 4096;
      const bool is_tile = loop->kind == LoopKind::kVectorized || loop->kind == LoopKind::kUnrolled;
      if (!is_tile || loop->extent->int_value > kLargestTile) return;
      tiles_[loop->var] = loop->extent->int_value;
      found = true;
    });
    return found;
  }

  bool IsSettled(const TileTest& test) const {
    return std::find(settled_.begin(), settled_.end(), test.outer) != settled_.end();
  }

  // Guards on one position with a shorter reach, such as that of a vector's first lane, go with it.
  std::optional<TileTest> FirstTail(const Stmt& loop, const UsualFinder& finder) const {
    std::optional<TileTest> tail;
    const auto consider = [&](const Expr& term, bool is_guard) {
      const auto usual = is_guard || tail ? finder.Find(term) : std::nullopt;
      if (!usual || !IsInt(usual->value, 1) || IsSettled(usual->test)) return;
      const TileTest& test = usual->test;
      // A reach past the next tile's start would make two tiles partial.
      const int64_t step = CommonDivisor(test.outer);
      if (tail ? test.outer == tail->outer && test.span > tail->span &&
                     (test.span < step || tail->span >= step)
               : test.inner.terms[0].coefficient > 0)
        tail = test;
    };
    ForEachStmt(loop, [&](const Stmt& stmt) {
      const auto* branch = stmt.As<If>();
      if (branch == nullptr) return;
      for (const Expr& term : Conjuncts(branch->condition)) consider(term, true);
    });
    if (!tail) return tail;
    ForEachExpr(loop, [&](const Expr& expr) {
      if (expr.kind() == ExprKind::kSelect) consider(expr[0], false);
    });
    return tail;
  }

  Stmt PeelTail(const Stmt& loop, const UsualFinder& finder, const TileTest& tail) {
    const auto version = [&](bool is_full) {
      return RewriteExprs(loop, [&](const Expr& expr) {
        const auto usual = finder.Find(expr);
        if (!usual || !(usual->test.outer == tail.outer) || usual->test.span > tail.span)
          return expr;
        if (is_full) return usual->value;
        if (!IsInt(usual->value, 1)) return expr;
        return InPartialTile(expr, {tail.outer, usual->test.inner, tail.span});
      });
    };
    return Branch({tail}, version(true), version(false));
  }

  // Null if the loop has none.
  Stmt PeelBorders(const Stmt& loop, const UsualFinder& finder) {
    std::vector<TileTest> tests;
    const Stmt interior = RewriteExprs(loop, [&](const Expr& expr) {
      const auto usual = finder.Find(expr);
      if (!usual || IsSettled(usual->test)) return expr;
      const auto is_same = [&](const TileTest& other) {
        return other.worst() == usual->test.worst();
      };
      if (std::none_of(tests.begin(), tests.end(), is_same)) tests.push_back(usual->test);
      return usual->value;
    });
    return tests.empty() ? Stmt() : Branch(tests, interior, WithoutManyGathers(loop));
  }

  Stmt Branch(const std::vector<TileTest>& tests, const Stmt& usual, const Stmt& other) {
    Expr condition = True();
    for (const TileTest& test : tests) {
      condition = And(condition, AtMostZero(test.worst()));
      settled_.push_back(test.outer);
    }
    const Stmt branch = MakeIf(facts_.Simplify(condition), CloneStmt(usual), other);
    const int added = branch.As<If>() != nullptr ? 1 : 0;

    versions_ += added;
    Stmt result = Visit(branch);
    versions_ -= added;
    settled_.resize(settled_.size() - tests.size());
    return result;
  }

  Facts facts_;
  TileExtents tiles_;
  std::vector<LinearForm> settled_;
  int versions_ = 0;
  int loop_depth_ = 0;
};

// An index that wraps around only near its ends, as `(i + 1) % n` does, becomes a choice, so that
// those ends are borders like any other. `lanes` are the vectorized loops around `stmt`.
Stmt WithWrapsAsChoices(const Stmt& stmt, Facts& facts, VarSet& lanes) {
  constexpr int64_t kReach = 32;
  if (const auto* loop = stmt.As<For>(); loop != nullptr && loop->kind == LoopKind::kVectorized)
    lanes.insert(loop->var);
  const auto choose = [&](const Expr& expr) {
    if (expr.kind() != ExprKind::kFloorMod || !expr->is_index || !UsesAnyVar(expr[0], lanes) ||
        UsesAnyVar(expr[1], lanes) || AsInt(expr[1]).value_or(4 * kReach) < 4 * kReach) {
      return expr;
    }
    for (const Expr& plain : {expr[0], expr[0] - expr[1]}) {
      if (!facts.CanProve(Lt(plain, expr[1] + kReach)) ||
          !facts.CanProve(Le(Index(-kReach), plain)))
        continue;
      return Select(And(Le(Index(0), plain), Lt(plain, expr[1])), facts.Simplify(plain), expr);
    }
    return expr;
  };
  const Stmt own = lanes.empty() ? stmt : MapOwnExprs(stmt, [&](const Expr& expr) {
    return RewriteExprs(expr, choose);
  });
  return MapChildren(own, facts,
                     [&](const Stmt& child) { return WithWrapsAsChoices(child, facts, lanes); });
}

}  // namespace

Stmt PeelTails(const Stmt& body) {
  Facts facts;
  VarSet lanes;
  const bool wraps =
      AnyExpr(body, [](const Expr& expr) { return expr.kind() == ExprKind::kFloorMod; });
  return Peeler().Visit(wraps ? WithWrapsAsChoices(body, facts, lanes) : body);
}

}  // namespace tensorc
