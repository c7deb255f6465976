#include "compiler/schedule/lift/reduce_over_box.h"

#include <algorithm>
#include <optional>
#include <vector>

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
    if (!MatchReduction(nest).ok()) return {};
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
  bool is_changed_ = false;
};

// Null if the statement is no such nest.
Stmt OverBox(Stmt stmt, const Facts& facts) {
  Box box(facts);
  std::vector<Stmt> loops;
  for (; stmt.As<For>() != nullptr; stmt = Stmt(stmt.As<For>()->body)) loops.push_back(stmt);
  std::vector<Expr> conditions;
  for (; stmt.As<If>() != nullptr && !stmt.As<If>()->else_body;
       stmt = Stmt(stmt.As<If>()->then_body)) {
    conditions.push_back(stmt.As<If>()->condition);
  }
  if (loops.empty() || stmt.As<Store>() == nullptr || !MatchReduction(stmt).ok()) return {};
  for (const Stmt& loop : loops) {
    if (!box.Add(*loop.As<For>())) return {};
  }
  for (const Expr& condition : conditions) box.Restrict(condition);
  return box.Around(stmt, loops);
}

}  // namespace

Stmt ReduceOverBoxes(const Stmt& stmt, Facts& facts) {
  if (Stmt nest = OverBox(stmt, facts)) return nest;
  return MapChildren(stmt, facts, [&](const Stmt& child) { return ReduceOverBoxes(child, facts); });
}

}  // namespace tensorc
