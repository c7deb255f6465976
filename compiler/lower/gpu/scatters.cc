#include "compiler/lower/gpu/scatters.h"

#include <algorithm>
#include <array>
#include <limits>

#include "compiler/analysis/access.h"
#include "compiler/analysis/carried.h"
#include "compiler/analysis/reduction.h"
#include "compiler/ir/local.h"
#include "compiler/ir/merge_sort.h"
#include "compiler/ir/runtime_calls.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Each gets a sort of its own.
constexpr size_t kMostTargets = 4;
// One work-item is through these before a sort has been launched.
constexpr int64_t kFewIterations = 256;

bool IsBoxed(const For& loop, const VarSet& outer) {
  return loop.extent->is_index && loop.min->is_index && !UsesAnyVar(loop.extent, outer);
}

// The perfect nest as one loop from 0.
For Fused(const For& outermost) {
  std::vector<const For*> nest;
  VarSet vars;
  for (const For* loop = &outermost;
       loop != nullptr && IsBoxed(*loop, vars) && !UsesAnyVar(loop->min, vars);
       loop = loop->body.As<For>()) {
    nest.push_back(loop);
    vars.insert(loop->var);
  }
  const Var all = IndexVar("update");
  Expr count = Index(1);
  VarMap values;
  for (size_t i = nest.size(); i-- > 0;) {
    const Expr turn = FloorDiv(all, count);
    values[nest[i]->var] = nest[i]->min + (i > 0 ? FloorMod(turn, nest[i]->extent) : turn);
    count = count * Max(nest[i]->extent, Index(0));
  }
  return {all, Index(0), Simplify(count), CloneStmt(nest.back()->body, values),
          LoopKind::kParallel};
}

struct Target {
  Buffer buffer;
  std::optional<Reduction> reduction;  // Of one of the updates; none if they assign.

  bool is_atomic() const {
    return reduction && buffer->type.is_integer() && buffer->type.bits == 32 &&
           reduction->reducer != Reducer::kProduct;
  }
};

std::optional<Target> MatchTarget(const For& loop, const Buffer& buffer) {
  VarSet varying = {loop.var};
  ForEachStmt(loop.body, [&](const Stmt& stmt) {
    if (const auto* inner = stmt.As<For>()) varying.insert(inner->var);
  });
  const std::vector<Access> accesses = AccessesOf(loop.body, buffer);
  Target target = {buffer};
  if (!std::ranges::all_of(accesses, &Access::is_write)) {
    for (const Access& access : accesses) {
      const absl::StatusOr<Reduction> update = MatchReduction(access.stmt);
      if (!update.ok() || update->targets[0].buffer != buffer || update->is_fused ||
          (target.reduction && target.reduction->reducer != update->reducer)) {
        return {};
      }
      target.reduction = *update;
    }
  }
  const auto is_counted = [&](const Access& access) {
    return !access.in_while &&
           std::ranges::all_of(access.domain.loops, [&](const LoopRange& range) {
             return range.extent->is_index && range.min->is_index &&
                    !UsesAnyVar(range.extent, varying);
           });
  };
  if (!target.is_atomic() && !std::ranges::all_of(accesses, is_counted)) return {};
  return target;
}

Stmt WithAtomicUpdates(const Stmt& body, const Target& target) {
  return RewriteStmts(body, [&](const Stmt& stmt) {
    const auto* store = stmt.As<Store>();
    if (store == nullptr || store->buffer != target.buffer) return stmt;
    const Reduction update = *MatchReduction(stmt);
    return MakeStore(store->buffer, store->indices,
                     MakeRuntimeCall(RuntimeCall::kAtomicUpdate, store->buffer->type,
                                     {Index(static_cast<int64_t>(update.reducer)), update.inputs[0],
                                      MakeLoad(store->buffer, store->indices)}));
  });
}

// The updates of one buffer, as keys that number its elements and the values for those.
class UpdateList {
 public:
  UpdateList(Target target, const For& loop) : target_(std::move(target)) {
    count_ = Simplify(loop.extent * CountIn(loop.body));
    for (size_t i = 0; i < 2; ++i) {
      keys_[i] = Buffer({"keys", kIndex, {count_}});
      values_[i] = Buffer({"values", target_.buffer->type, {count_}});
    }
  }

  Stmt Start() const {
    const Var place = IndexVar("place");
    return MakeSeq({MakeStmt(Allocate{keys_[0]}), MakeStmt(Allocate{keys_[1]}),
                    MakeStmt(Allocate{values_[0]}), MakeStmt(Allocate{values_[1]}),
                    ForEach(place, MakeStore(keys_[0], {place}, Index(kNone)))});
  }

  // The loop's body, which lists its updates and does not make them.
  Stmt Listing(const For& loop) const { return Listing(loop.body, loop.var * CountIn(loop.body)); }

  Stmt Apply() const {
    const MergeSort sort = {
        count_, count_,
        [&](int list, const Expr& a, const Expr& b) {
          return Lt(MakeLoad(keys_[list], {a}), MakeLoad(keys_[list], {b}));
        },
        [&](int list, const Expr& from, const Expr& to) {
          return MakeSeq({MakeStore(keys_[1 - list], {to}, MakeLoad(keys_[list], {from})),
                          MakeStore(values_[1 - list], {to}, MakeLoad(values_[list], {from}))});
        },
        [&](const Var& place, const Stmt& body) { return ForEach(place, body); }};
    const Var place = IndexVar("place");
    const Var key = MakeVar("key", kIndex, VarRole::kValue);
    const auto has_key = [&](const Expr& at) {
      return And(And(Le(Index(0), at), Lt(at, count_)), Eq(MakeLoad(keys_[0], {at}), key));
    };
    const Buffer& buffer = target_.buffer;
    std::vector<Expr> element(buffer->shape.size());
    Expr rest = key;
    for (size_t i = element.size(); i-- > 0; rest = FloorDiv(rest, buffer->shape[i]))
      element[i] = i > 0 ? FloorMod(rest, buffer->shape[i]) : rest;
    Stmt update =
        MakeIf(Not(has_key(place + 1)), MakeStore(buffer, element, MakeLoad(values_[0], {place})));
    if (const std::optional<Reduction>& reduction = target_.reduction) {
      const Local next("next");
      const Local total("total", buffer->type);
      const Expr sum = Substitute(
          reduction->combined[0],
          {{reduction->left[0], *total}, {reduction->right[0], MakeLoad(values_[0], {*next})}});
      update = MakeIf(
          Not(has_key(place - 1)),
          MakeSeq({next.Declare(place), total.Declare(MakeLoad(buffer, element)),
                   MakeStmt(While{has_key(*next), MakeSeq({total.Set(sum), next.Set(*next + 1)})}),
                   MakeStore(buffer, element, *total)}));
    }
    return MakeSeq(
        {sort.Code(), ForEach(place, MakeSeq({MakeStmt(Bind{key, MakeLoad(keys_[0], {place})}),
                                              MakeIf(Ne(key, Index(kNone)), update)}))});
  }

 private:
  // The key of an update that a branch skipped.
  static constexpr int64_t kNone = std::numeric_limits<int64_t>::max();

  Stmt ForEach(const Var& place, const Stmt& body) const {
    return MakeFor(place, count_, body, LoopKind::kParallel);
  }

  Expr CountIn(const Stmt& stmt) const {
    if (const auto* store = stmt.As<Store>()) return Index(store->buffer == target_.buffer ? 1 : 0);
    Expr count = Index(0);
    ForEachChild(stmt, [&](const Stmt& child) { count = count + CountIn(child); });
    const auto* loop = stmt.As<For>();
    return loop != nullptr && !IsInt(count, 0) ? count * Max(loop->extent, Index(0)) : count;
  }

  Stmt Listing(const Stmt& stmt, Expr place) const {
    const auto* store = stmt.As<Store>();
    if (store != nullptr && store->buffer == target_.buffer) {
      Expr key = Index(0);
      for (size_t i = 0; i < store->indices.size(); ++i)
        key = key * store->buffer->shape[i] + store->indices[i];
      return MakeSeq(
          {MakeStore(keys_[0], {place}, key),
           MakeStore(values_[0], {place},
                     target_.reduction ? MatchReduction(stmt)->inputs[0] : store->value)});
    }
    if (IsInt(CountIn(stmt), 0)) return stmt;
    if (const auto* loop = stmt.As<For>())
      place = place + (loop->var - loop->min) * CountIn(loop->body);
    return MapChildren(stmt, [&](const Stmt& child) {
      return Listing(child, std::exchange(place, place + CountIn(child)));
    });
  }

  Target target_;
  Expr count_;
  std::array<Buffer, 2> keys_;
  std::array<Buffer, 2> values_;
};

}  // namespace

Stmt ShareOutScatter(const Stmt& nest, const Facts& facts) {
  if (!IsBoxed(*nest.As<For>(), {})) return {};
  For loop = Fused(*nest.As<For>());
  const absl::StatusOr<std::vector<Buffer>> carried = CarriedBuffers(MakeStmt(loop), facts);
  if (!carried.ok() || carried->size() > kMostTargets) return {};
  std::vector<Stmt> before;
  std::vector<Stmt> after;
  for (const Buffer& buffer : *carried) {
    const std::optional<Target> target = MatchTarget(loop, buffer);
    if (!target) return {};
    if (target->is_atomic()) {
      loop.body = WithAtomicUpdates(loop.body, *target);
      continue;
    }
    const UpdateList list(*target, loop);
    loop.body = list.Listing(loop);
    before.push_back(list.Start());
    after.push_back(list.Apply());
  }
  if (before.empty()) return MakeStmt(std::move(loop));
  const Expr is_short = facts.Simplify(Le(loop.extent, Index(kFewIterations)));
  return MakeIf(is_short, nest,
                MakeSeq({MakeSeq(before), MakeStmt(std::move(loop)), MakeSeq(after)}));
}

}  // namespace tensorc
