#include "compiler/autoschedule/cpu/plan_reduction.h"

#include <algorithm>
#include <optional>
#include <string>
#include "absl/strings/str_join.h"
#include "compiler/autoschedule/cpu/map_rule.h"
#include "compiler/autoschedule/cpu/reduction_rule.h"
#include "compiler/autoschedule/loops.h"
#include "compiler/autoschedule/versions.h"
#include "compiler/base/error.h"

namespace tensorc {
namespace {

// So few rows do not repay the packing of a panel.
constexpr int64_t kFewRows = 4;

// That the spatial loops which `operand` serves have more than `few` iterations in all.
std::optional<std::string> ServesMoreThan(const Schedule& schedule, const Stage& stage,
                                          const Operand& operand, int64_t few) {
  LoopList unknown;
  for (int i = 0; i < stage.rank(); ++i) {
    const StageLoop& loop = stage.loops[i];
    if (loop.is_reduction || operand.Uses(i)) continue;
    if (loop.is_literal) few /= loop.size;
    if (!loop.is_literal) unknown.push_back(loop);
  }
  if (unknown.empty() || few == 0) return std::nullopt;
  std::vector<std::string> terms;
  for (const StageLoop& loop : unknown) {
    const auto term = LongerThan(schedule, loop, unknown.size() == 1 ? few : 1);
    if (!term) return std::nullopt;
    terms.push_back(*term);
  }
  return absl::StrJoin(terms, " or ");
}

// What a contraction's tile relies on: columns for its lanes, and rows that repay packing the
// panel. `tiled` is the stage with the loops that the tile counts.
std::vector<std::string> ConditionsOf(const Schedule& schedule, const Stage& stage,
                                      const RegisterTile& tile, const Stage& tiled) {
  std::vector<std::string> conditions;
  if (!stage.is_contraction() || tiled.inputs.size() != stage.inputs.size() ||
      tiled.loops[tile.vector_loop].is_reduction) {
    return conditions;
  }
  std::optional<std::string> columns;
  std::optional<std::string> rows;
  for (size_t i = 0; i < stage.inputs.size(); ++i) {
    const Operand& input = tiled.inputs[i];
    // Each version would store a packed copy of its own.
    if (input.is_constant()) return conditions;
    if (!input.Uses(tile.vector_loop))
      columns = ServesMoreThan(schedule, stage, stage.inputs[i], 1);
    if (tile.packs[i] && IsPanel(input, tile))
      rows = ServesMoreThan(schedule, stage, stage.inputs[i], kFewRows);
  }
  if (columns) conditions.push_back(*columns);
  if (rows) conditions.push_back(*rows);
  return conditions;
}

struct Tiling {
  Fusing fusing;
  Stage stage;  // With the loops that the tiles count.
  std::vector<RegisterTile> tiles;
};

absl::StatusOr<Tiling> TilingOf(const Position& at, const Stage& stage, Fusing fusing,
                                const RuleContext& context) {
  Schedule scratch = at.schedule;
  TC_ASSIGN_OR_RETURN(Stage straight, StraightenLoops(scratch, stage, fusing));
  std::vector<RegisterTile> tiles = RateRegisterTiles(straight, {}, context);
  if (tiles.empty()) return Refuse("no loop has more than one iteration");
  return Tiling{fusing, std::move(straight), std::move(tiles)};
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
  TC_ASSIGN_OR_RETURN(Tiling tiling, TilingOf(at, stage, Fusing::kAllLoops, context));
  ReductionSetting setting;
  Plan plan{{node}};
  const auto add = [&](int neighbour, const Stage& producer) {
    plan.nodes.push_back(neighbour);
    plan.cycles += CyclesBesideProducer(*flow.stage(neighbour), producer, context);
    return flow.stage(neighbour)->block;
  };
  for (int later = node + 1; later <= at.node; ++later) {
    if (at.taken[later]) continue;
    if (later == flow.EpilogueOf(node)) {
      setting.epilogue = add(later, stage);
    } else if (flow.LeaderOf(later) == node) {
      setting.followers.push_back(add(later, stage));
    }
  }
  if (!setting.followers.empty() && tiling.stage.rank() < stage.rank()) {
    // Followers need tiles that are boxes of the result, which those of a fused loop are not.
    constexpr double kWorthOfFollowers = 1.05;
    TC_ASSIGN_OR_RETURN(Tiling boxes, TilingOf(at, stage, Fusing::kReductionLoops, context));
    const RegisterTile& tile = boxes.tiles[0];
    if ((tile.row_loop < 0 || boxes.stage.loops[tile.row_loop].is_literal) &&
        tile.cycles < kWorthOfFollowers * tiling.tiles[0].cycles) {
      tiling = std::move(boxes);
    }
  }
  setting.tiles = tiling.tiles;
  plan.cycles += tiling.tiles[0].cycles;
  plan.conditions = ConditionsOf(at.schedule, stage, tiling.tiles[0], tiling.stage);
  for (const int producer : ProducersOf(at, node)) {
    setting.producers.push_back(add(producer, *flow.stage(producer)));
  }

  plan.apply = [=, nodes = plan.nodes, fusing = tiling.fusing, &flow, &stage,
                &context](Schedule& schedule) -> absl::StatusOr<Applied> {
    Applied applied{{node}};
    TC_ASSIGN_OR_RETURN(const Stage straight, StraightenLoops(schedule, stage, fusing));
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
