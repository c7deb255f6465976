#include "compiler/autoschedule/versions.h"

#include <algorithm>
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "compiler/base/error.h"

namespace tensorc {

std::optional<std::string> LongerThan(const Schedule& schedule, const StageLoop& loop,
                                      int64_t size) {
  const absl::StatusOr<Site> site = schedule.Find(loop.handle);
  if (!site.ok()) return std::nullopt;
  const Expr& extent = site->loop().extent;
  const auto is_letter = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
  if (extent.kind() != ExprKind::kVar || extent->role != VarRole::kSize ||
      !std::all_of(extent->text.begin(), extent->text.end(), is_letter))
    return std::nullopt;
  return absl::StrCat(extent->text, " > ", size);
}

Schedule::Blocks MakeVersions(Schedule& schedule, const Dataflow& flow, const Plan& plan,
                              Attempts& attempts) {
  Schedule::Blocks copies;
  if (plan.conditions.empty()) return copies;
  const auto [first, last] = std::ranges::minmax(plan.nodes);
  for (int node = first; node < last; ++node) {
    if (flow.stmt(node).As<Allocate>() == nullptr &&
        std::count(plan.nodes.begin(), plan.nodes.end(), node) == 0) {
      return copies;
    }
  }
  const Stage& head = *flow.stage(first);
  const Value start = head.loops.empty() ? Value(head.block) : Value(head.loops[0].handle);
  const auto end = first == last ? std::nullopt : std::optional(flow.stage(last)->block);
  for (const std::string& condition : plan.conditions) {
    attempts.Attempt(schedule, "a version for small sizes", [&](Schedule& trial) -> absl::Status {
      TC_ASSIGN_OR_RETURN(const Schedule::Blocks more, trial.Specialize(start, condition, end));
      copies.insert(copies.end(), more.begin(), more.end());
      return absl::OkStatus();
    });
  }
  return copies;
}

}  // namespace tensorc
