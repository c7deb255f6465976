#include "compiler/autoschedule/gpu/plain_loops.h"

#include <algorithm>

#include "compiler/analysis/access.h"
#include "compiler/analysis/carried.h"
#include "compiler/autoschedule/gpu/direct_rule.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/traverse.h"

namespace tensorc::gpu {
namespace {

// One work-item does about this many iterations in the time of a launch.
constexpr double kWorthALaunch = 128;
// Of a scan, for a work-group to gain on one work-item.
constexpr int64_t kLongScan = 512;

// A long innermost loop that combines an element with something else. Lowering decides.
const For* LikelyScanIn(const Stmt& stmt) {
  std::vector<const For*> loops;
  ForEachStmt(stmt, [&](const Stmt& part) {
    if (part.As<For>() != nullptr && !IsInt(part.As<For>()->extent, 1))
      loops.push_back(part.As<For>());
  });
  const auto accumulates = [](const Stmt& part) {
    const auto* store = part.As<Store>();
    const auto is_total = [&](const Expr& term) {
      const auto is_fixed = [](const Expr& index) { return AsInt(index).has_value(); };
      return term->buffer == store->buffer && (!Equal(term->operands, store->indices) ||
                                               std::ranges::all_of(store->indices, is_fixed));
    };
    return store != nullptr && IsBinary(store->value.kind()) &&
           std::ranges::all_of(store->indices, [](const Expr& i) { return i->is_index; }) &&
           std::ranges::any_of(store->value->operands, is_total);
  };
  return loops.size() == 1 && NominalExtent(loops[0]->extent) >= kLongScan &&
                 AnyStmt(loops[0]->body, accumulates)
             ? loops[0]
             : nullptr;
}

// Whether data picks elements that it writes, and it reads what it writes only to update that.
bool OnlyScatters(const Stmt& stmt) {
  const std::vector<Buffer> written = BuffersWritten(stmt);
  bool scatters = false;
  for (const Access& access : AccessesOf(stmt)) {
    if (access.allocated_under >= 0 || std::ranges::count(written, access.buffer) == 0) continue;
    const auto* store = access.stmt.As<Store>();
    if (store == nullptr || store->buffer != access.buffer) return false;
    scatters |= !std::ranges::all_of(access.indices, [](const Expr& i) { return i->is_index; });
  }
  return scatters;
}

absl::Status Mark(Schedule& schedule, const For& loop) {
  return schedule.Annotate(schedule.HandleOf(loop), kTryWorkItems, 1);
}

// Where the outer loops are not independent, as with steps in time, the host runs them and launches
// each inner nest that has at least `least_items` iterations. Gives whether that leaves no loop to
// one work-item.
bool LaunchIndependentLoops(Schedule& schedule, const Stmt& stmt, double least_items,
                            Context& context) {
  LoopList nest;
  Stmt within = stmt;
  for (const For* loop = stmt.As<For>(); loop != nullptr; loop = within.As<For>()) {
    if (loop->kind != LoopKind::kSerial) break;
    const absl::Status independence = Schedule(schedule).Parallel(schedule.HandleOf(*loop));
    context.Record("work-items", independence);
    if (!independence.ok()) break;
    nest.push_back(Describe(schedule, *loop));
    within = Stmt(loop->body);
  }
  const auto* outermost = stmt.As<For>();
  const bool has_few = outermost != nullptr && outermost->kind == LoopKind::kSerial &&
                       PlannedCountOf(nest) < context.compute_units() * kWarp;
  if (const For* scan = has_few ? LikelyScanIn(within) : nullptr) {
    // Very few rows take turns at the whole device.
    const bool has_groups = CountOf(nest) >= kLanes;
    if (context.Attempt(schedule, "a scan", [&](Schedule& trial) -> absl::Status {
          TC_RETURN_IF_ERROR(Mark(trial, *scan));
          if (!has_groups) return absl::OkStatus();
          TC_ASSIGN_OR_RETURN(const StageLoop rows, FuseAll(trial, nest));
          return trial.Bind(rows.handle, "blockIdx.x");
        })) {
      return true;
    }
  }
  if (has_few && within.As<For>() != nullptr && CountOf(nest) < kWorthALaunch &&
      OnlyScatters(stmt) && context.Attempt(schedule, "a scatter", [&](Schedule& trial) {
        return Mark(trial, *outermost);
      })) {
    return true;
  }
  // Loops whose bounds depend on one another do not fuse.
  for (; !nest.empty() && CountOf(nest) >= least_items; nest.pop_back()) {
    const bool is_launched =
        context.Attempt(schedule, "work-items", [&](Schedule& trial) -> absl::Status {
          TC_ASSIGN_OR_RETURN(const StageLoop all, FuseAll(trial, nest));
          return MakeGrid(trial, all, GroupSizeFor(all, context), 1).status();
        });
    if (is_launched) return true;
  }
  const bool repeats = outermost != nullptr || stmt.As<While>() != nullptr;
  if (outermost != nullptr && outermost->kind == LoopKind::kParallel) return true;
  bool is_shared_out = stmt.As<Store>() == nullptr || least_items == 0;
  ForEachChild(stmt, [&](const Stmt& child) {
    is_shared_out &=
        LaunchIndependentLoops(schedule, child, repeats ? kWorthALaunch : least_items, context);
  });
  return is_shared_out;
}

}  // namespace

absl::StatusOr<Plan> PlanPlainLoops(const Position& at, Context& context, bool takes_all) {
  const Stmt& stmt = at.flow.stmt(at.node);
  const bool is_scheduled = AnyStmt(stmt, [](const Stmt& part) {
    return part.As<For>() != nullptr && part.As<For>()->kind == LoopKind::kThreadBound;
  });
  const double least_items = at.flow.repeats(at.node) > 1 ? kWorthALaunch : 0;
  const auto apply = [=, &context, node = at.node](Schedule& schedule) -> absl::StatusOr<Applied> {
    if ((is_scheduled || !LaunchIndependentLoops(schedule, stmt, least_items, context)) &&
        !takes_all)
      return Refuse("some of its loops are left as they are");
    return Applied{{node}};
  };
  return Plan{{at.node}, CyclesAsWritten(stmt), apply};
}

}  // namespace tensorc::gpu
