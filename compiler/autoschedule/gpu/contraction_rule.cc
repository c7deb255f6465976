#include "compiler/autoschedule/gpu/contraction_rule.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"

#include "compiler/ir/ops.h"
#include "compiler/ir/traverse.h"

namespace tensorc::gpu {
namespace {

constexpr double kLeastReuse = 8;
// Of accumulators in one work-item.
constexpr int64_t kMostTileBytes = 256;
// Local memory has this many banks, of one float each.
constexpr int64_t kBanks = 32;

// One side of a work-group's tile. A work-item's vectors are a whole row of threads apart, so that
// neighbours read neighbouring vectors.
struct Side {
  int64_t vectors = 1;
  int64_t threads = 1;

  int64_t registers() const { return vectors * kLanes; }
  int64_t size() const { return registers() * threads; }
};

struct Tiling {
  Side rows;
  Side columns;

  int64_t threads() const { return rows.threads * columns.threads; }
  // Reads as 2'16'2'16.
  int64_t Code() const {
    return ((rows.vectors * 100 + rows.threads) * 10 + columns.vectors) * 100 + columns.threads;
  }
};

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
  const auto is_literal = [&](int loop) { return stage.loops[loop].is_literal; };
  const double run = RunOf(stage, input, loops);
  return loops.size() > 1 && run == CountAt(stage, loops) && std::fmod(run, kLanes) == 0 &&
         std::all_of(loops.begin(), loops.end(), is_literal);
}

// A size that the call gives is worth a GPU only if it is large.
double PlannedCountAt(const Stage& stage, const std::vector<int>& loops) {
  const auto is_unknown = [&](int loop) { return !stage.loops[loop].is_literal; };
  return CountAt(stage, loops) * (std::any_of(loops.begin(), loops.end(), is_unknown) ? 4 : 1);
}

// Indices of 32 bits leave a tile the registers that it needs, and only a bound on the sizes proves
// that they fit. So the nest gets a version for the sizes up to the highest such bound.
absl::Status SpecializeForNarrowIndices(Schedule& schedule, const LoopHandle& grid) {
  constexpr double kMostElements = 1 << 30;
  constexpr int64_t kLeastUsefulBound = 256;
  TC_ASSIGN_OR_RETURN(const Site site, schedule.Find(grid));
  const For& outermost = site.loop();
  std::vector<Buffer> buffers = BuffersRead(outermost.body);
  for (const Buffer& buffer : BuffersWritten(outermost.body)) buffers.push_back(buffer);
  std::set<std::string> sizes;
  int64_t bound = int64_t{1} << 30;
  for (const Buffer& buffer : buffers) {
    if (!buffer->strides.empty()) return absl::OkStatus();
    const std::vector<Var> own = VarsOf(ProductOf(buffer->shape));
    for (const Var& size : own) sizes.insert(size->text);
    const auto elements = [&] {
      VarMap largest;
      for (const Var& size : own) largest[size] = Index(bound);
      double count = 1;
      for (const Expr& extent : buffer->shape) {
        count *= static_cast<double>(NominalExtent(Substitute(extent, largest)));
      }
      return count;
    };
    while (bound > 0 && elements() > kMostElements) bound /= 2;
  }
  if (sizes.empty() || bound < kLeastUsefulBound) return absl::OkStatus();
  const std::string limit = absl::StrCat(" <= ", bound);
  const std::string condition = absl::StrJoin(sizes, limit + " and ") + limit;
  return schedule.Specialize(grid, condition).status();
}

// The nest that it builds, outermost first:
//   work-groups:  batches, tiles of rows, tiles of columns
//   slices of the depth, each of which first copies both inputs
//   work-items, the steps of one slice, and the registers
class ContractionRule {
 public:
  ContractionRule(Schedule& schedule, const Stage& stage, Contraction shape, Context& context)
      : schedule_(schedule), stage_(stage), shape_(std::move(shape)), context_(context) {}

  absl::Status Apply(Epilogue& epilogue) {
    TC_RETURN_IF_ERROR(ChooseTiling());
    TC_RETURN_IF_ERROR(CutLoops());
    const LoopList threads = {rows_[1], columns_[1]};
    const LoopList registers = {rows_[0], rows_[2], columns_[0], columns_[2]};
    // A partial tile runs whole, on zeros, which keeps guards out of the innermost loops.
    TC_ASSIGN_OR_RETURN(const Accumulation blocks,
                        Accumulate(schedule_, stage_.block, slices_, {}, threads + registers));
    epilogue.FuseIntoWriteBack(schedule_, context_);

    // A copy has its dimensions in the order of the loops.
    TC_RETURN_IF_ERROR(PutInOrder(schedule_, LoopList{steps_} + rows_ + columns_));
    // Packing a load renumbers the later ones of its buffer.
    const auto [first, second] = std::minmax(shape_.left, shape_.right);
    TC_ASSIGN_OR_RETURN(const BlockHandle second_copy, Share(blocks.update, second));
    TC_ASSIGN_OR_RETURN(const BlockHandle first_copy, Share(blocks.update, first));
    TC_RETURN_IF_ERROR(PutInOrder(schedule_, threads + LoopList{steps_} + registers));
    TC_RETURN_IF_ERROR(Launch(
        schedule_, {threads, {steps_, registers[0], registers[1], registers[2]}, {registers[3]}}));
    TC_RETURN_IF_ERROR(LaunchTile(blocks.start, true));
    TC_RETURN_IF_ERROR(
        LaunchTile(stage_.block, MovesInVectors(stage_, stage_.output, shape_.columns.back())));
    if (context_.decisions.Choose(stage_.name + ".read_ahead", slices_.size > 1 ? 1 : 0, {0, 1}) ==
        1) {
      for (const BlockHandle& copy : {second_copy, first_copy}) {
        TC_RETURN_IF_ERROR(schedule_.ReadAhead(copy, slices_.handle));
      }
    }
    context_.Record("narrow indices", SpecializeForNarrowIndices(schedule_, grid_.handle));
    return absl::OkStatus();
  }

 private:
  int64_t LocalBytes(const Tiling& tiling, int64_t steps) const {
    const auto padded = [](int64_t size) {
      return CeilDiv(size - kLanes, kBanks) * kBanks + kLanes;
    };
    return (padded(tiling.rows.size()) + padded(tiling.columns.size())) * steps *
           stage_.widest_bytes;
  }

  // The weights were fitted to a range of tiles on an NVIDIA H200.
  double CostOf(const Tiling& tiling) const {
    const auto inverse = [](int64_t a, int64_t b) {
      return 1 / static_cast<double>(a) + 1 / static_cast<double>(b);
    };
    const auto rows = static_cast<double>(tiling.rows.size());
    const auto columns = static_cast<double>(tiling.columns.size());
    const double tiles = CountAt(stage_, shape_.batches) *
                         std::ceil(PlannedCountAt(stage_, shape_.rows) / rows) *
                         std::ceil(PlannedCountAt(stage_, shape_.columns) / columns);
    // After a few waves, the compute units no longer move in step.
    const double waves =
        tiles < 4 * kComputeUnits ? std::ceil(tiles / kComputeUnits) : tiles / kComputeUnits + 0.5;
    const double local_loads = 2 * inverse(tiling.rows.registers(), tiling.columns.registers());
    const double global_loads = 12 * inverse(tiling.rows.size(), tiling.columns.size());
    const auto threads = static_cast<double>(tiling.threads());
    const double idle_lanes = std::max(1.0, kWarp / threads);
    const double stalls = std::pow(std::max(1.0, 256 / (waves * threads)), 0.5);
    return waves * rows * columns * (1 + local_loads + global_loads) * idle_lanes * stalls;
  }

  absl::Status ChooseTiling() {
    std::vector<Side> sides;
    for (const int64_t threads : {16, 8, 4, 2})
      sides.insert(sides.end(), {{2, threads}, {1, threads}});
    std::vector<Tiling> tilings;
    std::vector<Decisions::Option> options;
    for (const Side& columns : sides) {
      for (const Side& rows : sides) {
        const Tiling tiling{rows, columns};
        if (tiling.threads() > context_.limits.max_work_group ||
            rows.registers() * columns.registers() * stage_.widest_bytes > kMostTileBytes ||
            LocalBytes(tiling, kLanes) > context_.limits.local_memory_bytes) {
          continue;
        }
        tilings.push_back(tiling);
        options.push_back({tiling.Code(), CostOf(tiling)});
      }
    }
    if (options.empty()) return Refuse("no tile fits the limits of the device");
    const int64_t code = context_.decisions.Choose(stage_.name + ".tile", options);
    for (const Tiling& tiling : tilings) {
      if (tiling.Code() == code) tiling_ = tiling;
    }
    return absl::OkStatus();
  }

  int64_t ChooseSteps() {
    const double depth = CountAt(stage_, shape_.depth);
    const double copied = static_cast<double>(tiling_.rows.size() + tiling_.columns.size()) /
                          static_cast<double>(tiling_.threads());
    const auto accumulators =
        static_cast<double>(tiling_.rows.registers() * tiling_.columns.registers());
    std::vector<Decisions::Option> options;
    for (const int64_t count : {16, 8, 4}) {
      if (LocalBytes(tiling_, count) > context_.limits.local_memory_bytes) continue;
      const auto steps = static_cast<double>(count);
      // What is read ahead takes registers, and past 128 of those fewer work-groups fit.
      const double registers = accumulators + copied * steps;
      const double crowding = registers > 88 ? 1.3 : (registers > 72 ? 1.13 : 1);
      options.push_back({count, std::ceil(depth / steps) * (steps + 1.5) * crowding});
    }
    return context_.decisions.Choose(stage_.name + ".steps", options);
  }

  absl::StatusOr<LoopList> FuseAndSplit(const std::vector<int>& loops,
                                        const std::vector<int64_t>& factors) {
    TC_ASSIGN_OR_RETURN(const StageLoop fused, FuseAll(schedule_, LoopsAt(stage_, loops)));
    return SplitInto(schedule_, fused, factors);
  }

  absl::Status CutLoops() {
    const LoopList batches = LoopsAt(stage_, shape_.batches);
    TC_RETURN_IF_ERROR(PutInOrder(schedule_, batches + LoopsAt(stage_, shape_.rows) +
                                                 LoopsAt(stage_, shape_.columns) +
                                                 LoopsAt(stage_, shape_.depth)));
    TC_ASSIGN_OR_RETURN(
        const LoopList rows,
        FuseAndSplit(shape_.rows, {tiling_.rows.vectors, tiling_.rows.threads, kLanes}));
    TC_ASSIGN_OR_RETURN(
        const LoopList columns,
        FuseAndSplit(shape_.columns, {tiling_.columns.vectors, tiling_.columns.threads, kLanes}));
    TC_ASSIGN_OR_RETURN(const LoopList depth, FuseAndSplit(shape_.depth, {ChooseSteps()}));
    rows_ = {rows.begin() + 1, rows.end()};
    columns_ = {columns.begin() + 1, columns.end()};
    slices_ = depth[0];
    steps_ = depth[1];
    const LoopList tiles = batches + LoopList{rows[0], columns[0]};
    TC_RETURN_IF_ERROR(
        PutInOrder(schedule_, tiles + LoopList{slices_, rows_[1], columns_[1], steps_, rows_[0],
                                               rows_[2], columns_[0], columns_[2]}));
    TC_ASSIGN_OR_RETURN(grid_, FuseAll(schedule_, tiles));
    return schedule_.Bind(grid_.handle, "blockIdx.x");
  }

  // Has the whole work-group copy a slice of an input into local memory.
  absl::StatusOr<BlockHandle> Share(const BlockHandle& update, int position) {
    const Operand& input = stage_.inputs[position];
    TC_ASSIGN_OR_RETURN(const BlockHandle copy,
                        schedule_.Pack(update, input.buffer, steps_.handle, input.occurrence));
    TC_RETURN_IF_ERROR(schedule_.SetScope(copy, 0, "shared"));
    TC_ASSIGN_OR_RETURN(LoopList nest, InnerLoopsOf(schedule_, copy, 4));
    const std::vector<int>& across = position == shape_.left ? shape_.rows : shape_.columns;
    const bool runs_along_depth = RunOf(stage_, input, shape_.depth) >
                                  std::max<double>(RunOf(stage_, input, across), kLanes - 1);
    if (runs_along_depth) {
      std::rotate(nest.begin(), nest.begin() + 1, nest.end());
      // The copy transposes, so neighbouring steps must lie in other banks.
      TC_RETURN_IF_ERROR(schedule_.StorageAlign(copy, 0, 0, kBanks, kLanes));
    }
    const bool has_vectors = RunsInVectors(stage_, input, runs_along_depth ? shape_.depth : across);
    TC_ASSIGN_OR_RETURN(const Dealt dealt, Deal(schedule_, nest, has_vectors ? kLanes : 1,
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
  const Contraction shape_;
  Context& context_;
  Tiling tiling_;
  // Each has the vectors, the threads and the lanes.
  LoopList rows_;
  LoopList columns_;
  StageLoop grid_;
  StageLoop slices_;
  StageLoop steps_;
};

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
  const Operand& smaller = NominalBytes(a.buffer) <= NominalBytes(b.buffer) ? a : b;
  shape.depth = LoopsByStride(stage, smaller, [&](int i) { return stage.loops[i].is_reduction; });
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
  return ContractionRule(schedule, stage, shape, context).Apply(epilogue);
}

}  // namespace tensorc::gpu
