#include "compiler/lower/gpu/map_threads.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"
#include "compiler/lower/gpu/bindings.h"
#include "compiler/lower/gpu/shape_grid.h"
#include "compiler/lower/gpu/variation.h"

namespace tensorc {
namespace {

// The loop that the work-items along one axis are sharing out.
struct Owner {
  const For* loop = nullptr;
  // Set where they may still work together on what is the same for all the loop's iterations.
  const Variation* variation = nullptr;
};

struct Place {
  std::array<Owner, kGridAxes> owners;
  Expr condition = True();
};

class ThreadMapper {
 public:
  explicit ThreadMapper(DeviceKernel kernel) : mapped_{std::move(kernel)} {
    ForEachStmt(mapped_.kernel.body, [&](const Stmt& stmt) {
      if (ItemAxisOf(stmt)) divergent_.insert(stmt.As<For>()->var);
      if (const auto* bind = stmt.As<Bind>()) divergent_.insert(bind->var);
    });
  }

  MappedKernel Run() && {
    const Stmt body = Map(mapped_.kernel.body, {});
    mapped_.kernel.body = Substitute(body, ids_);
    return std::move(mapped_);
  }

 private:
  bool IsUniform(const Expr& expr) const {
    return !expr->reads_memory && !expr->has_effect && !UsesAnyVar(expr, divergent_);
  }

  // Work-items may go round such a loop different numbers of times, so it can hold no barrier.
  bool IsOpaque(const Stmt& stmt) const {
    const auto* loop = stmt.As<For>();
    if (loop == nullptr) return stmt.As<While>() != nullptr;
    return !IsUniform(loop->extent);
  }

  // Frees the axes along which `stmt` is the same for every iteration.
  static Place Released(Place place, const Stmt& stmt) {
    for (Owner& owner : place.owners) {
      if (owner.variation == nullptr || owner.variation->Varies(stmt)) continue;
      place.condition = And(place.condition, Lt(Index(0), owner.loop->extent));
      owner = {};
    }
    return place;
  }

  // Under a head that varies, nothing is the same for every iteration.
  static Place Under(Place place, const Stmt& stmt) {
    for (Owner& owner : place.owners) {
      if (owner.variation != nullptr && owner.variation->HeadVaries(stmt))
        owner.variation = nullptr;
    }
    return place;
  }

  // Along an axis with no owner, all work-items evaluate an expression, but only one does work.
  Expr Predicate(const Place& place, bool is_work) const {
    Expr predicate = place.condition;
    for (int axis = 0; axis < kGridAxes; ++axis) {
      const Var& id = mapped_.kernel.axes[axis].local_id;
      if (const For* loop = place.owners[axis].loop) {
        predicate = And(Lt(id, loop->extent), predicate);
      } else if (is_work && mapped_.kernel.axes[axis].group_size > 1) {
        predicate = And(Eq(id, Index(0)), predicate);
      }
    }
    return predicate;
  }

  static bool NeedsOthers(const Stmt& stmt, const Place& place) {
    if (HasBoundLoop(stmt)) return true;
    const std::vector<Buffer> written = BuffersWritten(stmt);
    return std::any_of(place.owners.begin(), place.owners.end(), [&](const Owner& owner) {
      return owner.variation != nullptr &&
             std::any_of(written.begin(), written.end(),
                         [&](const Buffer& buffer) { return !owner.variation->Varies(buffer); });
    });
  }

  Stmt Work(const Stmt& stmt, const Place& place) const {
    return MakeStmt(Block{.predicate = Predicate(place, true), .body = Unbound(stmt)});
  }

  Stmt Define(const Bind& bind, const Place& place) const {
    if (!bind.value->reads_memory && !bind.value->has_effect) return MakeStmt(bind);
    return MakeStmt(
        Bind{bind.var, Select(Predicate(place, false), bind.value, Constant(bind.var.type(), 0))});
  }

  Stmt Map(const Stmt& stmt, const Place& outer) {
    if (!stmt || IsEmpty(stmt)) return stmt;
    if (const auto* allocate = stmt.As<Allocate>()) {
      KernelTemporary& temporary = mapped_.temporaries.emplace_back(allocate->buffer);
      for (int axis = 0; axis < kGridAxes; ++axis) {
        const auto& [loop, variation] = outer.owners[axis];
        temporary.is_apart[axis] =
            loop != nullptr && (variation == nullptr || variation->Varies(allocate->buffer));
      }
      return stmt;
    }
    const Place place = Released(outer, stmt);
    if (const auto* bind = stmt.As<Bind>()) return Define(*bind, place);
    if (!NeedsOthers(stmt, place)) return Work(stmt, place);
    if (const std::optional<int> axis = ItemAxisOf(stmt)) {
      if (place.owners[*axis].loop != nullptr) return Map(AsSerial(stmt), place);
      return MapShared(*stmt.As<For>(), *axis, Inside(place, stmt));
    }
    if (const auto* branch = stmt.As<If>()) return MapBranch(*branch, stmt, place);
    if (IsOpaque(stmt)) return Work(stmt, place);
    const Place inside = Under(place, stmt);
    return MapChildren(stmt, [&](const Stmt& child) { return Map(child, inside); });
  }

  Place Inside(Place place, const Stmt& loop) const {
    if (!IsOpaque(loop)) return Under(place, loop);
    for (Owner& owner : place.owners) owner.variation = nullptr;
    return place;
  }

  Stmt MapShared(const For& loop, int axis, Place place) {
    ids_[loop.var] = mapped_.kernel.axes[axis].local_id;
    const bool cooperates = AnyStmt(loop.body, [&](const Stmt& stmt) {
      const auto* allocate = stmt.As<Allocate>();
      return ItemAxisOf(stmt) == axis || (allocate && allocate->buffer->scope == Scope::kShared);
    });
    std::optional<Variation> variation;
    if (cooperates) variation.emplace(loop, [&](const Stmt& stmt) { return IsOpaque(stmt); });
    place.owners[axis] = {&loop, variation ? &*variation : nullptr};
    return Map(loop.body, place);
  }

  Stmt MapBranch(const If& branch, const Stmt& stmt, const Place& place) {
    Place inside = Under(place, stmt);
    if (IsUniform(branch.condition)) {
      return MapChildren(stmt, [&](const Stmt& child) { return Map(child, inside); });
    }
    // Every work-item goes through both sides, to meet the others at the barriers.
    std::vector<Stmt> stmts;
    Expr taken = branch.condition;
    if (taken->reads_memory || taken->has_effect) {
      taken = MakeVar("taken", kBool, VarRole::kValue);
      const Stmt test = MakeStmt(Bind{taken, branch.condition});
      stmts.push_back(Map(test, place));
    }
    inside.condition = And(place.condition, taken);
    stmts.push_back(Map(branch.then_body, inside));
    inside.condition = And(place.condition, Not(taken));
    stmts.push_back(Map(branch.else_body, inside));
    return MakeSeq(stmts);
  }

  MappedKernel mapped_;
  VarSet divergent_;  // What may differ between the work-items of a group.
  VarMap ids_;
};

}  // namespace

MappedKernel MapThreads(const Stmt& nest, const GpuLimits& limits) {
  // With a variable of its own for each loop, one substitution can put in all the ids.
  return ThreadMapper(ShapeGrid(CloneStmt(nest), limits)).Run();
}

}  // namespace tensorc
