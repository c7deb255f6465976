#include "compiler/autoschedule/cpu/joint_reduction.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ranges>
#include <utility>

#include "compiler/autoschedule/cpu/map_rule.h"
#include "compiler/autoschedule/loops.h"

namespace tensorc {
namespace {

// Lanes are combined one by one, which a row of fewer vectors does not repay.
constexpr int64_t kLeastVectorsInRow = 4;
// Each step waits for the one before, so a long row takes two vectors side by side.
constexpr int64_t kVectorsInLongRow = 64;
// The results that one pass over the depth keeps in the first-level cache.
constexpr int64_t kVectorsOfResults = 16;

struct Nest {
  LoopList spatial;
  LoopList reducing;
};

// Without the loop `skipped`. The order stays, as it may decide ties.
Nest NestOf(const Stage& stage, int skipped) {
  Nest nest;
  for (int i = 0; i < stage.rank(); ++i) {
    if (i == skipped) continue;
    (stage.loops[i].is_reduction ? nest.reducing : nest.spatial).push_back(stage.loops[i]);
  }
  return nest;
}

// The loop of that kind along which the largest input moves least, or -1.
int NearestLoop(const Stage& stage, bool is_reduction, int64_t least_size) {
  const auto smaller = [&](const Operand& a, const Operand& b) {
    const auto moves = [&](const Operand& input) {
      return std::ranges::any_of(std::views::iota(0, stage.rank()), [&](int i) {
        return stage.loops[i].is_reduction == is_reduction && input.Uses(i);
      });
    };
    return std::pair(moves(a), NominalBytes(a.buffer)) <
           std::pair(moves(b), NominalBytes(b.buffer));
  };
  const Operand& input = *std::max_element(stage.inputs.begin(), stage.inputs.end(), smaller);
  int best = -1;
  for (int i = 0; i < stage.rank(); ++i) {
    const StageLoop& loop = stage.loops[i];
    if (loop.is_reduction != is_reduction || loop.size < least_size || !input.Uses(i)) continue;
    if (best < 0 || std::abs(input.strides[i]) <= std::abs(input.strides[best])) best = i;
  }
  return best;
}

bool IsContiguous(const Stage& stage, int loop) {
  return loop >= 0 && std::any_of(stage.inputs.begin(), stage.inputs.end(),
                                  [&](const Operand& input) { return input.strides[loop] == 1; });
}

class JointReduction {
 public:
  JointReduction(Schedule& schedule, Stage stage, RuleContext& context)
      : schedule_(schedule),
        stage_(std::move(stage)),
        context_(context),
        lanes_(context.LanesFor(stage_.widest_bytes)),
        cycles_(CyclesOfMap(stage_, context)) {}

  absl::Status Apply() {
    context_.Attempt(schedule_, "parts", [&](Schedule& trial) { return CutIntoParts(trial); });
    const int row = NearestLoop(stage_, true, kLeastVectorsInRow * lanes_);
    const int across = NearestLoop(stage_, false, lanes_ / 2);
    // Where every result reads the same rows, as each body does all others, those are broadcast.
    const bool shares_rows =
        across >= 0 && row >= 0 && std::ranges::none_of(stage_.inputs, [&](const Operand& input) {
          return input.Uses(row) && input.Uses(across);
        });
    if (!IsContiguous(stage_, across) && !shares_rows && row >= 0 &&
        context_.Attempt(schedule_, "lanes along a row",
                         [&](Schedule& trial) { return LanesAlongRow(trial, row); })) {
      return absl::OkStatus();
    }
    if (across >= 0) return LanesAcrossResults(across);
    if (row >= 0 && stage_.SpatialIterations() == 1) return Refuse("its row takes no lanes");
    const Nest nest = NestOf(stage_, -1);
    return Arrange(schedule_, nest.spatial, nest.reducing).status();
  }

 private:
  // With few results, fixed parts of the depth become results of their own, for the threads.
  absl::Status CutIntoParts(Schedule& trial) {
    const auto deep = std::find_if(stage_.loops.begin(), stage_.loops.end(), [](const auto& loop) {
      return loop.is_reduction && loop.size > 1;
    });
    const double parts =
        std::min(cycles_ / kLeastTaskCycles / stage_.SpatialIterations(), 4 * kPlannedCores);
    if (stage_.SpatialIterations() >= 2 * kPlannedCores || parts < 2 ||
        deep == stage_.loops.end()) {
      return absl::OkStatus();
    }
    auto each = static_cast<int64_t>(std::ceil(static_cast<double>(deep->size) / parts));
    if (each > 2 * lanes_) each += -each & (2 * lanes_ - 1);
    TC_ASSIGN_OR_RETURN(const Halves halves, SplitBy(trial, *deep, each));
    if (halves.outer.empty()) return Refuse("there is one part");
    TC_ASSIGN_OR_RETURN(const BlockHandle partial, trial.Rfactor(halves.outer[0].handle, -1));
    TC_ASSIGN_OR_RETURN(stage_, ReadStage(trial, partial));
    return absl::OkStatus();
  }

  // Puts `outer` around `inner`, and makes tasks of it. Gives all of its loops.
  absl::StatusOr<LoopList> Arrange(Schedule& schedule, const LoopList& outer,
                                   const LoopList& inner) const {
    TC_ASSIGN_OR_RETURN(const Halves tasks,
                        DivideNest(schedule, outer, CountOf(outer) * kLeastTaskCycles / cycles_));
    TC_RETURN_IF_ERROR(PutInOrder(schedule, tasks.outer + tasks.inner + inner));
    TC_RETURN_IF_ERROR(RunInParallel(schedule, tasks.outer));
    return tasks.outer + tasks.inner;
  }

  absl::Status LanesAlongRow(Schedule& trial, int row) {
    const Nest nest = NestOf(stage_, row);
    const bool is_long = stage_.Iterations() / stage_.SpatialIterations() >=
                         static_cast<double>(kVectorsInLongRow * lanes_);
    const int64_t vectors =
        context_.decisions.Choose(stage_.name + ".vectors", is_long ? 2 : 1, {1, 2, 4});
    TC_ASSIGN_OR_RETURN(const Halves parts, SplitBy(trial, stage_.loops[row], vectors * lanes_));
    const LoopList steps = nest.reducing + parts.outer;
    TC_ASSIGN_OR_RETURN(const LoopList rows, Arrange(trial, nest.spatial, steps + parts.inner));

    TC_ASSIGN_OR_RETURN(const BlockHandle partial, trial.Rfactor(parts.inner[0].handle, -1));
    // Under the row, the partial results are few enough for registers. A parallel row has them
    // already.
    const auto move_under_row = [&](Schedule& moved) -> absl::Status {
      TC_ASSIGN_OR_RETURN(const Stage combining, ReadStage(moved, stage_.block));
      const LoopList own = NestOf(combining, -1).spatial;
      if (own.empty()) return Refuse("the rows are not its own loops");
      return moved.ComputeAt(partial, own.back().handle, true);
    };
    if (rows.empty() || !context_.Attempt(trial, "lanes in registers", move_under_row)) {
      return StartAndVectorize(trial, partial, steps[0], parts.inner[0]);
    }
    // It has a new loop for each axis.
    TC_ASSIGN_OR_RETURN(const Stage moved, ReadStage(trial, partial));
    const auto lanes = std::ranges::find_if(moved.loops, [&](const StageLoop& loop) {
      return !loop.is_reduction && loop.size == parts.inner[0].size;
    });
    if (lanes == moved.loops.end()) return Refuse("the lanes are no loop of the partial results");
    const Nest own = NestOf(moved, static_cast<int>(lanes - moved.loops.begin()));
    TC_RETURN_IF_ERROR(PutInOrder(trial, own.spatial + own.reducing + LoopList{*lanes}));
    return StartAndVectorize(trial, partial, own.reducing[0], *lanes);
  }

  absl::Status LanesAcrossResults(int across) {
    const Nest nest = NestOf(stage_, across);
    const int64_t vectors = context_.decisions.Choose(
        stage_.name + ".results", IsContiguous(stage_, across) ? kVectorsOfResults : 1, {1, 4, 64});
    TC_ASSIGN_OR_RETURN(const Halves vector, SplitBy(schedule_, stage_.loops[across], lanes_));
    TC_ASSIGN_OR_RETURN(const Halves tile,
                        DivideNest(schedule_, vector.outer, static_cast<double>(vectors)));
    TC_RETURN_IF_ERROR(
        Arrange(schedule_, nest.spatial + tile.outer, nest.reducing + tile.inner + vector.inner)
            .status());
    return StartAndVectorize(schedule_, stage_.block, nest.reducing[0], vector.inner[0]);
  }

  absl::Status StartAndVectorize(Schedule& schedule, const BlockHandle& block,
                                 const StageLoop& first_step, const StageLoop& lanes) {
    TC_RETURN_IF_ERROR(schedule.Vectorize(lanes.handle));
    // The init takes a copy of the loops, with their kinds. A block may have none.
    context_.Record("initial value",
                    schedule.DecomposeReduction(block, first_step.handle).status());
    return absl::OkStatus();
  }

  Schedule& schedule_;
  Stage stage_;
  RuleContext& context_;
  const int64_t lanes_;
  const double cycles_;
};

}  // namespace

absl::StatusOr<Plan> PlanJointReduction(const Position& at, RuleContext& context) {
  const Stage& stage = at.stage();
  if (!stage.is_reduction() || stage.output_count == 1)
    return Refuse("it does not reduce several values");
  if (stage.inputs.empty()) return Refuse("it reads nothing");
  const auto apply = [&, node = at.node](Schedule& schedule) -> absl::StatusOr<Applied> {
    Stage flat = stage;
    context.Attempt(schedule, "fusing loops", [&](Schedule& trial) -> absl::Status {
      TC_ASSIGN_OR_RETURN(flat, FuseContiguousLoops(trial, stage));
      return absl::OkStatus();
    });
    TC_RETURN_IF_ERROR(JointReduction(schedule, std::move(flat), context).Apply());
    return Applied{{node}};
  };
  return Plan{{at.node}, CyclesOfMap(stage, context), apply};
}

}  // namespace tensorc
