#include "compiler/autoschedule/cpu/plan_reduction.h"

#include <algorithm>
#include <optional>
#include <string>
#include "absl/strings/str_join.h"
#include "compiler/autoschedule/cpu/map_rule.h"
#include "compiler/autoschedule/cpu/reduction_rule.h"
#include "compiler/base/error.h"

namespace tensorc {
namespace {

// So few rows do not repay the packing of a panel.
constexpr int64_t kFewRows = 4;

bool IsGivenByName(const Func& func, const Expr& extent) {
  const auto is_it = [&](const Param& param) { return param.var == extent; };
  return std::count(func.sizes.begin(), func.sizes.end(), extent) > 0 ||
         std::any_of(func.params.begin(), func.params.end(), is_it);
}

// The condition on the call's sizes under which the tile's rows are enough to repay its panel.
// Empty if that is always so, or cannot be said.
absl::StatusOr<std::string> WhenRowsAreMany(const Schedule& schedule, const Stage& stage,
                                            const RegisterTile& tile, const Stage& tiled) {
  const Operand* panel = nullptr;
  for (size_t i = 0; i < tiled.inputs.size(); ++i) {
    const Operand& input = tiled.inputs[i];
    if (tile.packs[i] && IsPanel(input, tile) && !input.is_constant()) panel = &stage.inputs[i];
  }
  if (panel == nullptr || stage.ReuseOf(*panel) <= kFewRows) return "";
  std::vector<std::string> sizes;
  int64_t few = kFewRows;
  for (int i = 0; i < stage.rank(); ++i) {
    const StageLoop& loop = stage.loops[i];
    if (loop.is_reduction || panel->Uses(i)) continue;
    TC_ASSIGN_OR_RETURN(const Site site, schedule.Find(loop.handle));
    if (loop.is_literal) {
      few /= loop.size;
    } else if (IsGivenByName(schedule.func(), site.loop().extent)) {
      sizes.push_back(site.loop().extent->text);
    } else {
      return "";
    }
  }
  if (sizes.empty() || few == 0) return "";
  const std::string limit = absl::StrCat(" > ", sizes.size() == 1 ? few : 1);
  return absl::StrJoin(sizes, limit + " or ") + limit;
}

int SubjectAt(const Position& at) {
  if (at.stage().is_reduction()) return at.node;
  const int leader = at.flow.LeaderOf(at.node);
  return leader >= 0 && !at.taken[leader] ? leader : at.ReductionBefore(at.node);
}

// The elementwise stages that only `node` reads, and that follow no reduction themselves.
std::vector<int> ProducersOf(const Position& at, int node) {
  std::vector<int> producers;
  for (const Operand& input : at.flow.stage(node)->inputs) {
    const int producer = at.flow.ProducerOf(input.buffer);
    if (producer >= 0 && input.occurrence == 0 && !at.flow.stage(producer)->is_reduction() &&
        at.flow.ConsumersOf(producer).size() == 1 && at.ReductionBefore(producer) < 0) {
      producers.push_back(producer);
    }
  }
  return producers;
}

}  // namespace

absl::StatusOr<Plan> PlanReduction(const Position& at, RuleContext& context) {
  const Dataflow& flow = at.flow;
  const int node = SubjectAt(at);
  if (node < 0) return Refuse("it reduces nothing, and follows no reduction");
  const Stage& stage = *flow.stage(node);
  if (stage.output_count != 1) return Refuse("it reduces several values");
  Schedule scratch = at.schedule;
  TC_ASSIGN_OR_RETURN(const Stage tiled, StraightenLoops(scratch, stage));
  ReductionSetting setting;
  setting.tiles = RateRegisterTiles(tiled, {}, context);
  if (setting.tiles.empty()) return Refuse("no loop has more than one iteration");

  Plan plan{{node}, setting.tiles[0].cycles};
  const auto add = [&](int neighbour, const Stage& producer) {
    plan.nodes.push_back(neighbour);
    plan.cycles += CyclesBesideProducer(*flow.stage(neighbour), producer, context);
    return flow.stage(neighbour)->block;
  };
  int last = node;  // Of the stages that come directly after it and go with it.
  for (int later = node + 1; later <= at.node; ++later) {
    if (flow.stmt(later).As<Allocate>() != nullptr && last == later - 1) last = later;
    if (at.taken[later]) continue;
    if (later == flow.EpilogueOf(node)) {
      setting.epilogue = add(later, stage);
    } else if (flow.LeaderOf(later) == node) {
      setting.followers.push_back(add(later, stage));
    } else {
      continue;
    }
    if (last == later - 1) last = later;
  }
  std::optional<BlockHandle> end;
  if (plan.nodes.size() > 1) end = flow.stage(plan.nodes.back())->block;
  std::string when_many;
  if (last >= plan.nodes.back() && tiled.inputs.size() == stage.inputs.size()) {
    TC_ASSIGN_OR_RETURN(when_many, WhenRowsAreMany(at.schedule, stage, setting.tiles[0], tiled));
  }
  for (const int producer : when_many.empty() ? ProducersOf(at, node) : std::vector<int>()) {
    setting.producers.push_back(add(producer, *flow.stage(producer)));
  }

  plan.apply = [=, nodes = plan.nodes, &flow, &stage,
                &context](Schedule& schedule) -> absl::StatusOr<Applied> {
    Applied applied{{node}};
    if (!when_many.empty()) {
      context.Attempt(schedule, "a version for few rows", [&](Schedule& trial) -> absl::Status {
        TC_ASSIGN_OR_RETURN(applied.copies,
                            trial.Specialize(stage.loops[0].handle, when_many, end));
        return absl::OkStatus();
      });
    }
    TC_ASSIGN_OR_RETURN(const Stage straight, StraightenLoops(schedule, stage));
    TC_ASSIGN_OR_RETURN(const auto fused, ApplyRegisterTile(schedule, straight, setting, context));
    for (const int member : nodes) {
      if (std::count(fused.begin(), fused.end(), flow.stage(member)->block) > 0)
        applied.nodes.push_back(member);
    }
    return applied;
  };
  return plan;
}

}  // namespace tensorc
