#include "compiler/schedule/lift/nests.h"

#include <algorithm>

#include "compiler/analysis/dependence.h"
#include "compiler/analysis/reduction.h"
#include "compiler/ir/equal.h"
#include "compiler/schedule/lift/bound_size.h"

namespace tensorc {
namespace {

// Whether the iterations of the access's outermost loop all store to the same row of elements.
bool IsOverwrittenEachTime(const Access& access) {
  const std::vector<LoopRange>& loops = access.domain.loops;
  if (!access.is_write || access.allocated_under >= 0 || access.load || !access.is_certain ||
      loops.size() < 2) {
    return false;
  }
  const auto may_move = [&](const Expr& e) { return e->reads_memory || UsesVar(e, loops[0].var); };
  const VarSet vars = VarsOf(access.domain);
  const auto is_in_row = [&](const Expr& index) { return UsesAnyVar(index, vars); };
  return std::ranges::none_of(access.indices, may_move) &&
         std::ranges::none_of(access.domain.guards, may_move) &&
         std::ranges::any_of(access.indices, is_in_row) && !MatchReduction(access.stmt).ok();
}

}  // namespace

bool HoldsLoop(const Stmt& stmt) {
  return AnyStmt(stmt, [](const Stmt& inner) { return inner.As<For>() != nullptr; });
}

bool IsAllSerial(const Stmt& stmt) {
  return !AnyStmt(stmt, [](const Stmt& inner) {
    return inner.As<For>() != nullptr && inner.As<For>()->kind != LoopKind::kSerial;
  });
}

bool IsPlainNest(const Stmt& stmt) {
  return stmt.As<For>() != nullptr && IsAllSerial(stmt) &&
         !AnyStmt(stmt, [](const Stmt& inner) { return inner.As<Block>() != nullptr; });
}

Site BoxOf(const Stmt& stmt) {
  Site site{{stmt}};
  VarSet vars;
  while (const auto* loop = site.stmt().As<For>()) {
    const Expr bounds = MakeBinary(ExprKind::kAdd, loop->min, loop->extent);
    if (bounds->reads_memory || bounds->has_effect || UsesAnyVar(bounds, vars)) break;
    vars.insert(loop->var);
    site.path.push_back(loop->body);
  }
  return site;
}

Site PerfectNestOf(const Stmt& stmt) {
  Site site{{stmt}};
  while (const auto* loop = site.stmt().As<For>()) site.path.push_back(loop->body);
  return site;
}

bool BindsSize(const Stmt& stmt) {
  return stmt.As<Bind>() != nullptr && IsSizeOrStride(stmt.As<Bind>()->var);
}

bool IsTimeLoop(const Stmt& stmt) {
  const auto* loop = stmt.As<For>();
  if (loop == nullptr || !HoldsLoop(loop->body)) return false;
  const Stmt innermost = PerfectNestOf(stmt).stmt();
  if (const auto* block = innermost.As<Block>()) {
    return std::ranges::none_of(block->axes,
                                [&](const Axis& axis) { return UsesVar(axis.value, loop->var); });
  }
  return !MatchReductions(innermost).ok() &&
         std::ranges::any_of(AccessesOf(stmt), IsOverwrittenEachTime);
}

Stmt Updating(const Element& accumulator, const Stmt& store) {
  const Store& update = *store.As<Store>();
  return RewriteAccesses(store, [&](const Element& element) {
    const bool is_own = element.buffer == update.buffer && Equal(element.indices, update.indices);
    return is_own ? accumulator : element;
  });
}

bool HoldsDotProduct(const Stmt& stmt) {
  return AnyStmt(stmt, [](const Stmt& inner) {
    const auto* loop = inner.As<For>();
    if (loop == nullptr || HoldsLoop(loop->body)) return false;
    // Unrolled, a shorter one is as fast.
    constexpr int64_t kShortest = 16;
    if (AsInt(loop->extent).value_or(kShortest) < kShortest) return false;
    const auto* block = loop->body.As<Block>();
    const auto stays = [&](const Expr& i) { return !i->reads_memory && !UsesVar(i, loop->var); };
    const auto is_scalar = [&](const Access& access) {
      return !access.is_write || (!access.load && std::ranges::all_of(access.indices, stays));
    };
    Stmt update = block != nullptr ? block->body : loop->body;
    if (const auto* store = update.As<Store>()) {
      update = Updating({Buffer({.type = store->buffer->type}), {}}, update);
    }
    return MatchReductions(update).ok() && std::ranges::all_of(AccessesOf(inner), is_scalar);
  });
}

bool HoldsStages(const Stmt& stmt, const Facts& facts) {
  const auto* loop = stmt.As<For>();
  if (loop == nullptr || !HoldsLoop(loop->body) || !IsAllSerial(stmt)) return false;
  if (BoxOf(stmt).depth() == 0 || AnyStmt(stmt, BindsSize) || IsTimeLoop(stmt)) return true;
  const Site nest = PerfectNestOf(stmt);
  if (std::any_of(nest.path.begin() + 1, nest.path.end(), IsTimeLoop)) return true;
  if (HoldsLoop(nest.stmt()) && nest.stmt().As<Block>() == nullptr) {
    // The rows of a sparse matrix are too short to be stages.
    const auto is_sparse = [](const Stmt& inner) {
      return inner.As<For>() != nullptr && !inner.As<For>()->extent->is_index;
    };
    return !IsPlainNest(stmt) || (HoldsDotProduct(stmt) && !AnyStmt(stmt, is_sparse)) ||
           FindCarriedHazard(stmt, facts).has_value();
  }
  // A recurrence whose steps are each a reduction, such as one over the rows of one array.
  const auto* store = nest.stmt().As<Store>();
  const auto is_step = [&](const Expr& index) { return UsesVar(index, loop->var); };
  return store != nullptr && std::ranges::any_of(store->indices, is_step) &&
         HoldsDotProduct(stmt) && FindCarriedHazard(stmt, facts).has_value();
}

}  // namespace tensorc
