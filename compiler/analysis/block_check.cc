#include "compiler/analysis/block_check.h"

#include <vector>

#include "compiler/analysis/coarse.h"
#include "compiler/analysis/dependence.h"
#include "compiler/base/error.h"
#include "compiler/ir/ops.h"

namespace tensorc {
namespace {

template <typename... Parts>
absl::Status Unproven(const Block& block, const Parts&... parts) {
  return Error(kScheduleError, "block '", block.name, "' ", parts...);
}

// The iterations that run the block, as accesses to the points of its axes.
Access PointsOf(const Block& block, const Domain& around) {
  Access points{.is_write = true, .domain = around};
  for (const Expr& term : Conjuncts(block.predicate)) {
    if (term->reads_memory) {
      points.is_certain = false;
    } else {
      points.domain.guards.push_back(term);
    }
  }
  for (const Axis& axis : block.axes) points.indices.push_back(axis.value);
  return points;
}

}  // namespace

absl::Status CheckAxes(const Block& block, const Facts& facts) {
  VarSet reduced;
  for (const Axis& axis : block.axes) {
    if (axis.kind == AxisKind::kOpaque) {
      return Unproven(block, "has the opaque axis '", axis.var->text, "'");
    }
    if (axis.kind == AxisKind::kReduce) reduced.insert(axis.var);
  }
  if (CallsOrReturns(block.body) || (block.init && CallsOrReturns(block.init))) {
    return Unproven(block, "holds a host call or a return");
  }
  if (block.init && AnyExpr(block.init, [&](const Expr& e) { return reduced.contains(e); })) {
    return Unproven(block, "uses a reduction axis in its init");
  }
  const auto other_point = [&](const std::vector<Var>& a, const std::vector<Var>& b) {
    Expr differs = False();
    for (size_t i = 0; i < block.axes.size(); ++i) {
      if (block.axes[i].kind == AxisKind::kSpatial) differs = Or(differs, Ne(a[i], b[i]));
    }
    return differs;
  };
  const auto check = [&](const std::vector<Access>& accesses) {
    for (const Access& write : accesses) {
      if (!write.is_write || write.allocated_under >= 0) continue;
      for (const Expr& index : write.indices) {
        if (UsesAnyVar(index, reduced)) {
          return Unproven(block, "writes '", write.buffer->name, "' along a reduction axis");
        }
      }
      for (const Access& other : accesses) {
        if (other.buffer != write.buffer || (other.is_write && &other < &write)) continue;
        if (MayOverlap(write, other, other_point, facts)) {
          return Unproven(block, "may use one element of '", write.buffer->name,
                          "' at two points of its spatial axes");
        }
      }
    }
    return absl::OkStatus();
  };
  const std::vector<Access> accesses = AccessesOnAxes(block);
  const std::vector<Access> coarse = Coarsened(accesses);
  return coarse.size() < accesses.size() && check(coarse).ok() ? absl::OkStatus() : check(accesses);
}

absl::Status CheckBindingsInRange(const Block& block, const Domain& around, const Facts& facts) {
  Facts inside = facts;
  Enter(PointsOf(block, around).domain, inside);
  for (const Axis& axis : block.axes) {
    const Expr in_range = And(Le(axis.min, axis.value), Lt(axis.value, axis.min + axis.extent));
    if (!ProveExactly(in_range, inside)) {
      return Unproven(block, "may bind axis '", axis.var->text, "' outside its range");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckBindingsOneToOne(const Block& block, const Domain& around, const Facts& facts) {
  const Access points = PointsOf(block, around);
  if (IsOneToOne({points.domain, points.indices}, facts)) return absl::OkStatus();
  return Unproven(block, "may run a point of its axes more than once");
}

absl::Status CheckInitRunsFirst(const Block& block, const Domain& around, const Facts& facts) {
  Access update = PointsOf(block, around);
  Access init = update;
  for (size_t i = 0; i < block.axes.size(); ++i) {
    const Axis& axis = block.axes[i];
    if (axis.kind != AxisKind::kReduce) continue;
    init.domain.guards.push_back(Eq(axis.value, axis.min));
    init.indices[i] = update.indices[i] = {};
  }
  const auto update_is_earlier = [](const auto& a, const auto& b) {
    return IsEarlier(b, a, a.size());
  };
  if (!MayOverlap(init, update, update_is_earlier, facts)) return absl::OkStatus();
  return Unproven(block, "may run its init after an update of the same point");
}

}  // namespace tensorc
