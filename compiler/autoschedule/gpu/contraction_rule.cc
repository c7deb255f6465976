#include "compiler/autoschedule/gpu/contraction_rule.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "compiler/autoschedule/gpu/columns_rule.h"
#include "compiler/autoschedule/gpu/tiling.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"

namespace tensorc::gpu {
namespace {

// A depth that the call gives is cut into parts only in versions for at least this much of it.
constexpr int64_t kDepthForParts = 512;

double CountAt(const Stage& stage, const std::vector<int>& loops) {
  return CountOf(LoopsAt(stage, loops));
}

// Through how many neighbouring elements of `input` the fused `loops` run before they jump.
double RunOf(const Stage& stage, const Operand& input, const std::vector<int>& loops) {
  double run = 1;
  for (auto loop = loops.rbegin(); loop != loops.rend(); ++loop) {
    if (static_cast<double>(input.strides[*loop]) != run) break;
    run *= static_cast<double>(stage.loops[*loop].size);
  }
  return run;
}

bool RunsInVectors(const Stage& stage, const Operand& input, const std::vector<int>& loops) {
  if (MovesInVectors(stage, input, loops.back())) return true;
  // Where the call gives the length of a row, each access tests whether it is aligned.
  if (!stage.loops[loops.back()].is_literal && input.strides[loops.back()] == 1) return true;
  const auto is_literal = [&](int loop) { return stage.loops[loop].is_literal; };
  const double run = RunOf(stage, input, loops);
  return loops.size() > 1 && run == CountAt(stage, loops) && std::fmod(run, kLanes) == 0 &&
         std::all_of(loops.begin(), loops.end(), is_literal);
}

// Whether the copy of the input that moves `across` goes along the depth, and so transposes.
Copying CopyingOf(const Stage& stage, int position, const std::vector<int>& across,
                  const std::vector<int>& depth) {
  const Operand& input = stage.inputs[position];
  const bool transposes =
      RunOf(stage, input, depth) > std::max<double>(RunOf(stage, input, across), kLanes - 1);
  const std::vector<int>& along = transposes ? depth : across;
  return {transposes, RunsInVectors(stage, input, along), !stage.loops[along.back()].is_literal};
}

// The nest that it builds, outermost first:
//   work-groups:  parts of the depth, batches, tiles of rows, tiles of columns
//   slices of the depth, each of which first copies both inputs
//   work-items, the steps of one slice, and the registers
class ContractionRule {
 public:
  ContractionRule(Schedule& schedule, const Stage& stage, const Contraction& shape,
                  const std::vector<ProductSize>& sizes, Context& context)
      : schedule_(schedule),
        stage_(stage),
        shape_(shape),
        size_(sizes.front()),
        context_(context),
        tiling_(ChooseTiling(sizes, context.limits, stage.name, context.decisions)),
        block_(stage.block) {}

  absl::Status Apply(Epilogue& epilogue) {
    TC_RETURN_IF_ERROR(CutLoops(epilogue));
    const LoopList threads = {rows_[1], columns_[1]};
    const LoopList registers = {rows_[0], rows_[2], columns_[0], columns_[2]};
    // A partial tile runs whole, on zeros, which keeps guards out of the innermost loops.
    TC_ASSIGN_OR_RETURN(
        const Accumulation blocks,
        AccumulatePadded(schedule_, block_, slices_, {}, threads + registers, {slices_, steps_}));
    if (tiling_.parts == 1) epilogue.FuseIntoWriteBack(schedule_, context_);

    // A copy has its dimensions in the order of the loops.
    TC_RETURN_IF_ERROR(PutInOrder(schedule_, LoopList{steps_} + rows_ + columns_));
    // Packing a load renumbers the later ones of its buffer.
    const auto [first, second] = std::minmax(shape_.left, shape_.right);
    TC_ASSIGN_OR_RETURN(const BlockHandle second_copy, Share(blocks.update, second));
    TC_ASSIGN_OR_RETURN(const BlockHandle first_copy, Share(blocks.update, first));

    TC_RETURN_IF_ERROR(PutInOrder(schedule_, threads + LoopList{steps_} + registers));
    TC_RETURN_IF_ERROR(schedule_.Unroll(steps_.handle));
    TC_RETURN_IF_ERROR(
        Launch(schedule_, {threads, {registers[0], registers[1], registers[2]}, {registers[3]}}));
    TC_RETURN_IF_ERROR(LaunchTile(blocks.start, true));
    TC_RETURN_IF_ERROR(LaunchTile(block_, RunsInVectors(stage_, stage_.output, shape_.columns)));
    if (context_.decisions.Choose(stage_.name + ".read_ahead", slices_.size > 1 ? 1 : 0, {0, 1}) ==
        1) {
      for (const BlockHandle& copy : {second_copy, first_copy}) {
        TC_RETURN_IF_ERROR(schedule_.ReadAhead(copy, slices_.handle));
      }
    }
    // Last, because the divisions that fusing leaves slow down every proof.
    TC_ASSIGN_OR_RETURN(const StageLoop grid, FuseAll(schedule_, tiles_));
    // Some drivers take only 65,535 groups along y.
    const bool may_be_many = !IsLiteral(parts_);
    for (const StageLoop& parts : parts_)
      TC_RETURN_IF_ERROR(schedule_.Bind(parts.handle, may_be_many ? "blockIdx.x" : "blockIdx.y"));
    return schedule_.Bind(grid.handle, may_be_many ? "blockIdx.y" : "blockIdx.x");
  }

 private:
  absl::StatusOr<LoopList> FuseAndSplit(const std::vector<int>& loops,
                                        const std::vector<int64_t>& factors) {
    TC_ASSIGN_OR_RETURN(const StageLoop fused, FuseAll(schedule_, LoopsAt(stage_, loops)));
    return SplitInto(schedule_, fused, factors);
  }

  absl::Status CutLoops(Epilogue& epilogue) {
    const LoopList batches = LoopsAt(stage_, shape_.batches);
    TC_RETURN_IF_ERROR(PutInOrder(schedule_, batches + LoopsAt(stage_, shape_.rows) +
                                                 LoopsAt(stage_, shape_.columns) +
                                                 LoopsAt(stage_, shape_.depth)));
    const int64_t slices =
        CeilDiv(static_cast<int64_t>(size_.depth), tiling_.parts * tiling_.steps);
    // Of a depth that is not known, the parts take the slices in turn.
    const bool takes_turns = size_.depth_to_cut < size_.depth;
    std::vector<int64_t> depth_factors = {tiling_.steps};
    if (tiling_.parts > 1) depth_factors = {takes_turns ? tiling_.parts : slices, tiling_.steps};
    TC_ASSIGN_OR_RETURN(LoopList depth, FuseAndSplit(shape_.depth, depth_factors));
    if (tiling_.parts > 1 && takes_turns) std::swap(depth[0], depth[1]);
    steps_ = depth.back();
    slices_ = depth[depth.size() - 2];
    depth.resize(depth.size() - 2);
    if (!depth.empty()) {
      TC_RETURN_IF_ERROR(PutInOrder(schedule_, depth + batches + LoopsAt(stage_, shape_.rows) +
                                                   LoopsAt(stage_, shape_.columns)));
      TC_ASSIGN_OR_RETURN(block_, schedule_.Rfactor(depth[0].handle, 0));
      TC_ASSIGN_OR_RETURN(const Stage total, ReadStage(schedule_, stage_.block));
      TC_ASSIGN_OR_RETURN(const Stage flat, Flatten(schedule_, total));
      TC_RETURN_IF_ERROR(ApplyColumns(schedule_, flat, epilogue, context_));
    }
    const auto factors = [](const Side& side) {
      return std::vector{side.vectors(), side.threads, side.lanes()};
    };
    TC_ASSIGN_OR_RETURN(const LoopList rows, FuseAndSplit(shape_.rows, factors(tiling_.rows)));
    TC_ASSIGN_OR_RETURN(const LoopList columns,
                        FuseAndSplit(shape_.columns, factors(tiling_.columns)));
    rows_ = {rows.begin() + 1, rows.end()};
    columns_ = {columns.begin() + 1, columns.end()};
    parts_ = depth;
    tiles_ = batches + LoopList{rows[0], columns[0]};
    return PutInOrder(schedule_, tiles_ + LoopList{slices_, rows_[1], columns_[1], steps_, rows_[0],
                                                   rows_[2], columns_[0], columns_[2]});
  }

  // Has the whole work-group copy a slice of an input into local memory.
  absl::StatusOr<BlockHandle> Share(const BlockHandle& update, int position) {
    const Operand& input = stage_.inputs[position];
    const Copying& copying = position == shape_.left ? size_.left : size_.right;
    TC_ASSIGN_OR_RETURN(const BlockHandle copy,
                        schedule_.Pack(update, input.buffer, steps_.handle, input.occurrence));
    TC_RETURN_IF_ERROR(schedule_.SetScope(copy, 0, "shared"));
    TC_ASSIGN_OR_RETURN(const LoopList loops, InnerLoopsOf(schedule_, copy, 4));
    TC_ASSIGN_OR_RETURN(const StageLoop across,
                        FuseAll(schedule_, {loops.begin() + 1, loops.end()}));
    LoopList nest = {loops[0], across};
    if (copying.transposes) {
      std::swap(nest[0], nest[1]);
      // Neighbouring steps must lie in other banks.
      TC_RETURN_IF_ERROR(schedule_.StorageAlign(copy, 0, 0, kBanks, kLanes));
    }
    TC_ASSIGN_OR_RETURN(const Dealt dealt, Deal(schedule_, nest, copying.has_vectors ? kLanes : 1,
                                                {tiling_.rows.threads, tiling_.columns.threads}));
    TC_RETURN_IF_ERROR(Launch(schedule_, dealt));
    return copy;
  }

  // For the blocks that start the accumulators and write them back.
  absl::Status LaunchTile(const BlockHandle& block, bool has_vectors) {
    TC_ASSIGN_OR_RETURN(const LoopList loops, InnerLoopsOf(schedule_, block, 6));
    const auto lanes = loops.end() - (has_vectors ? 1 : 0);
    return Launch(schedule_,
                  {{loops[0], loops[1]}, {loops.begin() + 2, lanes}, {lanes, loops.end()}});
  }

  Schedule& schedule_;
  const Stage& stage_;
  const Contraction& shape_;
  const ProductSize size_;
  Context& context_;
  const Tiling tiling_;
  BlockHandle block_;  // That sums one part.
  // Each has the vectors, the threads and the lanes.
  LoopList rows_;
  LoopList columns_;
  LoopList parts_;  // Empty if the depth is whole.
  LoopList tiles_;
  StageLoop slices_;
  StageLoop steps_;
};

// The sizes to plan for. Where the call gives them, the results double in two steps.
std::vector<ProductSize> SizesOf(const Stage& stage, const Contraction& shape,
                                 const Context& context) {
  const LoopList depth = LoopsAt(stage, shape.depth);
  ProductSize size{.depth = CountOf(depth),
                   .bytes = stage.widest_bytes,
                   .left = CopyingOf(stage, shape.left, shape.rows, shape.depth),
                   .right = CopyingOf(stage, shape.right, shape.columns, shape.depth)};
  std::vector<double*> open;
  for (const auto& [count, loops] : {std::pair(&size.rows, &shape.rows),
                                     {&size.columns, &shape.columns},
                                     {&size.batches, &shape.batches}}) {
    const LoopList list = LoopsAt(stage, *loops);
    *count = LeastCountOf(list);
    if (IsLiteral(list)) continue;
    // Sides that grow together leave the batches alone.
    if (count != &size.batches || open.empty()) open.push_back(count);
    if (count != &size.batches) *count = std::max(*count, 16.0);
  }
  // A depth that the call gives is taken to be great if the results are few.
  if (!IsLiteral(depth)) size.depth *= open.empty() ? 64 : 2;
  if (IsLiteral(depth) || (open.empty() && depth.size() == 1)) {
    size.depth_to_cut = size.depth;
  } else if (depth.size() == 1 && shape.batches.empty()) {
    size.depth_to_cut = kDepthForParts;
  }
  std::vector<ProductSize> sizes = {size};
  const double plenty = 8 * context.compute_units() * 128 * 128;
  while (!open.empty() && size.batches * size.rows * size.columns < plenty) {
    for (double* count : open) *count *= open.size() > 1 ? 1.19 : 1.41;
    // With such a depth, the version for many results serves the shallow calls too.
    if (!IsLiteral(depth) && size.rows * size.columns > plenty / 8) size.depth_to_cut = 0;
    sizes.push_back(size);
  }
  return sizes;
}

// On the call's sizes: that the stage has more results than `size` and a little.
absl::StatusOr<std::string> HasMoreResults(const Schedule& schedule, const Stage& stage,
                                           const ProductSize& size) {
  Expr results = Index(1);
  for (const StageLoop& loop : stage.loops) {
    TC_ASSIGN_OR_RETURN(const Site site, schedule.Find(loop.handle));
    if (!loop.is_reduction) results = results * site.loop().extent;
  }
  const auto most = static_cast<int64_t>(1.19 * size.batches * size.rows * size.columns);
  return ToScript(Lt(Index(most), results));
}

// Leaves the stage and its epilogue for where `condition` holds, and gives their copies.
absl::StatusOr<Stage> OtherVersion(Schedule& schedule, const Stage& stage, Epilogue& epilogue,
                                   const std::string& condition) {
  TC_ASSIGN_OR_RETURN(const Schedule::Blocks copies,
                      schedule.Specialize(stage.loops[0].handle, condition, epilogue.block));
  if (copies.size() != (epilogue.block ? 2 : 1)) return Refuse("other stages come in between");
  if (epilogue.block) epilogue.block = copies[1];
  return ReadStage(schedule, copies[0]);
}

absl::Status ApplyVersions(Schedule& schedule, Stage stage, const Contraction& shape,
                           std::vector<std::vector<ProductSize>> runs, Epilogue& epilogue,
                           Context& context) {
  // The first version also takes the depths that are too small to cut.
  std::string is_shallow;
  if (const ProductSize& size = runs[0][0];
      0 < size.depth_to_cut && size.depth_to_cut < size.depth) {
    TC_ASSIGN_OR_RETURN(const Site depth, schedule.Find(stage.loops[shape.depth[0]].handle));
    is_shallow = " or " + ToScript(Lt(depth.loop().extent, Index(kDepthForParts)));
  }
  Epilogue own = epilogue;
  for (; !runs.empty(); runs.pop_back()) {
    Stage next;
    Epilogue next_epilogue = {own.block};
    if (runs.size() > 1) {
      TC_ASSIGN_OR_RETURN(const std::string condition,
                          HasMoreResults(schedule, stage, runs[runs.size() - 2].back()));
      TC_ASSIGN_OR_RETURN(next, OtherVersion(schedule, stage, next_epilogue,
                                             condition + std::exchange(is_shallow, "")));
      if (next.rank() != stage.rank()) return Refuse("its copy has other loops");
    }
    TC_RETURN_IF_ERROR(ContractionRule(schedule, stage, shape, runs.back(), context).Apply(own));
    if (own.block && !own.is_fused) return Refuse("its epilogue does not fuse");
    stage = std::move(next);
    own = next_epilogue;
  }
  epilogue.is_fused = epilogue.block.has_value();
  return absl::OkStatus();
}

std::optional<Contraction> MatchPair(const Stage& stage, int left, int right) {
  const Operand& a = stage.inputs[left];
  const Operand& b = stage.inputs[right];
  const auto spatial = [&](absl::FunctionRef<bool(bool, bool)> test) {
    return LoopsByStride(stage, stage.output, [&](int i) {
      const bool repeats = stage.loops[i].size > 1;
      return !stage.loops[i].is_reduction && test(repeats && a.Uses(i), repeats && b.Uses(i));
    });
  };
  Contraction shape{left, right};
  shape.batches = spatial([](bool in_a, bool in_b) { return in_a == in_b; });
  shape.rows = spatial([](bool in_a, bool in_b) { return in_a && !in_b; });
  shape.columns = spatial([](bool in_a, bool in_b) { return in_b && !in_a; });
  // The depth runs in the order of an input that is contiguous along it, or else of the smaller.
  const auto rank = [&](const Operand& input) {
    const int fastest = FastestLoopOf(stage, input);
    return std::pair(fastest < 0 || !stage.loops[fastest].is_reduction, NominalBytes(input.buffer));
  };
  shape.depth = LoopsByStride(stage, rank(a) <= rank(b) ? a : b,
                              [&](int i) { return stage.loops[i].is_reduction; });
  const auto is_reduced = [&](const Operand& input) {
    return std::any_of(shape.depth.begin(), shape.depth.end(),
                       [&](int i) { return input.Uses(i); });
  };
  if (CountAt(stage, shape.rows) < kLeastReuse || CountAt(stage, shape.columns) < kLeastReuse ||
      CountAt(stage, shape.depth) < kLanes || !is_reduced(a) || !is_reduced(b)) {
    return std::nullopt;
  }
  if (std::abs(stage.output.strides[shape.rows.back()]) <
      std::abs(stage.output.strides[shape.columns.back()])) {
    std::swap(shape.left, shape.right);
    std::swap(shape.rows, shape.columns);
  }
  return shape;
}

}  // namespace

std::optional<Contraction> MatchContraction(const Stage& stage) {
  // More inputs than this make a stencil, not a product.
  constexpr int kMostInputs = 6;
  const int count = static_cast<int>(stage.inputs.size());
  if (!stage.is_reduction() || stage.output_count != 1 || count > kMostInputs) return std::nullopt;
  for (int left = 0; left < count; ++left) {
    for (int right = left + 1; right < count; ++right) {
      if (auto shape = MatchPair(stage, left, right)) return shape;
    }
  }
  return std::nullopt;
}

absl::Status ApplyContraction(Schedule& schedule, const Stage& stage, const Contraction& shape,
                              Epilogue& epilogue, Context& context) {
  std::vector<ProductSize> sizes = SizesOf(stage, shape, context);
  if (TilingsOf(sizes[0], context.limits).empty())
    return Refuse("no tile fits the limits of the device");
  if (sizes.size() > 1 && context.Attempt(schedule, "versions by size", [&](Schedule& trial) {
        return ApplyVersions(trial, stage, shape, DivideAmongTilings(sizes, context.limits),
                             epilogue, context);
      })) {
    return absl::OkStatus();
  }
  if (context.Attempt(schedule, "tiles", [&](Schedule& trial) {
        return ContractionRule(trial, stage, shape, sizes, context).Apply(epilogue);
      })) {
    return absl::OkStatus();
  }
  // Not every reduction can be cut.
  for (ProductSize& size : sizes) size.depth_to_cut = 0;
  return ContractionRule(schedule, stage, shape, sizes, context).Apply(epilogue);
}

}  // namespace tensorc::gpu
