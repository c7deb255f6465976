#include "compiler/schedule/lift/reduce_over_box.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "compiler/analysis/dependence.h"
#include "compiler/analysis/reduction.h"
#include "compiler/analysis/region.h"
#include "compiler/arith/walk.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// A window that is cut short at the borders is at most this long.
constexpr int64_t kLongestWindow = 64;

// A box of loops, and which of its points run.
class Box {
 public:
  explicit Box(const Facts& facts) : facts_(facts) {}

  // False if no box is found that is at most a few times as large as what runs.
  bool Add(const For& loop) {
    if (!loop.min->is_index || !loop.extent->is_index) return false;
    const Expr first = Simplify(Moved(loop.min));
    const Expr count = Simplify(Moved(loop.extent));
    const Expr end = Simplify(first + count);
    std::optional<LoopRange> range = LoopRange{loop.var, loop.min, loop.extent};
    if (Varies(first) || Varies(count)) {
      is_changed_ = true;
      range = AsTriangle(loop.var, first, end);
      if (!range) range = AsWindow(loop.var, first, count);
    }
    if (range) domain_.loops.push_back(*range);
    return range.has_value();
  }

  void Restrict(const Expr& condition) {
    is_changed_ = true;
    condition_ = And(condition_, Moved(condition));
  }

  // Takes out of the condition the terms that cut the box along a diagonal.
  void SeparateDiagonals() {
    std::vector<Expr> others;
    for (const Expr& term : Conjuncts(condition_)) {
      if (IsDiagonal(term)) {
        diagonals_ = And(diagonals_, term);
      } else {
        others.push_back(term);
      }
    }
    condition_ = AllOf(others);
  }

  bool IsTriangle() const {
    return !IsInt(diagonals_, 1) && IsInt(condition_, 1) && shifts_.empty();
  }

  // Null if nothing changed, or if the loops could then name an element that does not exist.
  Stmt Around(const Stmt& update, const std::vector<Stmt>& loops) const {
    if (!is_changed_) return {};
    Stmt nest = Substitute(update, shifts_);
    if (!IsInt(condition_, 1)) {
      const Store store = *nest.As<Store>();
      if (!AlwaysExists(store)) return {};
      const Expr old = MakeLoad(store.buffer, store.indices);
      nest = MakeStore(store.buffer, store.indices, MakeSelect(condition_, store.value, old),
                       update->pos);
    }
    if (!IsTriangle() && !MatchReduction(nest).ok()) return {};
    nest = MakeIf(diagonals_, nest);
    for (size_t i = loops.size(); i-- > 0;) {
      For loop = *loops[i].As<For>();
      loop.min = domain_.loops[i].min;
      loop.extent = domain_.loops[i].extent;
      loop.body = nest;
      nest = MakeStmt(std::move(loop), loops[i]->pos);
    }
    return nest;
  }

 private:
  Expr Moved(const Expr& expr) const { return Substitute(expr, shifts_); }
  bool Varies(const Expr& expr) const { return UsesAnyVar(expr, VarsOf(domain_)); }

  // A limit on two long loops together. With a short one, it is the border of a window.
  bool IsDiagonal(const Expr& term) const {
    constexpr int64_t kShortestSide = 16;
    if (!term->is_index || (term.kind() != ExprKind::kLt && term.kind() != ExprKind::kLe)) {
      return false;
    }
    int sides = 0;
    for (const LoopRange& loop : domain_.loops) {
      if (!UsesVar(term, loop.var)) continue;
      if (AsInt(loop.extent).value_or(kShortestSide) < kShortestSide) return false;
      ++sides;
    }
    return sides == 2;
  }

  // One end stays, and the other moves evenly.
  std::optional<LoopRange> AsTriangle(const Var& var, const Expr& first, const Expr& end) {
    const auto is_even = [&](const LoopRange& outer) {
      const auto step = StrideOf(end - first, outer.var);
      return step && AsInt(*step);
    };
    if ((Varies(first) && Varies(end)) ||
        !std::all_of(domain_.loops.begin(), domain_.loops.end(), is_even))
      return std::nullopt;
    const Expr lowest = SpanOf(first, domain_, facts_).min;
    const Expr highest = SpanOf(end, domain_, facts_).max;
    if (!lowest || !highest) return std::nullopt;
    condition_ = And(condition_, Varies(first) ? Le(first, var) : Lt(var, end));
    return LoopRange{var, facts_.Simplify(lowest), facts_.Simplify(highest - lowest)};
  }

  std::optional<LoopRange> AsWindow(const Var& var, const Expr& first, const Expr& count) {
    Expr longest = count;
    if (Varies(count)) {
      Facts within = facts_;
      Enter(domain_, within);
      int64_t length = kLongestWindow + 1;
      while (length > 1 && within.CanProve(Lt(count, Index(length)))) --length;
      if (length > kLongestWindow) return std::nullopt;
      longest = Index(length);
      condition_ = And(condition_, Lt(var, count));
    }
    shifts_[var] = first + var;
    return LoopRange{var, Index(0), longest};
  }

  bool AlwaysExists(const Store& store) const {
    Facts within = facts_;
    Enter(domain_, within);
    for (size_t i = 0; i < store.indices.size(); ++i) {
      const Expr& index = store.indices[i];
      if (!index->is_index ||
          !within.CanProve(And(Le(Index(0), index), Lt(index, store.buffer->shape[i]))))
        return false;
    }
    return true;
  }

  const Facts& facts_;
  Domain domain_;
  VarMap shifts_;
  Expr condition_ = True();
  Expr diagonals_ = True();
  bool is_changed_ = false;
};

bool AreIndependent(const std::vector<Stmt>& loops, Facts facts) {
  return std::ranges::all_of(loops, [&](const Stmt& stmt) {
    const bool is_independent = !FindCarriedHazard(stmt, facts);
    facts.AddLoop(stmt.As<For>()->var, stmt.As<For>()->min, stmt.As<For>()->extent);
    return is_independent;
  });
}

// Null if the statement is no such nest.
Stmt OverBox(Stmt stmt, int version, const Facts& facts) {
  Box box(facts);
  std::vector<Stmt> loops;
  for (; stmt.As<For>() != nullptr; stmt = Stmt(stmt.As<For>()->body)) loops.push_back(stmt);
  std::vector<Expr> conditions;
  for (; stmt.As<If>() != nullptr && !stmt.As<If>()->else_body;
       stmt = Stmt(stmt.As<If>()->then_body)) {
    conditions.push_back(stmt.As<If>()->condition);
  }
  if (loops.empty() || stmt.As<Store>() == nullptr) return {};
  const bool reduces = MatchReduction(stmt).ok();
  if (!reduces && version == 1) return {};
  for (const Stmt& loop : loops) {
    if (!box.Add(*loop.As<For>())) return {};
  }
  for (const Expr& condition : conditions) box.Restrict(condition);
  if (version > 1) box.SeparateDiagonals();
  if (!reduces && !(box.IsTriangle() && AreIndependent(loops, facts))) return {};
  return box.Around(stmt, loops);
}

}  // namespace

Stmt ReduceOverBoxes(const Stmt& stmt, int version, Facts& facts) {
  if (Stmt nest = OverBox(stmt, version, facts)) return nest;
  return MapChildren(stmt, facts,
                     [&](const Stmt& child) { return ReduceOverBoxes(child, version, facts); });
}

}  // namespace tensorc
