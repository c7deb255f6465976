#include "compiler/autoschedule/loops.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Of a loop of unknown length, whose last part may step through all of its guarded iterations.
constexpr double kLargestPart = 1 << 16;

// At most `most`. Among many parts, a few more cost less than the guard of an uneven last one.
int64_t EvenFactor(int64_t size, int64_t most) {
  constexpr int64_t kManyParts = 16;
  constexpr int64_t kMostTries = 1024;
  const int64_t parts = CeilDiv(size, most);
  const int64_t least = std::max(most * 2 / 3, most - kMostTries);
  for (int64_t factor = most; parts >= kManyParts && factor > least; --factor) {
    if (size % factor == 0) return factor;
  }
  return CeilDiv(size, parts);
}

}  // namespace

double CountOf(const LoopList& loops) {
  double count = 1;
  for (const StageLoop& loop : loops) count *= static_cast<double>(loop.size);
  return count;
}

double LeastCountOf(const LoopList& loops) {
  double count = 1;
  for (const StageLoop& loop : loops) count *= static_cast<double>(loop.least_size);
  return count;
}

bool IsLiteral(const LoopList& loops) {
  return std::all_of(loops.begin(), loops.end(),
                     [](const StageLoop& loop) { return loop.is_literal; });
}

LoopList operator+(LoopList a, const LoopList& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Schedule::Loops HandlesOf(const LoopList& loops) {
  Schedule::Loops handles;
  for (const StageLoop& loop : loops) handles.push_back(loop.handle);
  return handles;
}

absl::StatusOr<Halves> SplitBy(Schedule& schedule, const StageLoop& loop, int64_t factor) {
  if (loop.is_literal && loop.size == factor) return Halves{{}, {loop}};
  TC_ASSIGN_OR_RETURN(const auto parts, schedule.Split(loop.handle, {std::nullopt, factor}));
  return Halves{{{parts[0], CeilDiv(loop.size, factor), loop.is_literal, loop.is_reduction,
                  CeilDiv(loop.least_size, factor)}},
                {{parts[1], factor, true, loop.is_reduction}}};
}

absl::StatusOr<Halves> DivideNest(Schedule& schedule, const LoopList& nest, double count) {
  Halves halves{nest, {}};
  while (!halves.outer.empty()) {
    const StageLoop loop = halves.outer.back();
    const bool fits = static_cast<double>(loop.size) <= count;
    if (!fits && count < 2) break;
    halves.outer.pop_back();
    // The outermost symbolic loop is always split, since the call may make it long.
    if (fits && (loop.is_literal || CountOf(halves.outer) > 1)) {
      halves.inner.insert(halves.inner.begin(), loop);
      count /= static_cast<double>(loop.size);
      continue;
    }
    auto factor = static_cast<int64_t>(std::min(count, loop.is_literal ? 1e12 : kLargestPart));
    if (loop.is_literal) factor = EvenFactor(loop.size, factor);
    TC_ASSIGN_OR_RETURN(const Halves parts, SplitBy(schedule, loop, factor));
    return Halves{halves.outer + parts.outer, parts.inner + halves.inner};
  }
  return halves;
}

absl::Status PutInOrder(Schedule& schedule, const LoopList& loops) {
  if (loops.size() < 2) return absl::OkStatus();
  TC_ASSIGN_OR_RETURN(const Site innermost, schedule.Find(loops.back().handle));
  size_t matched = 0;
  for (const Stmt& stmt : innermost.path) {
    const auto* loop = stmt.As<For>();
    if (loop != nullptr && loop->var == loops[matched].handle.var) ++matched;
  }
  return matched == loops.size() ? absl::OkStatus() : schedule.Reorder(HandlesOf(loops));
}

absl::Status RunInParallel(Schedule& schedule, const LoopList& loops) {
  for (const StageLoop& loop : loops) {
    if (loop.size > 1 || !loop.is_literal) TC_RETURN_IF_ERROR(schedule.Parallel(loop.handle));
  }
  return absl::OkStatus();
}

bool HasSchedule(const Stmt& stmt) {
  return AnyStmt(stmt, [](const Stmt& part) {
    return part.As<For>() != nullptr && part.As<For>()->kind != LoopKind::kSerial;
  });
}

}  // namespace tensorc
