// The questions of dependence.h that are about moving statements.

#include "compiler/analysis/dependence.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "compiler/analysis/coarse.h"
#include "compiler/analysis/reduction.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

// More pairs of accesses to one buffer than this are taken to conflict.
constexpr size_t kMaxPairs = 1 << 14;

using Accesses = std::vector<const Access*>;
using PairTest = absl::FunctionRef<bool(const Access&, const Access&)>;

bool SameElements(const Access& a, const Access& b) {
  const auto is_null = [](const Expr& index) { return !index; };
  return a.stmt && a.stmt == b.stmt && a.domain.guards == b.domain.guards &&
         std::none_of(a.indices.begin(), a.indices.end(), is_null) &&
         std::none_of(b.indices.begin(), b.indices.end(), is_null) && Equal(a.indices, b.indices);
}

// By buffer, in order of first appearance. The write of an update stands for its read too.
std::vector<Accesses> GroupByBuffer(const std::vector<Access>& accesses) {
  std::unordered_map<Buffer, size_t> positions;
  std::vector<Accesses> groups;
  for (const Access& access : accesses) {
    const auto [found, is_new] = positions.try_emplace(access.buffer, groups.size());
    if (is_new) groups.emplace_back();
    Accesses& group = groups[found->second];
    if (!group.empty() && !group.back()->is_write && SameElements(*group.back(), access)) {
      group.pop_back();
    }
    group.push_back(&access);
  }
  return groups;
}

Hazard HazardOf(const Access& a, const Access& b, absl::string_view one, absl::string_view other) {
  const Access& write = a.is_write ? a : b;
  return {write.buffer, write.block,
          absl::StrCat(one, " may write an element of '", write.buffer->name, "' that ", other,
                       a.is_write && b.is_write ? " uses" : " reads")};
}

// Each unordered pair that has a write, an access with itself too.
std::optional<Hazard> FindAmong(const Accesses& group, PairTest conflicts) {
  size_t pairs = 0;
  for (size_t i = 0; i < group.size(); ++i) {
    if (!group[i]->is_write) continue;
    for (size_t j = 0; j < group.size(); ++j) {
      if (group[j]->is_write && j < i) continue;
      if (++pairs > kMaxPairs || conflicts(*group[i], *group[j])) {
        return HazardOf(*group[i], *group[j], "one iteration", "another");
      }
    }
  }
  return std::nullopt;
}

std::optional<Hazard> FindBetween(const std::vector<Access>& first,
                                  const std::vector<Access>& second, PairTest conflicts) {
  std::unordered_map<Buffer, Accesses> others;
  for (Accesses& group : GroupByBuffer(second)) others[group[0]->buffer] = group;
  for (const Accesses& group : GroupByBuffer(first)) {
    size_t pairs = 0;
    for (const Access* a : group) {
      for (const Access* b : others[a->buffer]) {
        if ((a->is_write || b->is_write) && (++pairs > kMaxPairs || conflicts(*a, *b))) {
          return HazardOf(*a, *b, "one statement", "the other");
        }
      }
    }
  }
  return std::nullopt;
}

// Asks `find` about few accesses first, and about all of them only if that is not enough.
std::optional<Hazard> FindCoarselyFirst(
    const std::vector<Access>& accesses,
    absl::FunctionRef<std::optional<Hazard>(const std::vector<Access>&)> find) {
  const std::vector<Access> coarse = Coarsened(accesses);
  if (coarse.size() < accesses.size() && !find(coarse)) return std::nullopt;
  return find(accesses);
}

// Whether some dimension is indexed by the bare `var` in every access.
bool AllIndexedBy(const Accesses& group, const Var& var) {
  for (size_t i = 0; i < group[0]->indices.size(); ++i) {
    const auto is_var = [&](const Access* access) { return access->indices[i] == var; };
    if (std::all_of(group.begin(), group.end(), is_var)) return true;
  }
  return false;
}

std::optional<Hazard> FindEffect(const Stmt& first, const Stmt& second) {
  if (IsEmpty(first) || IsEmpty(second)) return std::nullopt;
  if (!HasOrderedEffect(first) && !HasOrderedEffect(second)) return std::nullopt;
  return Hazard{.reason = "a host call, an assert or a return must keep its place"};
}

// Whether `body`, of bindings and then stores, reduces into `buffer` and has no other use for it.
bool ReducesAmongOthers(const Stmt& body, const Buffer& buffer) {
  constexpr int kLargestBinding = 2048;
  VarMap values;
  int stores = 0;
  int updates = 0;
  for (const Stmt& stmt : StmtsOf(body)) {
    if (const auto* bind = stmt.As<Bind>(); bind != nullptr && stores == 0) {
      values[bind->var] = Substitute(bind->value, values);
      if (values[bind->var]->size > kLargestBinding) return false;
      continue;
    }
    if (stmt.As<Store>() == nullptr) return false;
    ++stores;
    const Stmt update = Substitute(stmt, values);
    if (stmt.As<Store>()->buffer == buffer) {
      if (++updates > 1 || !MatchReduction(update).ok()) return false;
    } else if (!AccessesOf(update, buffer).empty()) {
      return false;
    }
  }
  return updates == 1 && stores > 1;
}

// The statement that holds the whole update of a reduction whose inputs may come in any order, if
// the access is to one of its accumulators; otherwise null.
Stmt CommutingUpdate(const Access& access) {
  const bool has_body = access.block && !access.in_init;
  for (const Stmt& body : {has_body ? access.block.As<Block>()->body : Stmt(), access.stmt}) {
    if (!body || access.stmt == access.block) continue;
    const absl::StatusOr<Reduction> reduction = MatchReduction(body);
    if (!reduction.ok() || !reduction->commutes) continue;
    for (const Element& target : reduction->targets) {
      if (target.buffer == access.buffer) return body;
    }
  }
  const Stmt whole =
      has_body && access.stmt != access.block ? access.block.As<Block>()->body : Stmt();
  return whole && ReducesAmongOthers(whole, access.buffer) ? whole : Stmt();
}

// That `a` comes first in the old order of the loops and `b` in the new. `order` lists the old
// positions.
Expr IsInverted(const std::vector<Var>& a, const std::vector<Var>& b,
                const std::vector<size_t>& order) {
  Expr inverted = False();
  for (size_t late = 0; late < order.size(); ++late) {
    for (size_t early = 0; early < late; ++early) {
      // The first loop that differs is p in the old order and q in the new.
      const size_t p = order[late];
      const size_t q = order[early];
      if (q < p) continue;
      Expr term = And(Lt(a[p], b[p]), Lt(b[q], a[q]));
      for (size_t i = 0; i < order.size(); ++i) {
        if (i < early || order[i] < p) term = And(term, Eq(a[order[i]], b[order[i]]));
      }
      inverted = Or(inverted, term);
    }
  }
  return inverted;
}

}  // namespace

std::optional<Hazard> FindCarriedHazard(const Stmt& loop, const Facts& facts) {
  const For& node = *loop.As<For>();
  if (facts.CanProve(Le(node.extent, Index(1))) &&
      !AnyStmt(loop, [](const Stmt& stmt) { return stmt.As<Return>() != nullptr; })) {
    return std::nullopt;
  }
  if (CallsOrReturns(node.body)) return Hazard{.reason = "it holds a host call or a return"};
  std::vector<Access> accesses = AccessesOf(loop);
  std::erase_if(accesses, [](const Access& a) { return a.domain.loops.empty(); });
  const auto differs = [](const auto& a, const auto& b) { return Differs(a, b, 1); };
  const auto conflicts = [&](const Access& a, const Access& b) {
    return MayOverlap(a, b, differs, facts);
  };
  std::optional<Hazard> hazard = FindCoarselyFirst(accesses, [&](const std::vector<Access>& some) {
    std::optional<Hazard> found;
    for (const Accesses& group : GroupByBuffer(some)) {
      if (found || group[0]->allocated_under >= 0 || AllIndexedBy(group, node.var)) continue;
      found = FindAmong(group, conflicts);
    }
    return found;
  });
  if (const Block* block = hazard && hazard->block ? hazard->block.As<Block>() : nullptr) {
    for (const Axis& axis : block->axes) {
      if (axis.kind != AxisKind::kReduce || !UsesVar(axis.value, node.var)) continue;
      hazard->reason = absl::StrCat("block '", block->name, "' reduces over it");
    }
  }
  return hazard;
}

std::optional<Hazard> FindReorderHazard(const Stmt& loop, const std::vector<Var>& order,
                                        const Facts& facts) {
  if (CallsOrReturns(loop)) return Hazard{.reason = "it holds a host call or a return"};
  const std::vector<Access> accesses = AccessesOf(loop);
  // Empty for an access that is not inside all the loops.
  const auto positions_in = [&](const Access& access) {
    const std::vector<LoopRange>& loops = access.domain.loops;
    std::vector<size_t> positions;
    for (const Var& var : order) {
      const auto found = std::find_if(loops.begin(), loops.end(),
                                      [&](const LoopRange& range) { return range.var == var; });
      if (found == loops.end()) return std::vector<size_t>();
      positions.push_back(found - loops.begin());
    }
    return positions;
  };
  const auto conflicts = [&](const Access& a, const Access& b) {
    const std::vector<size_t> positions = positions_in(a);
    if (positions.empty() || positions_in(b).empty()) return MayOverlap(a, b, facts);
    if (const Stmt update = CommutingUpdate(a); update && update == CommutingUpdate(b))
      return false;
    const auto inverted = [&](const std::vector<Var>& x, const std::vector<Var>& y) {
      return Or(IsInverted(x, y, positions), &a == &b ? False() : IsInverted(y, x, positions));
    };
    return MayOverlap(a, b, inverted, facts);
  };
  return FindCoarselyFirst(accesses, [&](const std::vector<Access>& some) {
    std::optional<Hazard> found;
    for (const Accesses& group : GroupByBuffer(some)) {
      if (found || group[0]->allocated_under >= static_cast<int>(order.size())) continue;
      found = FindAmong(group, conflicts);
    }
    return found;
  });
}

std::optional<Hazard> FindSwapHazard(const Stmt& first, const Stmt& second, const Facts& facts) {
  if (std::optional<Hazard> hazard = FindEffect(first, second)) return hazard;
  return FindBetween(AccessesOf(first), AccessesOf(second),
                     [&](const Access& a, const Access& b) { return MayOverlap(a, b, facts); });
}

std::optional<Hazard> FindDistributionHazard(const std::vector<LoopRange>& loops, const Stmt& first,
                                             const Stmt& second, const Facts& facts) {
  if (std::optional<Hazard> hazard = FindEffect(first, second)) return hazard;
  const auto accesses_in_loops = [&](Stmt stmt) {
    for (size_t i = loops.size(); i-- > 0;) {
      stmt = MakeStmt(For{loops[i].var, loops[i].min, loops[i].extent, stmt});
    }
    return AccessesOf(stmt);
  };
  const auto second_is_earlier = [&](const auto& a, const auto& b) {
    return IsEarlier(b, a, loops.size());
  };
  return FindBetween(accesses_in_loops(first), accesses_in_loops(second),
                     [&](const Access& a, const Access& b) {
                       // The loops' own bounds are evaluated once more.
                       if (std::min(a.domain.loops.size(), b.domain.loops.size()) < loops.size()) {
                         return true;
                       }
                       return MayOverlap(a, b, second_is_earlier, facts);
                     });
}

}  // namespace tensorc
