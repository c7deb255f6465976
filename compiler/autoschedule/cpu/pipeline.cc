#include "compiler/autoschedule/cpu/pipeline.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "compiler/autoschedule/cpu/map_rule.h"
#include "compiler/autoschedule/cpu/reduction_rule.h"
#include "compiler/autoschedule/loops.h"
#include "compiler/autoschedule/versions.h"
#include "compiler/ir/traverse.h"

namespace tensorc {
namespace {

// Divisible by the row counts of the usual register tiles.
constexpr int64_t kContractionRows = 24;
// With fewer, the rows of a halo are too large a share of the work.
constexpr int64_t kRowsPerHalo = 16;
// With fewer rows in a task, packing the other operand is too large a share of the work.
constexpr double kRowsPerPacking = 1536;

// Of sums of groups. Their tiles all have this width, so that every version packs its weights
// alike.
constexpr int64_t kGroupVectors = 2;
// Up to this many of them go one at a time, and not through a tile that is mostly empty.
constexpr int64_t kFewGroupRows = 6;

class PipelineRule {
 public:
  PipelineRule(Schedule& schedule, const Dataflow& flow, const Pipeline& pipeline,
               RuleContext& context, const PipelineRule* outer = nullptr)
      : outer_(outer),
        schedule_(schedule),
        flow_(flow),
        pipeline_(pipeline),
        context_(context),
        last_(*flow.stage(pipeline.members[0])) {
    for (const int row : pipeline.rows) row_count_ *= static_cast<double>(last_.loops[row].size);
    for (const int node : pipeline.members) {
      const Stage& stage = *flow.stage(node);
      cycles_ += CyclesOfMap(stage, context);
      row_bytes_ =
          std::max(row_bytes_, stage.SpatialIterations() * stage.widest_bytes / row_count_);
      contracts_ |= stage.is_deep_contraction() || pipeline.sums_groups;
      packs_ |=
          stage.is_deep_contraction() && std::ranges::none_of(stage.inputs, &Operand::is_constant);
      for (const Operand& input : stage.inputs) {
        if (!stage.is_reduction() || stage.ReuseOf(input) > 1 || pipeline.halos > 0) continue;
        row_bytes_ =
            std::max(row_bytes_, stage.Iterations() * input.buffer->type.bytes() / row_count_);
      }
    }
  }

  absl::Status Apply() {
    TC_RETURN_IF_ERROR(CutRows());
    const LoopList outside = tasks_ + in_task_;
    if (outside.empty()) return Refuse("all rows fit in one tile");
    for (size_t i = 1; i < pipeline_.members.size(); ++i) {
      TC_RETURN_IF_ERROR(
          schedule_.ComputeAt(flow_.stage(pipeline_.members[i])->block, outside.back().handle));
    }
    if (pipeline_.halos > 0 && !contracts_) AlignRows();
    const auto schedule_members = [&](auto is_due) -> absl::Status {
      for (const int node : pipeline_.members) {
        const Stage& stage = *flow_.stage(node);
        if (std::ranges::count(done_, stage.block) == 0 && is_due(stage))
          TC_RETURN_IF_ERROR(ScheduleMember(node));
      }
      return absl::OkStatus();
    };
    TC_RETURN_IF_ERROR(schedule_members(std::mem_fn(&Stage::is_deep_contraction)));
    if (contracts_ && pipeline_.halos == 0 && !pipeline_.sums_groups)
      TC_RETURN_IF_ERROR(PipeBetweenContractions(outside.back().handle));
    TC_RETURN_IF_ERROR(schedule_members(std::mem_fn(&Stage::is_reduction)));
    TC_RETURN_IF_ERROR(schedule_members([](const Stage&) { return true; }));
    if (outer_ != nullptr) return absl::OkStatus();
    if (!packs_ && !pipeline_.sums_groups) {
      const LoopHandle& tile = outside.back().handle;
      TC_RETURN_IF_ERROR(contracts_ ? PrefetchBesideContraction(tile) : PrefetchRows(tile));
    }
    return RunInParallel(schedule_, tasks_);
  }

 private:
  // With its halo a row is seldom whole cache lines long, and each vector would straddle two.
  void AlignRows() {
    constexpr int64_t kLinesInLongRow = 8;
    for (const int node : pipeline_.members | std::views::drop(1)) {
      const Stage& stage = *flow_.stage(node);
      const std::vector<Expr>& shape = stage.output.buffer->shape;
      const int64_t line = context_.cpu.cache_line_bytes / stage.output.buffer->type.bytes();
      if (shape.size() < 2 || NominalExtent(shape.back()) < kLinesInLongRow * line) continue;
      context_.Record("aligned rows",
                      schedule_.StorageAlign(stage.block, 0, std::ssize(shape) - 2, line, 0));
    }
  }

  // A contraction wants more rows than the first-level cache holds. The stages around it go through
  // those a few at a time.
  absl::Status PipeBetweenContractions(const LoopHandle& tile) {
    TC_ASSIGN_OR_RETURN(const Site site, schedule_.Find(tile));
    const Dataflow flow(schedule_, Descent::kIntoAllLoops, site.loop().body);
    std::vector<bool> taken(flow.size());
    for (int node = 0; node < flow.size(); ++node)
      taken[node] = flow.stage(node) == nullptr || flow.stage(node)->is_deep_contraction();
    for (int node = flow.size(); node-- > 0;) {
      if (taken[node]) continue;
      const Pipeline inner = FindPipeline(flow, node, taken, context_);
      const auto apply = [&](Schedule& trial) {
        return PipelineRule(trial, flow, inner, context_, this).Apply();
      };
      if (inner.members.size() < 2 || !context_.Attempt(schedule_, "inner pipeline", apply))
        continue;
      for (const int member : inner.members) {
        taken[member] = true;
        done_.push_back(flow.stage(member)->block);
      }
    }
    return absl::OkStatus();
  }

  // Of the loop along which the stages are contiguous, where that is a row too.
  absl::StatusOr<Halves> CutWidth(const StageLoop& loop) {
    const int64_t lanes = context_.LanesFor(last_.widest_bytes);
    const double room = static_cast<double>(context_.cpu.l2_bytes) / 4 / row_bytes_ /
                        static_cast<double>(std::max<int64_t>(kRowsPerHalo * pipeline_.halos, 1));
    int64_t most =
        std::clamp(static_cast<int64_t>(room) / (4 * lanes), int64_t{1}, int64_t{32}) * 4 * lanes;
    if (contracts_ && pipeline_.halos > 0) {
      // Narrow tiles can be tall, and so have little halo.
      const int64_t line = context_.cpu.cache_line_bytes / last_.widest_bytes;
      most = loop.size < 6 * line ? loop.size : loop.size % (3 * line) == 0 ? 3 * line : 2 * line;
    }
    if (pipeline_.sums_groups) most = kGroupVectors * lanes;
    const int64_t width = context_.decisions.Choose(
        last_.name + ".width", most, {std::max(most / 4, lanes), most / 2, most * 2});
    if (loop.is_literal && loop.size <= width) return Halves{{}, {loop}};
    return SplitBy(schedule_, loop, width);
  }

  int64_t RowsInTile(double bytes_of_row, int64_t rows_in_line) {
    int64_t rows =
        static_cast<int64_t>(static_cast<double>(context_.cpu.l1_bytes) / 8 / bytes_of_row);
    if (pipeline_.halos > 0) rows = std::max(rows, kRowsPerHalo * pipeline_.halos);
    // Pixels of a few channels make vectors only in whole lines.
    constexpr int64_t kMostChannels = 4;
    const int contiguous = ContiguousLoopOf(last_);
    if (pipeline_.halos > 0 && contiguous >= 0 && last_.loops[contiguous].size <= kMostChannels) {
      rows = std::max(rows, kRowsPerHalo * rows_in_line);
    }
    if (contracts_) rows = kContractionRows;
    if (contracts_ && pipeline_.halos > 0) {
      const auto lines =
          static_cast<int64_t>(static_cast<double>(context_.cpu.l2_bytes) / 4 / bytes_of_row) /
          rows_in_line;
      rows = std::clamp(lines, kRowsPerHalo / 4, kRowsPerHalo) * rows_in_line;
    }
    rows = std::max<int64_t>(rows, 1);
    return context_.decisions.Choose(last_.name + ".rows", rows,
                                     {std::max<int64_t>(rows / 2, 1), rows * 2, rows * 4});
  }

  // Columns go outside, so that weights are read once and rows again from cache.
  absl::Status CutGroupSums(LoopList rows, const LoopList& others, const Halves& width) {
    Halves tile;
    const bool are_few =
        !rows.empty() && !rows.back().is_literal && rows.back().size <= kFewGroupRows;
    if (!rows.empty() && !are_few) {
      TC_ASSIGN_OR_RETURN(tile, SplitBy(schedule_, rows.back(), kContractionRows));
      rows.pop_back();
    }
    if (!width.outer.empty()) columns_ = width.outer.back();
    tasks_ = width.outer;
    LoopList& of_rows = are_few ? in_task_ : tasks_;
    of_rows = of_rows + rows + tile.outer;
    return PutInOrder(schedule_, tasks_ + in_task_ + tile.inner + others + width.inner);
  }

  absl::Status CutRows() {
    const int contiguous = ContiguousLoopOf(last_);
    LoopList rows;
    LoopList others;
    Halves width;
    for (int i = 0; i < last_.rank(); ++i) {
      if (std::find(pipeline_.rows.begin(), pipeline_.rows.end(), i) == pipeline_.rows.end()) {
        others.push_back(last_.loops[i]);
      } else if (i == contiguous &&
                 (pipeline_.rows.size() > 1 || !last_.is_reduction() || pipeline_.sums_groups)) {
        TC_ASSIGN_OR_RETURN(width, CutWidth(last_.loops[i]));
      } else {
        rows.push_back(last_.loops[i]);
      }
    }
    if (pipeline_.sums_groups) return CutGroupSums(rows, others, width);
    const int64_t height =
        RowsInTile(row_bytes_ * CountOf(width.inner), rows.size() > 1 ? rows.back().size : 1);
    Halves tile;
    if (contracts_ && !rows.empty() && rows.back().size > height) {
      TC_ASSIGN_OR_RETURN(tile, SplitBy(schedule_, rows.back(), height));
      tile.outer = LoopList(rows.begin(), rows.end() - 1) + tile.outer;
    } else {
      TC_ASSIGN_OR_RETURN(tile, DivideNest(schedule_, rows, static_cast<double>(height)));
    }
    const LoopList tiles = tile.outer + width.outer;
    double per_task = std::ceil(CountOf(tiles) * kLeastTaskCycles / cycles_);
    planned_per_task_ = per_task;
    if (packs_ && !tiles.empty()) {
      const auto for_packing = [&](double cores) {
        return std::max(
            per_task,
            std::min({kRowsPerPacking / static_cast<double>(height),
                      static_cast<double>(tiles.back().size),
                      std::max(LeastCountOf(tiles), std::min(CountOf(tiles), 64.0)) / 2 / cores}));
      };
      // The members' tiles, and so the order of their sums, follow from the planned count alone.
      planned_per_task_ = for_packing(kPlannedCores);
      per_task = std::max(for_packing(static_cast<double>(context_.cpu.cores)),
                          std::min(planned_per_task_, 2.0));
    }
    if (!tiles.empty())
      planned_per_task_ = std::min(planned_per_task_, static_cast<double>(tiles.back().size));
    TC_ASSIGN_OR_RETURN(const Halves tasks, DivideNest(schedule_, tiles, per_task));
    tasks_ = tasks.outer;
    in_task_ = tasks.inner;
    return PutInOrder(schedule_, tasks_ + in_task_ + tile.inner + others + width.inner);
  }

  // The innermost serial loop of the member that does the most arithmetic for its rows.
  absl::StatusOr<std::optional<LoopHandle>> BusiestLoop() const {
    const Stage* busiest = nullptr;
    for (const int node : pipeline_.members) {
      const Stage* stage = flow_.stage(node);
      if (!stage->is_reduction() &&
          (busiest == nullptr ||
           stage->Iterations() * stage->operations > busiest->Iterations() * busiest->operations)) {
        busiest = stage;
      }
    }
    std::optional<LoopHandle> found;
    if (busiest == nullptr) return found;
    TC_ASSIGN_OR_RETURN(const Site site, schedule_.Find(busiest->block));
    for (const For* loop : site.Loops()) {
      if (loop->kind == LoopKind::kSerial) found = schedule_.HandleOf(*loop);
    }
    return found;
  }

  // While a contraction works from cache, asks for what this tile uses after it, and for what the
  // next one uses up to there.
  absl::Status PrefetchBesideContraction(const LoopHandle& tile) {
    TC_ASSIGN_OR_RETURN(const Site site, schedule_.Find(tile));
    const std::vector<Stmt> nests = StmtsOf(site.loop().body);
    const auto busiest = std::ranges::max_element(nests, {}, CyclesAsWritten);
    std::optional<LoopHandle> busy;
    for (Stmt stmt = *busiest;
         stmt.As<For>() != nullptr && stmt.As<For>()->kind == LoopKind::kSerial;) {
      busy = schedule_.HandleOf(*stmt.As<For>());
      stmt = std::ranges::max(StmtsOf(stmt.As<For>()->body), {}, CyclesAsWritten);
    }
    if (!busy) return absl::OkStatus();
    BufferSet seen;
    ForEachStmt(site.stmt(), [&](const Stmt& stmt) {
      if (const auto* allocate = stmt.As<Allocate>()) seen.insert(allocate->buffer);
    });
    for (auto nest = nests.begin(); nest != nests.end(); ++nest) {
      ForEachStmt(*nest, [&](const Stmt& stmt) {
        if (stmt.As<Block>() == nullptr) return;
        for (const std::vector<Buffer>& buffers : {BuffersRead(stmt), BuffersWritten(stmt)}) {
          for (const Buffer& buffer : buffers) {
            if (buffer->scope != Scope::kGlobal ||
                NominalBytes(buffer) < static_cast<double>(context_.cpu.l2_bytes) / 2 ||
                !seen.insert(buffer).second)
              continue;
            context_.Record("prefetch",
                            schedule_.SpreadPrefetch(schedule_.HandleOf(*stmt.As<Block>()), buffer,
                                                     *busy, tile, nest > busiest ? 0 : 1));
          }
        }
      });
    }
    return absl::OkStatus();
  }

  // The passes over a row take turns, so left alone the memory would idle during all but two.
  absl::Status PrefetchRows(const LoopHandle& tile) {
    TC_ASSIGN_OR_RETURN(const auto busiest, BusiestLoop());
    if (!busiest || row_bytes_ * row_count_ < static_cast<double>(context_.cpu.l2_bytes) / 2 ||
        context_.decisions.Choose(last_.name + ".prefetch", 1, {0}) == 0) {
      return absl::OkStatus();
    }
    BufferSet seen;
    const auto ask = [&](const Stage& stage, const Operand& operand) {
      if (NominalBytes(operand.buffer) < row_bytes_ * row_count_ / 4 ||
          !seen.insert(operand.buffer).second)
        return;
      context_.Record("prefetch",
                      schedule_.SpreadPrefetch(stage.block, operand.buffer, *busiest, tile));
    };
    for (const int node : pipeline_.members) {
      const Stage& stage = *flow_.stage(node);
      if (stage.is_reduction()) continue;
      for (const Operand& input : stage.inputs) ask(stage, input);
    }
    ask(last_, last_.output);
    return absl::OkStatus();
  }

  absl::Status ScheduleMember(int node) {
    const BlockHandle block = done_.emplace_back(flow_.stage(node)->block);
    TC_ASSIGN_OR_RETURN(Stage stage, ReadStage(schedule_, block));
    if (!stage.is_reduction()) {
      ScheduleInnerMap(schedule_, block, context_);
      return absl::OkStatus();
    }
    ReductionSetting setting{Level::kInsideTask};
    if (const int epilogue = flow_.EpilogueOf(node);
        contracts_ && std::ranges::count(pipeline_.members, epilogue) > 0 &&
        std::ranges::count(done_, flow_.stage(epilogue)->block) == 0) {
      setting.epilogue = flow_.stage(epilogue)->block;
    }
    setting.next_weights = columns_;
    const PipelineRule& top = outer_ != nullptr ? *outer_ : *this;
    setting.outermost = (top.tasks_ + top.in_task_)[0].handle;
    if (!in_task_.empty() && planned_per_task_ >= 2) {
      setting.repetition = {in_task_.back().handle.var, std::floor(planned_per_task_)};
    }
    context_.Attempt(
        schedule_, "register tile inside a task", [&](Schedule& trial) -> absl::Status {
          TC_ASSIGN_OR_RETURN(const Stage straight, StraightenLoops(trial, stage));
          setting.tiles = RateRegisterTiles(straight, setting.repetition, context_);
          const auto is_whole = [&](const RegisterTile& tile) {
            return straight.output.strides[tile.vector_loop] == 1 && tile.vectors == kGroupVectors;
          };
          if (pipeline_.sums_groups && std::ranges::any_of(setting.tiles, is_whole))
            std::erase_if(setting.tiles, std::not_fn(is_whole));
          if (setting.tiles.empty()) return absl::OkStatus();
          TC_ASSIGN_OR_RETURN(const auto fused,
                              ApplyRegisterTile(trial, straight, setting, context_));
          done_.insert(done_.end(), fused.begin(), fused.end());
          return absl::OkStatus();
        });
    return absl::OkStatus();
  }

  const PipelineRule* outer_;  // In whose tile this one runs.
  Schedule& schedule_;
  const Dataflow& flow_;
  const Pipeline& pipeline_;
  RuleContext& context_;
  const Stage& last_;
  double row_count_ = 1;
  double row_bytes_ = 1;  // Of the widest stage.
  double cycles_ = 0;
  double planned_per_task_ = 1;  // Tiles of rows.
  bool contracts_ = false;
  bool packs_ = false;  // During the call.
  Schedule::Blocks done_;
  LoopList tasks_;
  LoopList in_task_;
  std::optional<StageLoop> columns_;  // Of sums of groups: each iteration has other weights.
};

// Attention of one new token to many old ones has no rows to make a tile of.
std::optional<std::string> WhenQueriesAreMany(const Position& at, const Pipeline& pipeline) {
  constexpr int64_t kFew = 1;
  std::vector<std::optional<std::string>> rows;
  for (const int row : pipeline.rows) {
    const StageLoop& loop = at.stage().loops[row];
    if (!loop.is_literal && loop.size > kFew) rows.push_back(LongerThan(at.schedule, loop, kFew));
  }
  for (const int node : pipeline.members) {
    const Stage& stage = *at.flow.stage(node);
    if (rows.empty() || !stage.is_deep_contraction() ||
        std::ranges::any_of(stage.inputs, &Operand::is_constant))
      continue;
    for (const StageLoop& loop : stage.loops) {
      const auto term = LongerThan(at.schedule, loop, kFew);
      if (!loop.is_literal && loop.size > kFew && std::ranges::count(rows, term) == 0)
        return rows.back();
    }
  }
  return std::nullopt;
}

// A short row wants several rows in a tile and one vector of accumulators. Contractions hide that.
std::optional<std::string> WhenLarge(const Position& at, const Pipeline& pipeline,
                                     const RuleContext& context) {
  constexpr int64_t kVectorsInShortRow = 2;
  const Stage& last = at.stage();
  if (pipeline.sums_groups && pipeline.rows.size() > 1) {
    const StageLoop& rows = last.loops[pipeline.rows.end()[-2]];
    return rows.size > kFewGroupRows ? LongerThan(at.schedule, rows, kFewGroupRows) : std::nullopt;
  }
  const auto contracts = [&](int node) { return at.flow.stage(node)->is_contraction(); };
  if (std::any_of(pipeline.members.begin(), pipeline.members.end(), contracts))
    return WhenQueriesAreMany(at, pipeline);
  LoopList along;
  for (int i = 0; i < last.rank(); ++i) {
    if (last.loops[i].size > 1 && std::count(pipeline.rows.begin(), pipeline.rows.end(), i) == 0)
      along.push_back(last.loops[i]);
  }
  if (along.size() != 1 || along[0].is_literal) return std::nullopt;
  return LongerThan(at.schedule, along[0],
                    kVectorsInShortRow * context.LanesFor(last.widest_bytes));
}

}  // namespace

void SplitAtTiles(Schedule& schedule, RuleContext& context) {
  const Dataflow flow(schedule);
  for (int node = 0; node < flow.size(); ++node) {
    const std::vector<int> readers = flow.ConsumersOf(node);
    if (readers.size() != 1 || !flow.stage(node)->is_contraction() ||
        flow.stage(node)->is_deep_contraction())
      continue;
    const Stage* reader = flow.stage(readers[0]);
    if (reader == nullptr || reader->is_reduction()) continue;
    context.Attempt(schedule, "tiles", [&](Schedule& trial) {
      return SplitAtDivisions(trial, *reader, flow.stage(node)->output.buffer).status();
    });
  }
}

absl::StatusOr<Plan> PlanPipeline(const Position& at, RuleContext& context) {
  const Dataflow& flow = at.flow;
  const Pipeline pipeline = FindPipeline(flow, at.node, at.taken, context);
  if (pipeline.members.size() < 2) return Refuse("no earlier stage shares its rows");
  const auto reductions = std::count_if(pipeline.members.begin(), pipeline.members.end(),
                                        [&](int node) { return flow.stage(node)->is_reduction(); });
  if (reductions <= 1 && (at.stage().is_reduction() || at.ReductionBefore(at.node) >= 0)) {
    return Refuse("one reduction fuses its elementwise neighbours better by itself");
  }
  Plan plan{pipeline.members};
  for (const int node : pipeline.members) {
    const Stage& stage = *flow.stage(node);
    const std::vector<RegisterTile> tiles = stage.is_contraction()
                                                ? RateRegisterTiles(stage, {}, context)
                                                : std::vector<RegisterTile>();
    // A halo is computed twice.
    const double repeats = node == at.node || pipeline.halos == 0 ? 1 : 1 + 2.0 / kRowsPerHalo;
    plan.cycles +=
        repeats * (tiles.empty() ? CyclesBesideProducer(stage, stage, context) : tiles[0].cycles);
  }
  if (const auto condition = WhenLarge(at, pipeline, context)) plan.conditions = {*condition};
  plan.apply = [pipeline, &flow, &context](Schedule& schedule) -> absl::StatusOr<Applied> {
    TC_RETURN_IF_ERROR(PipelineRule(schedule, flow, pipeline, context).Apply());
    return Applied{pipeline.members};
  };
  return plan;
}

}  // namespace tensorc
