#include "compiler/autoschedule/gpu/row_rule.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <set>

#include "compiler/autoschedule/gpu/contraction_rule.h"
#include "compiler/autoschedule/gpu/direct_rule.h"
#include "compiler/autoschedule/gpu/row_work.h"

namespace tensorc::gpu {
namespace {

// Whether the node is a row reduction, or a few scalar steps after one.
bool IsRowResult(const Position& at, int node, int steps) {
  if (node < 0 || at.taken[node] || steps < 0) return false;
  const Stage& stage = *at.flow.stage(node);
  if (stage.is_reduction()) return ReducesRows(stage);
  return std::any_of(stage.inputs.begin(), stage.inputs.end(), [&](const Operand& input) {
    return stage.ReuseOf(input) == 1 &&
           IsRowResult(at, at.flow.ProducerOf(input.buffer), steps - 1);
  });
}

const Operand* RowResultRead(const Position& at) {
  const Stage& stage = at.stage();
  if (stage.is_reduction()) return nullptr;
  const int fastest = FastestLoopOf(stage, stage.output);
  for (const Operand& input : stage.inputs) {
    const bool keeps_rows_whole = !input.Uses(fastest) || stage.ReuseOf(input) == 1;
    const int producer = at.flow.ProducerOf(input.buffer);
    if (!keeps_rows_whole || !IsRowResult(at, producer, 3)) continue;
    // One work-group should not write far more than it has read.
    const Stage& source = *at.flow.stage(producer);
    if (!source.is_reduction() || stage.Iterations() <= kLanes * source.Iterations()) return &input;
  }
  return nullptr;
}

bool FollowsContraction(const Dataflow& flow, int node) {
  const std::vector<Operand>& inputs = flow.stage(node)->inputs;
  return std::any_of(inputs.begin(), inputs.end(), [&](const Operand& input) {
    const int producer = flow.ProducerOf(input.buffer);
    return producer >= 0 && flow.EpilogueOf(producer) == node &&
           MatchContraction(*flow.stage(producer));
  });
}

bool FeedsOnly(const Dataflow& flow, int node, const std::vector<int>& members) {
  const std::vector<int> consumers = flow.ConsumersOf(node);
  return !consumers.empty() && std::all_of(consumers.begin(), consumers.end(), [&](int consumer) {
    return std::count(members.begin(), members.end(), consumer) > 0;
  });
}

// The stage, and the producers that may run row by row within it. Consumers come first.
std::vector<int> GatherMembers(const Position& at) {
  constexpr size_t kMostMembers = 12;
  std::vector<int> members;
  for (std::set<int> pending = {at.node}; !pending.empty() && members.size() < kMostMembers;) {
    const int node = pending.extract(std::prev(pending.end())).value();
    const Stage& stage = *at.flow.stage(node);
    const bool suits =
        stage.is_reduction() ? ReducesRows(stage) : !FollowsContraction(at.flow, node);
    if (node != at.node && (!suits || !FeedsOnly(at.flow, node, members))) continue;
    members.push_back(node);
    for (const Operand& input : stage.inputs) {
      const int producer = at.flow.ProducerOf(input.buffer);
      if (producer >= 0 && !at.taken[producer]) pending.insert(producer);
    }
  }
  return members;
}

// An operand that has an element for each row of the stage, or null.
const Operand* RowsOf(const Position& at) {
  return ReducesRows(at.stage()) ? &at.stage().output : RowResultRead(at);
}

// The elementwise stage whose rows the members reduce, if later stages read it too, as the weights
// of attention are; otherwise -1.
int SharedRowsBefore(const Position& at, const std::vector<int>& members) {
  const Stage& first = *at.flow.stage(members.back());
  const int node = at.flow.ProducerOf(LargestInputOf(first).buffer);
  const bool suits = first.is_reduction() && node >= 0 && !at.taken[node] &&
                     !at.flow.stage(node)->is_reduction() && !FollowsContraction(at.flow, node);
  return suits ? node : -1;
}

class RowRule {
 public:
  RowRule(Schedule& schedule, const Dataflow& flow, Context& context)
      : schedule_(schedule), flow_(flow), context_(context) {}

  // The first of `planned` gives the loops. Its producers run before it, and `followers` after.
  absl::StatusOr<Applied> Apply(const std::vector<int>& planned, const Operand* by_row,
                                const std::vector<int>& followers) {
    const int last = planned[0];
    const Stage& stage = *flow_.stage(last);
    const auto is_row = [&](int i) {
      return !stage.loops[i].is_reduction && (by_row->Uses(i) || stage.loops[i].size == 1);
    };
    const LoopList columns = LoopsAt(
        stage, LoopsByStride(stage, LargestInputOf(stage), [&](int i) { return !is_row(i); }));
    TC_ASSIGN_OR_RETURN(
        rows_,
        MakeRowLoop(stage, LoopsAt(stage, LoopsByStride(stage, stage.output, is_row)), columns));
    const double length = std::max(CountOf(columns), DepthBefore(stage, *by_row));
    // Too many work-items on a short row cost less than too few on a long one.
    const bool may_be_long = !IsLiteral(columns);
    if (!may_be_long && length <= kShortPart) {
      if (!followers.empty()) return Refuse("its rows are too short to share");
      return ApplyToTinyRows(planned, columns);
    }
    threads_ = ChooseThreads(stage.name, may_be_long ? kLanes * length : length);
    TC_ASSIGN_OR_RETURN(const LoopList groups, GroupShortRows());
    members_ = {last};
    for (const int node : planned) {
      const auto move_in = [&](Schedule& trial) { return MoveIn(trial, *flow_.stage(node)); };
      if (node != last && FeedsOnly(flow_, node, members_) &&
          context_.Attempt(schedule_, "producer", move_in)) {
        members_.push_back(node);
      }
    }
    for (const int node : followers) {
      const BlockHandle& block = flow_.stage(node)->block;
      TC_RETURN_IF_ERROR(schedule_.ReverseComputeAt(block, rows_.handle));
      TC_ASSIGN_OR_RETURN(const Stage moved, ReadStage(schedule_, block));
      if (moved.SpatialIterations() > 1) return Refuse("it has several results for each row");
      members_.push_back(node);
    }
    const auto reduces = [&](int node) { return flow_.stage(node)->is_reduction(); };
    if (std::none_of(members_.begin(), members_.end(), reduces)) {
      return Refuse("no reduction could be computed row by row");
    }
    TC_RETURN_IF_ERROR(schedule_.Bind(groups[0].handle, "blockIdx.x"));
    if (groups.size() > 1) TC_RETURN_IF_ERROR(schedule_.Bind(groups[1].handle, "threadIdx.y"));
    for (const int node : members_) {
      if (node == last && columns.empty()) continue;
      TC_ASSIGN_OR_RETURN(const Stage member,
                          ReadStage(schedule_, flow_.stage(node)->block,
                                    node == last ? columns[0].handle.var : Var()));
      TC_RETURN_IF_ERROR(SpreadOverRow(schedule_, member, threads_, groups.size() == 1));
      if (reduces(node))
        local_bytes_ +=
            static_cast<double>((threads_ + kCombiners) * member.output.buffer->type.bytes());
    }
    if (local_bytes_ > bytes_for_a_row_) {
      return Refuse("the partial results do not fit in local memory");
    }
    return Applied{members_};
  }

 private:
  // A work-item takes a whole row, in registers.
  absl::StatusOr<Applied> ApplyToTinyRows(const std::vector<int>& planned, LoopList unrolled) {
    const Stage& last = *flow_.stage(planned[0]);
    members_ = {planned[0]};
    for (const int node : std::span(planned).subspan(1)) {
      const Stage& producer = *flow_.stage(node);
      const auto move_in = [&](Schedule& trial) -> absl::Status {
        TC_RETURN_IF_ERROR(trial.ComputeAt(producer.block, rows_.handle));
        TC_ASSIGN_OR_RETURN(const Stage moved, ReadStage(trial, producer.block));
        if (!moved.is_literal() || moved.Iterations() > kShortPart ||
            moved.Iterations() * static_cast<double>(rows_.size) > producer.Iterations()) {
          return Refuse("its part of a row is not short");
        }
        TC_RETURN_IF_ERROR(trial.SetScope(producer.block, 0, "local"));
        unrolled = unrolled + moved.loops;
        return absl::OkStatus();
      };
      if (FeedsOnly(flow_, node, members_) && context_.Attempt(schedule_, "producer", move_in))
        members_.push_back(node);
    }
    if (members_.size() == 1) return Refuse("no other stage shares its short rows");
    if (last.is_reduction())
      TC_RETURN_IF_ERROR(Accumulate(schedule_, last.block, unrolled[0]).status());
    for (const StageLoop& loop : unrolled) TC_RETURN_IF_ERROR(schedule_.Unroll(loop.handle));
    TC_RETURN_IF_ERROR(MakeGrid(schedule_, rows_, GroupSizeFor(rows_, context_), 1).status());
    return Applied{members_};
  }

  absl::StatusOr<StageLoop> MakeRowLoop(const Stage& stage, const LoopList& rows,
                                        const LoopList& columns) {
    TC_RETURN_IF_ERROR(PutInOrder(schedule_, rows + columns));
    if (!rows.empty()) return FuseAll(schedule_, rows);
    TC_ASSIGN_OR_RETURN(
        const LoopHandle unit,
        schedule_.AddUnitLoop(columns.empty() ? Value(stage.block) : Value(columns[0].handle)));
    return StageLoop{unit};
  }

  absl::Status MoveIn(Schedule& trial, const Stage& producer) {
    TC_RETURN_IF_ERROR(trial.ComputeAt(producer.block, rows_.handle));
    TC_ASSIGN_OR_RETURN(const Stage moved, ReadStage(trial, producer.block));
    if (moved.Iterations() * static_cast<double>(rows_.size) > producer.Iterations()) {
      return Refuse("several rows would compute the same elements");
    }
    const double bytes = moved.SpatialIterations() * producer.output.buffer->type.bytes();
    const auto is_fixed = [](const StageLoop& loop) {
      return loop.is_reduction || loop.is_literal;
    };
    if (!std::all_of(moved.loops.begin(), moved.loops.end(), is_fixed) ||
        (moved.is_reduction() && moved.SpatialIterations() > 1) ||
        2 * (local_bytes_ + bytes) > bytes_for_a_row_) {
      return Refuse("a row of '", producer.output.buffer->name, "' does not fit in local memory");
    }
    TC_RETURN_IF_ERROR(trial.SetScope(producer.block, 0, "shared"));
    local_bytes_ += bytes;

    return absl::OkStatus();
  }

  // How many elements were reduced to one of `by_row`, if that is a reduction's own result.
  double DepthBefore(const Stage& stage, const Operand& by_row) const {
    const int producer = flow_.ProducerOf(by_row.buffer);
    const Stage& source = stage.is_reduction() ? stage : *flow_.stage(producer);
    return source.Iterations() / source.SpatialIterations();
  }

  // Gives the loop over work-groups, and the one over the rows of a group if it has several.
  absl::StatusOr<LoopList> GroupShortRows() {
    bytes_for_a_row_ = static_cast<double>(context_.limits.local_memory_bytes);
    const int64_t count =
        threads_ <= kWarp && HasManyRows() ? context_.GroupSize(4 * kWarp) / threads_ : 1;
    if (count < 2) return LoopList{rows_};
    TC_ASSIGN_OR_RETURN(const LoopList parts, SplitInto(schedule_, rows_, {count}));
    rows_.handle = parts[1].handle;
    bytes_for_a_row_ /= static_cast<double>(count);
    return parts;
  }

  bool HasManyRows() const {
    return !rows_.is_literal || static_cast<double>(rows_.size) >= 8 * context_.compute_units();
  }

  int64_t ChooseThreads(const std::string& name, double length) {
    // With many rows, long turns pay for the barriers. With few, the work-items must fill the
    // device.
    const double each = HasManyRows() ? 4 * kLanes : kLanes;
    // Neighbours should read a whole sector together.
    const double least = std::fmod(length, kLanes) == 0 ? 4 : 8;
    const auto wanted = std::bit_ceil(static_cast<uint64_t>(
        std::clamp<double>(length / each, HasManyRows() ? least : kWarp, 256)));
    std::vector<int64_t> sizes;
    for (const int64_t size : {4, 8, 16, 32, 64, 128, 256})
      sizes.push_back(context_.GroupSize(size));
    return context_.decisions.Choose(name + ".group",
                                     context_.GroupSize(static_cast<int64_t>(wanted)), sizes);
  }

  Schedule& schedule_;
  const Dataflow& flow_;
  Context& context_;
  StageLoop rows_;
  std::vector<int> members_;
  double bytes_for_a_row_ = 0;  // Of local memory.
  double local_bytes_ = 0;
  int64_t threads_ = 1;
};

}  // namespace

bool ReducesRows(const Stage& stage) {
  if (!stage.is_reduction() || stage.output_count != 1 || MatchContraction(stage)) return false;
  const double depth = stage.Iterations() / stage.SpatialIterations();
  const Operand& input = LargestInputOf(stage);
  const int fastest = FastestLoopOf(stage, input);
  // Overlapping windows are read in order by neighbouring results too.
  const bool slides = NominalBytes(input.buffer) * 2 <
                      stage.Iterations() / stage.ReuseOf(input) * input.buffer->type.bytes();
  const bool runs_along_input = fastest >= 0 && stage.loops[fastest].is_reduction && !slides;
  return (depth > kWarp || (depth > 1 && runs_along_input && stage.inputs.size() < 3 &&
                            (depth > kShortPart || !stage.is_contraction()))) &&
         (runs_along_input || stage.SpatialIterations() < std::min<double>(depth, kLanes));
}

absl::StatusOr<Plan> PlanRows(const Position& at, Context& context) {
  const Operand* by_row = RowsOf(at);
  if (by_row == nullptr || FollowsContraction(at.flow, at.node))
    return Refuse("no row reduction leads to it");
  const std::vector<int> members = GatherMembers(at);
  const auto apply = [members, by_row, at,
                      &context](Schedule& schedule) -> absl::StatusOr<Applied> {
    const Position shared = {at.schedule, at.flow, at.taken, SharedRowsBefore(at, members)};
    Applied applied;
    if (shared.node >= 0 && RowsOf(shared) != nullptr &&
        context.Attempt(schedule, "rows that others read", [&](Schedule& trial) -> absl::Status {
          TC_ASSIGN_OR_RETURN(applied, RowRule(trial, at.flow, context)
                                           .Apply(GatherMembers(shared), RowsOf(shared),
                                                  {members.rbegin(), members.rend()}));
          return absl::OkStatus();
        })) {
      return applied;
    }
    return RowRule(schedule, at.flow, context).Apply(members, by_row, {});
  };
  return Plan{members, CyclesOfKernel(at.flow, members), apply};
}

}  // namespace tensorc::gpu
