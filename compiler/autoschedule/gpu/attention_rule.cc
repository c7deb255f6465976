#include "compiler/autoschedule/gpu/attention_rule.h"

#include <algorithm>
#include <bit>
#include <set>

#include "compiler/autoschedule/gpu/columns_rule.h"
#include "compiler/autoschedule/gpu/contraction_rule.h"
#include "compiler/autoschedule/gpu/reshape.h"
#include "compiler/autoschedule/gpu/row_work.h"
#include "compiler/autoschedule/versions.h"

namespace tensorc::gpu {
namespace {

// Past this, kernels that spread a row over the device repay their launches.
constexpr int64_t kLongestRow = 8192;
constexpr size_t kMostMembers = 16;

bool IsProduct(const Stage& stage) {
  return stage.is_reduction() && stage.output_count == 1 && stage.inputs.size() > 1 &&
         std::ranges::any_of(stage.inputs, [&](const Operand& input) {
           const int fastest = FastestLoopOf(stage, stage.output);
           return fastest >= 0 && !input.Uses(fastest) && input.Uses(stage.rank() - 1);
         });
}

struct Attention {
  std::vector<int> members;  // Later ones first, down to the first product.
  const Operand* weights = nullptr;
};

// The producers of the operand that all results of a row share, back to a product.
std::optional<Attention> MatchAttention(const Dataflow& flow, const std::vector<int>& last) {
  const Stage& product = *flow.stage(last[0]);
  if (!IsProduct(product)) return {};
  const int columns = FastestLoopOf(product, product.output);
  Attention found = {{last.rbegin(), last.rend()}};
  std::set<int> pending;
  for (const Operand& input : product.inputs) {
    const int producer = flow.ProducerOf(input.buffer);
    if (producer < 0 || input.Uses(columns)) continue;
    found.weights = &input;
    pending.insert(producer);
  }
  const auto add_producers = [&](int node) {
    for (const Operand& input : flow.stage(node)->inputs) {
      const int producer = flow.ProducerOf(input.buffer);
      if (producer >= 0 && producer != last[0]) pending.insert(producer);
    }
  };
  if (last.size() > 1) add_producers(last[1]);
  int reductions = 0;
  while (found.weights != nullptr && !pending.empty() && found.members.size() < kMostMembers) {
    const int node = pending.extract(std::prev(pending.end())).value();
    const auto is_member = [&](int reader) {
      return std::ranges::count(found.members, reader) > 0;
    };
    if (!std::ranges::all_of(flow.ConsumersOf(node), is_member)) continue;
    found.members.push_back(node);
    if (IsProduct(*flow.stage(node))) return reductions > 0 ? std::optional(found) : std::nullopt;
    reductions += flow.stage(node)->is_reduction() ? 1 : 0;
    add_producers(node);
  }
  return {};
}

LoopList LoopsWhere(const Stage& stage, absl::FunctionRef<bool(const StageLoop&, int)> test) {
  return LoopsAt(
      stage, LoopsByStride(stage, stage.output, [&](int i) { return test(stage.loops[i], i); }));
}

LoopList StepsOf(const Stage& stage) {
  return LoopsWhere(stage, [](const StageLoop& loop, int) { return loop.is_reduction; });
}

bool HasShortRows(const Stage& product) {
  return !MatchContraction(product) && CountOf(StepsOf(product)) <= kLongestRow;
}

std::vector<int> WithEpilogue(const Dataflow& flow, int node) {
  return flow.EpilogueOf(node) >= 0 ? std::vector{node, flow.EpilogueOf(node)} : std::vector{node};
}

absl::Status ApplyAttention(Schedule& schedule, const Dataflow& flow, const std::vector<int>& last,
                            const Attention& attention, Context& context) {
  const Stage& product = *flow.stage(last[0]);
  const int across = FastestLoopOf(product, product.output);
  const StageLoop& columns = product.loops[across];
  const int64_t lanes = LanesAlong(product, across);
  const int64_t threads = context.GroupSize();
  const auto teams = static_cast<int64_t>(std::bit_floor<uint64_t>(threads * lanes / columns.size));
  if (!columns.is_literal || teams < lanes) return Refuse("its results outnumber a work-group");
  const LoopList rows = LoopsWhere(
      product, [&](const StageLoop& loop, int i) { return !loop.is_reduction && i != across; });
  if (rows.empty()) return Refuse("it has one row");
  const LoopList steps = StepsOf(product);
  TC_RETURN_IF_ERROR(PutInOrder(schedule, rows + LoopList{columns} + steps));
  TC_ASSIGN_OR_RETURN(const LoopList vectors, SplitInto(schedule, columns, {lanes}));
  Epilogue epilogue;
  if (last.size() > 1) epilogue.block = flow.stage(last[1])->block;
  TC_RETURN_IF_ERROR(
      ShareDepth(schedule, product.block, vectors[0], vectors[1], steps, teams, epilogue, context));
  if (epilogue.block && !epilogue.is_fused) return Refuse("its epilogue does not fuse");

  auto bytes_left = static_cast<double>(context.limits.local_memory_bytes -
                                        threads * (lanes + 4) * product.widest_bytes);
  if (bytes_left < 0) return Refuse("the partial results do not fit in local memory");
  std::vector<BlockHandle> moved;
  for (const int node : std::span(attention.members).subspan(last.size())) {
    const Stage& whole = *flow.stage(node);
    TC_RETURN_IF_ERROR(schedule.ComputeAt(whole.block, rows.back().handle));
    TC_ASSIGN_OR_RETURN(const Stage part, ReadStage(schedule, whole.block));
    if (part.Iterations() * CountOf(rows) > whole.Iterations())
      return Refuse("several rows would compute the same elements");
    // Lowering finds a place for what does not fit.
    const double bytes = part.SpatialIterations() * whole.output.buffer->type.bytes();
    if (part.is_literal() && bytes <= bytes_left) {
      TC_RETURN_IF_ERROR(schedule.SetScope(whole.block, 0, "shared"));
      bytes_left -= bytes;
    }
    moved.push_back(whole.block);
  }
  for (const BlockHandle& block : moved) {
    TC_ASSIGN_OR_RETURN(const Stage part, ReadStage(schedule, block));
    TC_RETURN_IF_ERROR(SpreadOverRow(schedule, part, threads, /*has_group=*/true));
  }
  TC_ASSIGN_OR_RETURN(const StageLoop grid, FuseAll(schedule, rows));
  return schedule.Bind(grid.handle, "blockIdx.x");
}

}  // namespace

absl::StatusOr<Plan> PlanAttention(const Position& at, const std::vector<int>& last,
                                   Context& context) {
  const std::optional<Attention> attention = MatchAttention(at.flow, last);
  if (!attention ||
      std::ranges::any_of(attention->members, [&](int node) { return at.taken[node]; }))
    return Refuse("no product and row reduction lead to it");
  if (!HasShortRows(*at.flow.stage(last[0])))
    return Refuse("its rows are too many or too long for a work-group each");
  const auto apply = [&flow = at.flow, last, attention,
                      &context](Schedule& schedule) -> absl::StatusOr<Applied> {
    TC_RETURN_IF_ERROR(ApplyAttention(schedule, flow, last, *attention, context));
    return Applied{attention->members};
  };
  return Plan{attention->members, CyclesOfKernel(at.flow, attention->members), apply};
}

std::vector<int> NodesOfAttention(const Dataflow& flow) {
  std::vector<int> nodes;
  for (int node = 0; node < flow.size(); ++node) {
    if (flow.stage(node) == nullptr || !HasShortRows(*flow.stage(node))) continue;
    if (const std::optional<Attention> found = MatchAttention(flow, WithEpilogue(flow, node)))
      nodes.insert(nodes.end(), found->members.begin(), found->members.end());
  }
  return nodes;
}

void MakeVersionsForOneRow(Schedule& schedule, Context& context) {
  const Dataflow flow(schedule, kDescent);
  for (int node = 0; node < flow.size(); ++node) {
    if (flow.stage(node) == nullptr) continue;
    const std::vector<int> last = WithEpilogue(flow, node);
    const std::optional<Attention> attention = MatchAttention(flow, last);
    const Stage& product = *flow.stage(node);
    const std::optional<Contraction> shape = MatchContraction(product);
    if (!attention || !shape) continue;
    std::vector<std::string> is_large;
    for (const int row : shape->rows) {
      if (const auto test = LongerThan(schedule, product.loops[row], 1)) is_large.push_back(*test);
    }
    const Stage& first = *flow.stage(attention->members.back());
    if (is_large.size() != 1) continue;
    context.Attempt(schedule, "a version for one row", [&](Schedule& trial) {
      return trial.Specialize(first.loops[0].handle, is_large[0], flow.stage(last.back())->block)
          .status();
    });
  }
}

}  // namespace tensorc::gpu
