#include "compiler/schedule/schedule.h"

#include <atomic>
#include <unordered_set>

#include "absl/strings/str_join.h"
#include "compiler/analysis/bounds.h"
#include "compiler/analysis/first_reads.h"
#include "compiler/analysis/named_products.h"
#include "compiler/analysis/privatize.h"
#include "compiler/analysis/verify.h"
#include "compiler/base/cancellation.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/traverse.h"
#include "compiler/schedule/call.h"
#include "compiler/schedule/edit/nest.h"
#include "compiler/schedule/legalize.h"
#include "compiler/schedule/primitives.h"
#include "compiler/schedule/queries.h"

namespace tensorc {
namespace {

constexpr char kForeign[] = "the handle belongs to another schedule";

absl::Status NoSuchPrimitive(absl::string_view name) {
  // Shorthands of TVM's, and the steps that they stand for.
  static constexpr std::pair<const char*, const char*> kInstead[] = {
      {"read_at", "cache_read and compute_at"},
      {"write_at", "cache_write and reverse_compute_at"},
      {"reindex_cache_read", "reindex, transform_layout and set_scope"},
      {"reindex_cache_write", "reindex, transform_layout and set_scope"},
      {"reorder_block_iter_var", "transform_block_layout"},
      {"fuse_reduction_epilogue", "reverse_compute_at"}};
  for (const auto& [shorthand, steps] : kInstead) {
    if (name == shorthand)
      return Refuse("there is no schedule primitive '", name, "'; use ", steps);
  }
  return Refuse("there is no schedule primitive '", name, "'");
}

void ForEachHandle(const Value::List& values, absl::FunctionRef<void(const Value&)> visit) {
  for (const Value& value : values) {
    if (const auto* items = value.As<Value::List>()) ForEachHandle(*items, visit);
    if (value.As<LoopHandle>() != nullptr || value.As<BlockHandle>() != nullptr) visit(value);
  }
}

Value::List HandlesOf(const Outcome& outcome, int64_t schedule) {
  Value::List handles;
  for (const Var& var : outcome.loops) handles.emplace_back(LoopHandle{schedule, var});
  for (const int64_t id : outcome.blocks) handles.emplace_back(BlockHandle{schedule, id});
  return handles;
}

// Adds to `trace` the queries that lead to each handle among `values` that it has not met.
absl::Status TraceTheWayTo(const Value::List& values, const Func& func, int64_t schedule,
                           Trace& trace) {
  Value::List handles;
  ForEachHandle(values, [&](const Value& handle) { handles.push_back(handle); });
  for (const Value& handle : handles) {
    if (trace.Defines(handle)) continue;
    TC_ASSIGN_OR_RETURN(const QueryCall query, QueryThatFinds(func, handle, schedule));
    TC_RETURN_IF_ERROR(TraceTheWayTo(query.args, func, schedule, trace));
    const Primitive* primitive = PrimitiveNamed(query.name);
    TC_ASSIGN_OR_RETURN(const Outcome found, primitive->run(func, {query.args}));
    trace.Add({primitive, query.args, HandlesOf(found, schedule)});
  }
  return absl::OkStatus();
}

absl::Status Explain(const Func& func, const Primitive& primitive, const Value::List& args,
                     const absl::Status& reason, bool shows_place) {
  Marks marks;
  std::vector<std::string> places;
  ForEachHandle(args, [&](const Value& handle) {
    if (const auto* loop = handle.As<LoopHandle>()) {
      marks.loops.push_back(loop->var);
      places.push_back(absl::StrCat("loop '", loop->var->text, "'"));
      return;
    }
    const absl::StatusOr<Site> site = FindBlock(func, handle.As<BlockHandle>()->id);
    if (site.ok()) marks.blocks.push_back(site->block().id);
    places.push_back(absl::StrCat("block '", site.ok() ? site->block().name : "root", "'"));
  });
  const bool is_at = places.size() == 2 && marks.loops.size() == 1;
  std::string message =
      absl::StrCat("cannot ", primitive.verb, places.empty() ? "" : " ",
                   absl::StrJoin(places, is_at ? " at " : ", "), ": ", reason.message());
  if (shows_place) absl::StrAppend(&message, "\nin ", primitive.name, ":\n", ToScript(func, marks));
  return absl::Status(reason.code() == kInternalError ? kInternalError : kScheduleError, message);
}

// Without those that it shares with `other`, so that a step costs little in a long function.
Stmt OwnStages(const Func& func, const Func& other) {
  std::unordered_set<const StmtNode*> shared;
  for (const Stmt& stmt : StmtsOf(other.body)) shared.insert(stmt.get());
  std::vector<Stmt> stmts = StmtsOf(func.body);
  std::erase_if(stmts, [&](const Stmt& stmt) { return shared.contains(stmt.get()); });
  return MakeSeq(stmts);
}

// A step that changes what a parallel, vectorized or bound loop holds must leave its iterations
// provably independent, whatever the step itself has checked.
absl::Status RecheckChangedLoops(const Func& before, const Func& after) {
  const auto is_marked = [](const Stmt& stmt) {
    const auto* loop = stmt.As<For>();
    return loop != nullptr && loop->kind != LoopKind::kSerial && loop->kind != LoopKind::kUnrolled;
  };
  std::unordered_set<const StmtNode*> proven;
  ForEachStmt(OwnStages(before, after), [&](const Stmt& stmt) {
    if (is_marked(stmt)) proven.insert(stmt.get());
  });
  if (proven.empty()) return absl::OkStatus();
  absl::Status status;
  ForEachStmt(OwnStages(after, before), [&](const Stmt& stmt) {
    if (!status.ok() || !is_marked(stmt) || proven.contains(stmt.get())) return;
    const absl::StatusOr<Site> site = FindLoop(after, stmt.As<For>()->var);
    status = site.ok() ? RecheckLoopKinds(*site, site->depth()) : site.status();
  });
  return status;
}

template <typename Handle>
absl::StatusOr<std::vector<Handle>> AllAs(const absl::StatusOr<Value::List>& values) {
  if (!values.ok()) return values.status();
  std::vector<Handle> handles;
  for (const Value& value : *values) handles.push_back(std::get<Handle>(value.what));
  return handles;
}

template <typename Handle>
absl::StatusOr<Handle> FirstAs(const absl::StatusOr<Value::List>& values) {
  if (!values.ok()) return values.status();
  return std::get<Handle>(values->front().what);
}

}  // namespace

Schedule::Schedule(Func func) : func_(std::move(func)) {
  static std::atomic<int64_t> last_id = 0;
  id_ = ++last_id;
}

absl::StatusOr<Schedule> Schedule::Create(const Func& func) {
  if (func.bounds_handled) return Schedule(func);
  absl::Status verdict = Verify(func);
  const Func legal =
      verdict.code() == kScheduleError ? LegalizeLoops(PrivatizeTemporaries(func)) : func;
  if (legal.body != func.body) verdict = Verify(legal);
  TC_RETURN_IF_ERROR(verdict);
  TC_ASSIGN_OR_RETURN(Func checked,
                      CheckBounds(MarkTemporariesThatNeedZeros(RoundSharedProducts(legal))));
  return Schedule(std::move(checked));
}

absl::StatusOr<Value::List> Schedule::Apply(absl::string_view name, Value::List args,
                                            const Keywords& keywords) {
  TC_RETURN_IF_ERROR(CheckCancelled());
  const Primitive* primitive = PrimitiveNamed(name);
  if (primitive == nullptr) return NoSuchPrimitive(name);
  absl::StatusOr<Value::List> values = BindArguments(*this, *primitive, std::move(args), keywords);
  if (!values.ok()) return Refuse(name, ": ", values.status().message());
  absl::StatusOr<Outcome> outcome = primitive->run(func_, {*values});
  if (outcome.ok() && primitive->changes == Changes::kAccesses) {
    if (absl::Status status = RecheckChangedLoops(func_, outcome->func); !status.ok())
      outcome = status;
  }
  if (!outcome.ok()) return Explain(func_, *primitive, *values, outcome.status(), shows_place_);
  if (absl::Status status = TraceTheWayTo(*values, func_, id_, trace_); !status.ok()) {
    return Error(kInternalError, "no query leads to an argument of ", name, ": ", status.message());
  }
  Value::List results = HandlesOf(*outcome, id_);
  trace_.Add({primitive, *std::move(values), results});
  func_ = std::move(outcome->func);
  return results;
}

absl::StatusOr<Value::List> Schedule::Query(absl::string_view name, Value::List args) const {
  const Primitive& primitive = *PrimitiveNamed(name);
  TC_ASSIGN_OR_RETURN(const Value::List values,
                      BindArguments(*this, primitive, std::move(args), {}));
  TC_ASSIGN_OR_RETURN(const Outcome outcome, primitive.run(func_, {values}));
  return HandlesOf(outcome, id_);
}

absl::Status Schedule::Run(absl::string_view name, Value::List args) {
  return Apply(name, std::move(args)).status();
}

absl::StatusOr<BlockHandle> Schedule::RunForBlock(absl::string_view name, Value::List args) {
  return FirstAs<BlockHandle>(Apply(name, std::move(args)));
}

absl::StatusOr<LoopHandle> Schedule::RunForLoop(absl::string_view name, Value::List args) {
  return FirstAs<LoopHandle>(Apply(name, std::move(args)));
}

absl::StatusOr<Schedule::Loops> Schedule::RunForLoops(absl::string_view name, Value::List args) {
  return AllAs<LoopHandle>(Apply(name, std::move(args)));
}

absl::StatusOr<Site> Schedule::Find(const LoopHandle& loop) const {
  if (loop.schedule != id_) return Refuse(kForeign);
  return FindLoop(func_, loop.var);
}

absl::StatusOr<Site> Schedule::Find(const BlockHandle& block) const {
  if (block.schedule != id_) return Refuse(kForeign);
  return FindBlock(func_, block.id);
}

absl::StatusOr<BlockHandle> Schedule::GetBlock(const std::string& name) const {
  return FirstAs<BlockHandle>(Query("get_block", {name}));
}

absl::StatusOr<Schedule::Loops> Schedule::GetLoops(const BlockHandle& block) const {
  return AllAs<LoopHandle>(Query("get_loops", {block}));
}

absl::StatusOr<Schedule::Blocks> Schedule::GetConsumers(const BlockHandle& block) const {
  return AllAs<BlockHandle>(Query("get_consumers", {block}));
}

absl::Status Schedule::LiftBlocks() { return Run("lift_blocks", {true, 2}); }

absl::StatusOr<Schedule::Blocks> Schedule::Specialize(const Value& first,
                                                      const std::string& condition,
                                                      const std::optional<BlockHandle>& last) {
  return AllAs<BlockHandle>(Apply("specialize", {first, condition, last}));
}

absl::StatusOr<Schedule::Loops> Schedule::Split(const LoopHandle& loop, const Factors& factors) {
  return RunForLoops("split", {loop, factors});
}

absl::StatusOr<LoopHandle> Schedule::Fuse(const Loops& loops) {
  return RunForLoop("fuse", {loops});
}

absl::Status Schedule::Reorder(const Loops& loops) { return Run("reorder", {loops}); }

absl::StatusOr<LoopHandle> Schedule::AddUnitLoop(const Value& block_or_loop) {
  return RunForLoop("add_unit_loop", {block_or_loop});
}

absl::Status Schedule::Parallel(const LoopHandle& loop) { return Run("parallel", {loop}); }
absl::Status Schedule::Vectorize(const LoopHandle& loop) { return Run("vectorize", {loop}); }
absl::Status Schedule::Unroll(const LoopHandle& loop) { return Run("unroll", {loop}); }

absl::Status Schedule::Bind(const LoopHandle& loop, const std::string& thread_axis) {
  return Run("bind", {loop, thread_axis});
}

absl::Status Schedule::Annotate(const Value& block_or_loop, const std::string& key,
                                const Value& value) {
  return Run("annotate", {block_or_loop, key, value});
}

absl::Status Schedule::ComputeAt(const BlockHandle& block, const LoopHandle& loop,
                                 bool preserve_unit_loops) {
  return Run("compute_at", {block, loop, preserve_unit_loops});
}

absl::Status Schedule::ReverseComputeAt(const BlockHandle& block, const LoopHandle& loop,
                                        bool preserve_unit_loops) {
  return Run("reverse_compute_at", {block, loop, preserve_unit_loops});
}

absl::Status Schedule::ComputeInline(const BlockHandle& block) {
  return Run("compute_inline", {block});
}

absl::Status Schedule::ReverseComputeInline(const BlockHandle& block) {
  return Run("reverse_compute_inline", {block});
}

absl::Status Schedule::Precompute(const BlockHandle& block) { return Run("precompute", {block}); }

absl::StatusOr<BlockHandle> Schedule::Pack(const BlockHandle& block, const Buffer& buffer,
                                           const LoopHandle& loop, int occurrence,
                                           std::optional<DType> type) {
  return RunForBlock("pack", {block, buffer->name, loop, occurrence, type ? TypeName(*type) : ""});
}

absl::StatusOr<BlockHandle> Schedule::CacheRead(const BlockHandle& block, const Buffer& buffer) {
  return RunForBlock("cache_read", {block, buffer->name, "global"});
}

absl::StatusOr<BlockHandle> Schedule::CacheRead(const BlockHandle& block, const Buffer& buffer,
                                                DType type) {
  return RunForBlock("cache_read",
                     {block, buffer->name, "global", Value::List{block}, TypeName(type)});
}

absl::Status Schedule::TransformLayout(const BlockHandle& block, const std::string& index_map) {
  return Run("transform_layout", {block, Value::List{"write", 0}, Code{index_map}});
}

absl::Status Schedule::ReadAhead(const BlockHandle& copy, const LoopHandle& loop) {
  return Run("read_ahead", {copy, loop});
}

absl::Status Schedule::SpreadPrefetch(const BlockHandle& block, const Buffer& buffer,
                                      const LoopHandle& busy, const LoopHandle& ahead,
                                      int64_t offset) {
  return Run("spread_prefetch", {block, buffer->name, busy, offset, ahead});
}

absl::StatusOr<Schedule::Accumulation> Schedule::CacheAccumulator(const BlockHandle& block,
                                                                  const LoopHandle& loop,
                                                                  const Loops& partial,
                                                                  const Loops& overcompute) {
  TC_ASSIGN_OR_RETURN(
      const Blocks blocks,
      AllAs<BlockHandle>(Apply("cache_accumulator", {block, loop, partial, overcompute})));
  return Accumulation{blocks[0], blocks[1]};
}

absl::Status Schedule::SetScope(const BlockHandle& block, const Value& buffer,
                                const std::string& scope) {
  return Run("set_scope", {block, buffer, scope});
}

absl::Status Schedule::StorageAlign(const BlockHandle& block, const Value& buffer, int64_t axis,
                                    int64_t factor, int64_t offset) {
  return Run("storage_align", {block, buffer, axis, factor, offset});
}

absl::StatusOr<BlockHandle> Schedule::DecomposeReduction(const BlockHandle& block,
                                                         const LoopHandle& loop) {
  return RunForBlock("decompose_reduction", {block, loop});
}

absl::StatusOr<BlockHandle> Schedule::Rfactor(const LoopHandle& loop, int64_t factor_axis) {
  return RunForBlock("rfactor", {loop, factor_axis});
}

absl::StatusOr<BlockHandle> Schedule::SeparateOffsets(const BlockHandle& block,
                                                      const std::string& signs) {
  return RunForBlock("separate_offsets", {block, signs});
}

absl::StatusOr<Schedule::Loops> Schedule::Privatize(const LoopHandle& loop, int64_t parts) {
  return RunForLoops("privatize", {loop, parts});
}

absl::StatusOr<BlockHandle> Schedule::WidenAccumulator(const BlockHandle& block) {
  return RunForBlock("widen_accumulator", {block});
}

}  // namespace tensorc
