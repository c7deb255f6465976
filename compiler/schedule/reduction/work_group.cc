#include "compiler/schedule/reduction/work_group.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/schedule/edit/block_info.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/loops/loop_kinds.h"
#include "compiler/schedule/loops/loops.h"
#include "compiler/schedule/placement/compute_at.h"
#include "compiler/schedule/reduction/reduction.h"
#include "compiler/schedule/storage/cache.h"
#include "compiler/schedule/storage/storage.h"

namespace tensorc {
namespace {

constexpr absl::string_view kThreadAxes[] = {
    "blockIdx.x",  "blockIdx.y", "blockIdx.z", "threadIdx.x", "threadIdx.y",
    "threadIdx.z", "vthread",    "vthread.x",  "vthread.y",   "vthread.z"};

// More partial results than twice this are first combined by this many work-items.
constexpr int64_t kCombiningItems = 16;

bool IsBoundTo(const Stmt& stmt, absl::string_view prefix) {
  const auto* loop = stmt.As<For>();
  return loop && loop->kind == LoopKind::kThreadBound &&
         loop->thread.starts_with(std::string(prefix));
}

// A work-item has one place on an axis. So a second loop on that axis inside the first is work that
// all of them share, which must not depend on who does it, and be seen by all.
absl::Status CheckCooperative(const Func& func, const Site& outer, const Site& inner) {
  const std::string& axis = outer.loop().thread;
  bool is_shared = axis.starts_with("threadIdx") && !UsesVar(inner.stmt(), outer.loop().var);
  for (const Buffer& buffer : BuffersWritten(inner.stmt())) {
    const absl::StatusOr<Site> home = FindAllocation(func, buffer);
    is_shared &= home.ok() &&
                 (inner.Holds(*home) || (buffer->scope == Scope::kShared && outer.Holds(*home)));
  }
  if (is_shared) return absl::OkStatus();
  return Refuse("loops '", outer.loop().var->text, "' and '", inner.loop().var->text,
                "' would both be bound to ", axis, ", so their work-items would race; the inner ",
                "one may only fill shared memory, in the same way for all");
}

absl::Status CheckNesting(const Func& func, const Site& outer, const Site& inner) {
  const std::string& outer_axis = outer.loop().thread;
  const std::string& inner_axis = inner.loop().thread;
  if (outer_axis.starts_with("vthread") || inner_axis.starts_with("vthread"))
    return absl::OkStatus();
  return outer_axis == inner_axis ? CheckCooperative(func, outer, inner) : absl::OkStatus();
}

absl::StatusOr<Outcome> BindIndependent(const Func& func, const Var& var,
                                        const std::string& thread) {
  TC_ASSIGN_OR_RETURN(Outcome outcome, SetLoopKind(func, var, LoopKind::kThreadBound, thread));
  TC_ASSIGN_OR_RETURN(const Site site, FindLoop(outcome.func, var));
  for (size_t depth = 0; depth < site.depth(); ++depth) {
    if (!IsBoundTo(site.path[depth], thread)) continue;
    TC_RETURN_IF_ERROR(CheckNesting(outcome.func, site.Up(depth), site));
  }
  const auto is_rival = [&](const Stmt& stmt) {
    return stmt != site.stmt() && IsBoundTo(stmt, thread);
  };
  for (const Site& inner : FindAll(site, is_rival)) {
    TC_RETURN_IF_ERROR(CheckNesting(outcome.func, site, inner));
  }
  return outcome;
}

// Gives each iteration of the reduction loop a work-item, which reduces over the other loops in a
// register and leaves its result in shared memory.
absl::StatusOr<Func> ReduceInEachItem(const Func& source, const Var& var,
                                      const std::string& thread) {
  TC_ASSIGN_OR_RETURN(Outcome step, Rfactor(source, var, -1, false));
  const int64_t partial = step.blocks.front();
  TC_ASSIGN_OR_RETURN(const Site site, FindBlock(step.func, partial));
  const std::vector<Buffer> outputs = BlockWrites(site.stmt());
  for (const Buffer& output : outputs) {
    TC_ASSIGN_OR_RETURN(step, SetScope(step.func, partial, output->name, "shared"));
  }
  const VarSet reducing = LoopsReaching(site, AxisKind::kReduce);
  std::vector<Var> order = {var};
  for (const For* loop : site.Loops()) {
    if (loop->var == var) break;
    if (order.size() > 1 || reducing.contains(loop->var)) order.push_back(loop->var);
  }
  // Each of these only saves time: barriers in the first case, and traffic in the second.
  if (const absl::StatusOr<Outcome> moved = Reorder(step.func, order); moved.ok()) step = *moved;
  if (outputs.size() == 1 && !reducing.empty()) {
    absl::StatusOr<Outcome> cached = CacheWrite(step.func, partial, 0, "local", {});
    if (cached.ok()) cached = ReverseComputeAt(cached->func, cached->blocks[0], var, false, -1);
    if (cached.ok()) step = *cached;
  }
  TC_ASSIGN_OR_RETURN(step, BindIndependent(step.func, var, thread));
  return step.func;
}

absl::StatusOr<Outcome> ReduceAcrossItems(const Func& func, const Site& loop, int64_t block,
                                          const std::string& thread) {
  const std::optional<int64_t> items = AsInt(loop.loop().extent);
  if (!items)
    return Refuse("a reduction across work-items needs a constant extent; split it first");
  TC_ASSIGN_OR_RETURN(Func result, ReduceInEachItem(func, loop.loop().var, thread));
  if (*items <= 2 * kCombiningItems) return Outcome{std::move(result), {}, {}};

  TC_ASSIGN_OR_RETURN(const Site total, FindBlock(result, block));
  const VarSet reducing = LoopsReaching(total, AxisKind::kReduce);
  const std::vector<const For*> loops = total.Loops();
  const For* over_items = *std::find_if(loops.rbegin(), loops.rend(),
                                        [&](const For* l) { return reducing.contains(l->var); });
  const absl::StatusOr<Outcome> split =
      Split(result, over_items->var, {std::nullopt, kCombiningItems}, true);
  // An argmax whose ties go by order takes no second level.
  if (split.ok())
    result = ReduceInEachItem(split->func, split->loops.back(), thread).value_or(result);
  return Outcome{std::move(result), {}, {}};
}

}  // namespace

absl::StatusOr<Outcome> BindToThread(const Func& func, const Var& loop, const std::string& thread) {
  if (std::find(std::begin(kThreadAxes), std::end(kThreadAxes), thread) == std::end(kThreadAxes)) {
    return Refuse("there is no thread axis '", thread,
                  "'; use blockIdx, threadIdx or vthread with .x, .y or .z");
  }
  TC_ASSIGN_OR_RETURN(const Site site, FindLoop(func, loop));
  const absl::StatusOr<Site> reduction = BlockThatReducesOver(site);
  if (reduction.ok() && thread.starts_with("threadIdx")) {
    return ReduceAcrossItems(func, site, reduction->block().id, thread);
  }
  return BindIndependent(func, loop, thread);
}

}  // namespace tensorc
