#ifndef TENSORC_COMPILER_SCHEDULE_SCHEDULE_H_
#define TENSORC_COMPILER_SCHEDULE_SCHEDULE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/base/remarks.h"
#include "compiler/ir/func.h"
#include "compiler/schedule/edit/site.h"
#include "compiler/schedule/edit/value.h"
#include "compiler/schedule/trace/trace.h"

namespace tensorc {

// A function and the steps that led to it. A copy is cheap and takes the same handles, so a rule
// can try something on one. A step that is refused gives a kScheduleError and changes nothing.
// docs/schedules.md describes each primitive.
class Schedule {
 public:
  using Loops = std::vector<LoopHandle>;
  using Blocks = std::vector<BlockHandle>;
  // At most one may be absent; it is then worked out from the extent.
  using Factors = std::vector<std::optional<int64_t>>;
  using Keywords = std::vector<std::pair<std::string, Value>>;

  // Verifies `func` and proves or checks its bounds, unless that has been done.
  static absl::StatusOr<Schedule> Create(const Func& func);

  const Func& func() const { return func_; }
  const Trace& trace() const { return trace_; }
  // What the rules did with each stage. Empty unless they made this schedule.
  const std::vector<Remark>& remarks() const { return remarks_; }
  void set_remarks(std::vector<Remark> remarks) { remarks_ = std::move(remarks); }
  // Whether errors also print the function with the place marked, which is too slow for rules.
  bool shows_place() const { return shows_place_; }
  void set_shows_place(bool shows_place) { shows_place_ = shows_place; }

  // Runs any query or primitive of primitives.cc by name, as Python would call it, and traces it.
  // Gives the handles that it returns. A block may be given by its name.
  absl::StatusOr<Value::List> Apply(absl::string_view name, Value::List args,
                                    const Keywords& keywords = {});
  // The same, for those that return nothing, one block, one loop, or loops.
  absl::Status Run(absl::string_view name, Value::List args);
  absl::StatusOr<BlockHandle> RunForBlock(absl::string_view name, Value::List args);
  absl::StatusOr<LoopHandle> RunForLoop(absl::string_view name, Value::List args);
  absl::StatusOr<Loops> RunForLoops(absl::string_view name, Value::List args);

  // Between handles and the IR. These and the queries below add nothing to the trace: a step that
  // takes a handle which the trace has not met records the queries that reach it.
  LoopHandle HandleOf(const For& loop) const { return {id_, loop.var}; }
  BlockHandle HandleOf(const Block& block) const { return {id_, block.id}; }
  BlockHandle Root() const { return {id_, kRootBlock}; }
  // A site keeps its statements alive, but shows the function as it was when it was found.
  absl::StatusOr<Site> Find(const LoopHandle& loop) const;
  absl::StatusOr<Site> Find(const BlockHandle& block) const;

  absl::StatusOr<BlockHandle> GetBlock(const std::string& name) const;
  absl::StatusOr<Loops> GetLoops(const BlockHandle& block) const;
  absl::StatusOr<Blocks> GetConsumers(const BlockHandle& block) const;
  absl::Status LiftBlocks();
  // Gives the blocks of the version for where `condition` does not hold. With `last`, the versions
  // reach from the statement that holds `first` to the later one that holds `last`.
  absl::StatusOr<Blocks> Specialize(const Value& first, const std::string& condition,
                                    const std::optional<BlockHandle>& last = std::nullopt);

  absl::StatusOr<Loops> Split(const LoopHandle& loop, const Factors& factors);
  absl::StatusOr<LoopHandle> Fuse(const Loops& loops);
  absl::Status Reorder(const Loops& loops);
  absl::StatusOr<LoopHandle> AddUnitLoop(const Value& block_or_loop);
  absl::Status Parallel(const LoopHandle& loop);
  absl::Status Vectorize(const LoopHandle& loop);
  absl::Status Unroll(const LoopHandle& loop);
  absl::Status Bind(const LoopHandle& loop, const std::string& thread_axis);
  absl::Status Annotate(const Value& block_or_loop, const std::string& key, const Value& value);

  // The moved block gets a new loop for each axis, in the order of the axes; loops of extent 1 are
  // left out unless `preserve_unit_loops`.
  absl::Status ComputeAt(const BlockHandle& block, const LoopHandle& loop,
                         bool preserve_unit_loops = false);
  absl::Status ReverseComputeAt(const BlockHandle& block, const LoopHandle& loop,
                                bool preserve_unit_loops = false);
  absl::Status ComputeInline(const BlockHandle& block);
  absl::Status ReverseComputeInline(const BlockHandle& block);

  absl::Status Precompute(const BlockHandle& block);
  // For all readers. Gives the block that copies.
  absl::StatusOr<BlockHandle> CacheRead(const BlockHandle& block, const Buffer& buffer);
  // For `block` alone, with the integers stored as `type`.
  absl::StatusOr<BlockHandle> CacheRead(const BlockHandle& block, const Buffer& buffer, DType type);
  // Of what the block writes.
  absl::Status TransformLayout(const BlockHandle& block, const std::string& index_map);

  // Gives the block that copies. An integer operand is stored as `type`, if one is given.
  absl::StatusOr<BlockHandle> Pack(const BlockHandle& block, const Buffer& buffer,
                                   const LoopHandle& loop, int occurrence = 0,
                                   std::optional<DType> type = std::nullopt);
  absl::Status ReadAhead(const BlockHandle& copy, const LoopHandle& loop);
  // While `busy` runs, asks for what `block` uses of `buffer` in the next iteration of `ahead`.
  absl::Status SpreadPrefetch(const BlockHandle& block, const Buffer& buffer,
                              const LoopHandle& busy, const LoopHandle& ahead, int64_t offset = 1);

  // `buffer` is a name, or an index into BlockWrites (block_info.h). `scope` is "global", "shared"
  // or "local".
  absl::Status SetScope(const BlockHandle& block, const Value& buffer, const std::string& scope);
  absl::Status StorageAlign(const BlockHandle& block, const Value& buffer, int64_t axis,
                            int64_t factor, int64_t offset);

  struct Accumulation {
    BlockHandle start;
    BlockHandle update;
  };
  // `block` goes on as the write-back.
  absl::StatusOr<Accumulation> CacheAccumulator(const BlockHandle& block, const LoopHandle& loop,
                                                const Loops& partial = {},
                                                const Loops& overcompute = {});
  // Gives the new block of the initial value; `block` goes on as the update.
  absl::StatusOr<BlockHandle> DecomposeReduction(const BlockHandle& block, const LoopHandle& loop);
  // Gives the block of the partial results, which keeps the loops and their handles. The old
  // block's handle goes on as the block that combines them, under loops of its own.
  absl::StatusOr<BlockHandle> Rfactor(const LoopHandle& loop, int64_t factor_axis);
  // Gives the loop over the parts, and the loop within one.
  absl::StatusOr<Loops> Privatize(const LoopHandle& loop, int64_t parts);
  // Gives the new block that rounds the results.
  absl::StatusOr<BlockHandle> WidenAccumulator(const BlockHandle& block);
  // Gives the new block that adds what the offsets contribute.
  absl::StatusOr<BlockHandle> SeparateOffsets(const BlockHandle& block, const std::string& signs);

 private:
  explicit Schedule(Func func);

  absl::StatusOr<Value::List> Query(absl::string_view name, Value::List args) const;

  int64_t id_;
  Func func_;
  Trace trace_;
  std::vector<Remark> remarks_;
  bool shows_place_ = false;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_SCHEDULE_SCHEDULE_H_
