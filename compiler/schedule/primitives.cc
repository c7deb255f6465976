#include "compiler/schedule/primitives.h"

#include "compiler/ir/typing.h"
#include "compiler/schedule/latency/prefetch.h"
#include "compiler/schedule/latency/read_ahead.h"
#include "compiler/schedule/latency/spread_prefetch.h"
#include "compiler/schedule/lift/lift.h"
#include "compiler/schedule/loops/loop_kinds.h"
#include "compiler/schedule/loops/loops.h"
#include "compiler/schedule/loops/partition.h"
#include "compiler/schedule/placement/compute_at.h"
#include "compiler/schedule/placement/inline.h"
#include "compiler/schedule/placement/precompute.h"
#include "compiler/schedule/queries.h"
#include "compiler/schedule/reduction/accumulator.h"
#include "compiler/schedule/reduction/offsets.h"
#include "compiler/schedule/reduction/reduction.h"
#include "compiler/schedule/reduction/scatter.h"
#include "compiler/schedule/reduction/work_group.h"
#include "compiler/schedule/storage/cache.h"
#include "compiler/schedule/storage/decompose_padding.h"
#include "compiler/schedule/storage/layout.h"
#include "compiler/schedule/storage/pack.h"
#include "compiler/schedule/storage/reindex.h"
#include "compiler/schedule/storage/rolling_buffer.h"
#include "compiler/schedule/storage/storage.h"
#include "compiler/schedule/tensorize/tensorize.h"

namespace tensorc {
namespace {

using F = const Func&;
using A = const Args&;
using enum ArgKind;
using enum Changes;
using enum Returns;

// Names and order are TVM's, and stored traces depend on them.
std::vector<Primitive> MakeTable() {
  const Parameter block = {"block", kBlock};
  const Parameter loop = {"loop", kLoop};
  const Parameter block_or_loop = {"block_or_loop", kLoopOrBlock};
  const Parameter scope = {"storage_scope", kString};
  const Parameter consumers = {"consumer_blocks", kBlocks, Value()};
  // Loops of one iteration always stay in the bindings, so this changes nothing.
  const Parameter unit_iters = {"preserve_unit_iters", kBool, true};
  const Parameter unit_loops = {"preserve_unit_loops", kBool, false};
  const Parameter index = {"index", kInt, -1};
  // clang-format off
  return {
      {"get_block", "get a block", {{"name", kString}, {"func_name", kString, Value()}}, kOne,
       [](F f, A a) { return GetBlock(f, a.text(0), a[1]); }, kOnlyMarks},
      {"get_loops", "get the loops of", {block}, kList,
       [](F f, A a) { return GetLoops(f, a.block(0)); }, kOnlyMarks},
      {"get_child_blocks", "get the blocks in", {block_or_loop}, kList,
       [](F f, A a) { return GetChildBlocks(f, a[0]); }, kOnlyMarks},
      {"get_child_loops", "get the loops in", {block_or_loop}, kList,
       [](F f, A a) { return GetChildLoops(f, a[0]); }, kOnlyMarks},
      {"get_producers", "get the producers of", {block}, kList,
       [](F f, A a) { return GetProducers(f, a.block(0)); }, kOnlyMarks},
      {"get_consumers", "get the consumers of", {block}, kList,
       [](F f, A a) { return GetConsumers(f, a.block(0)); }, kOnlyMarks},
      {"get_output_blocks", "get the output blocks of", {{"scope_block", kBlock}}, kList,
       [](F f, A a) { return GetOutputBlocks(f, a[0]); }, kOnlyMarks},

      {"split", "split",
       {loop, {"factors", kFactors}, unit_iters, {"disable_predication", kBool, false}}, kList,
       [](F f, A a) { return Split(f, a.loop(0), a.factors(1), !a.flag(3)); }},
      {"fuse", "fuse", {{"loops", kLoops}, unit_iters}, kOne,
       [](F f, A a) { return Fuse(f, a.loops(0)); }},
      {"reorder", "reorder", {{"ordered_loops", kLoops}}, kNothing,
       [](F f, A a) { return Reorder(f, a.loops(0)); }},
      {"add_unit_loop", "add a unit loop around", {block_or_loop}, kOne,
       [](F f, A a) { return AddUnitLoop(f, a[0]); }},
      {"merge", "merge", {{"loops", kLoops}}, kOne,
       [](F f, A a) { return Merge(f, a.loops(0)); }},
      {"loop_partition", "partition", {loop, {"factors", kFactors}, unit_iters}, kList,
       [](F f, A a) { return PartitionLoop(f, a.loop(0), a.factors(1)); }},
      {"specialize", "specialize", {block_or_loop, {"condition", kCode}, {"last", kBlock, Value()}},
       kList, [](F f, A a) { return Specialize(f, a[0], a.code(1), a[2]); }},

      {"parallel", "parallelize", {loop}, kNothing,
       [](F f, A a) { return SetLoopKind(f, a.loop(0), LoopKind::kParallel); }, kOnlyMarks},
      {"vectorize", "vectorize", {loop}, kNothing,
       [](F f, A a) { return SetLoopKind(f, a.loop(0), LoopKind::kVectorized); }, kOnlyMarks},
      {"unroll", "unroll", {loop}, kNothing,
       [](F f, A a) { return SetLoopKind(f, a.loop(0), LoopKind::kUnrolled); }, kOnlyMarks},
      {"bind", "bind", {loop, {"thread_axis", kString}}, kNothing,
       [](F f, A a) { return BindToThread(f, a.loop(0), a.text(1)); }},
      {"annotate", "annotate", {block_or_loop, {"ann_key", kString}, {"ann_val", kAny}}, kNothing,
       [](F f, A a) { return Annotate(f, a[0], a.text(1), a[2]); }, kOnlyMarks},
      {"unannotate", "unannotate", {block_or_loop, {"ann_key", kString}}, kNothing,
       [](F f, A a) { return Unannotate(f, a[0], a.text(1)); }, kOnlyMarks},

      {"compute_at", "compute", {block, loop, unit_loops, index}, kNothing,
       [](F f, A a) { return ComputeAt(f, a.block(0), a.loop(1), a.flag(2), a.integer(3)); }},
      {"reverse_compute_at", "compute the consumer", {block, loop, unit_loops, index}, kNothing,
       [](F f, A a) {
         return ReverseComputeAt(f, a.block(0), a.loop(1), a.flag(2), a.integer(3));
       }},
      {"compute_inline", "inline", {block}, kNothing,
       [](F f, A a) { return ComputeInline(f, a.block(0)); }},
      {"reverse_compute_inline", "inline the consumer", {block}, kNothing,
       [](F f, A a) { return ReverseComputeInline(f, a.block(0)); }},
      {"cache_read", "cache a read of", 
       {block, {"read_buffer_index", kAny}, scope, consumers, {"dtype", kString, ""}}, kOne,
       [](F f, A a) { return CacheRead(f, a.block(0), a[1], a.text(2), a.blocks(3), a.text(4)); }},
      {"cache_write", "cache a write of", {block, {"write_buffer_index", kAny}, scope, consumers},
       kOne, [](F f, A a) { return CacheWrite(f, a.block(0), a[1], a.text(2), a.blocks(3)); }},
      {"cache_inplace", "cache an update of", {block, {"read_buffer_index", kAny}, scope}, kList,
       [](F f, A a) { return CacheInplace(f, a.block(0), a[1], a.text(2)); }},
      {"set_scope", "set the scope of the output of", {block, {"buffer_index", kAny}, scope},
       kNothing, [](F f, A a) { return SetScope(f, a.block(0), a[1], a.text(2)); }, kOnlyMarks},
      {"storage_align", "align the output of",
       {block, {"buffer_index", kAny}, {"axis", kInt}, {"factor", kInt}, {"offset", kInt}},
       kNothing, [](F f, A a) {
         return StorageAlign(f, a.block(0), a[1], a.integer(2), a.integer(3), a.integer(4));
       }, kOnlyMarks},
      {"prefetch", "prefetch for",
       {block, {"buffer", kAny}, loop, {"offset", kInt, 1}, {"from_loop", kLoop, Value()}},
       kNothing, [](F f, A a) {
         return PrefetchAhead(f, a.block(0), a[1], a.loop(2), a.integer(3),
                              a.loop(a[4].is_none() ? 2 : 4));
       }, kOnlyMarks},
      {"double_buffer", "double-buffer", {block}, kNothing,
       [](F f, A a) { return DoubleBuffer(f, a.block(0)); }},

      {"decompose_reduction", "decompose the reduction", {block, loop}, kOne,
       [](F f, A a) { return DecomposeReduction(f, a.block(0), a.loop(1)); }},
      {"rfactor", "rfactor", {loop, {"factor_axis", kInt}}, kOne,
       [](F f, A a) { return Rfactor(f, a.loop(0), a.integer(1)); }},

      {"privatize", "privatize", {loop, {"parts", kInt}}, kList,
       [](F f, A a) { return Privatize(f, a.loop(0), a.integer(1)); }},
      {"widen_accumulator", "widen the accumulator of", {block}, kOne,
       [](F f, A a) { return WidenAccumulator(f, a.block(0)); }},
      {"separate_offsets", "separate the offsets of", {block, {"signs", kString, ""}}, kOne,
       [](F f, A a) { return SeparateOffsets(f, a.block(0), a.text(1)); }},
      {"cache_accumulator", "accumulate a tile of",
       {block, loop, {"partial", kLoops, Value()}, {"overcompute", kLoops, Value()}}, kList,
       [](F f, A a) { return CacheAccumulator(f, a.block(0), a.loop(1), a.loops(2), a.loops(3)); }},
      {"pack", "pack an operand of",
       {block, {"read_buffer_index", kAny}, loop, {"occurrence", kInt, 0}, {"dtype", kString, ""}},
       kOne,
       [](F f, A a) { return Pack(f, a.block(0), a[1], a.loop(2), a.integer(3), a.text(4)); }},
      {"read_ahead", "read ahead for", {block, loop}, kNothing,
       [](F f, A a) { return ReadAhead(f, a.block(0), a.loop(1)); }},
      {"spread_prefetch", "spread a prefetch for",
       {block, {"buffer", kAny}, loop, {"offset", kInt}, {"from_loop", kLoop}}, kNothing,
       [](F f, A a) {
         return SpreadPrefetch(f, a.block(0), a[1], a.loop(2), a.integer(3), a.loop(4));
       }, kOnlyMarks},
      {"precompute", "precompute", {block}, kNothing,
       [](F f, A a) { return Precompute(f, a.block(0)); }},

      {"lift_blocks", "lift loops into blocks", 
       {{"expand_temporaries", kBool, true}, {"version", kInt, Value()}}, kList,
       [](F f, A a) { return LiftBlocks(f, a.flag(0), a[1].is_none() ? 1 : a.integer(1)); }},
      // The map is always proven one-to-one, whatever assume_injective_transform says.
      {"transform_layout", "transform a layout of",
       {block, {"buffer", kAny}, {"index_map", kCode}, {"pad_value", kAny, Value()},
        {"assume_injective_transform", kBool, false}}, kNothing,
       [](F f, A a) { return TransformLayout(f, a.block(0), a[1], a.code(2), a[3]); }},
      {"transform_block_layout", "transform the axes of", {block, {"index_map", kCode}}, kNothing,
       [](F f, A a) { return TransformBlockLayout(f, a.block(0), a.code(1)); }},
      {"reindex", "reindex a buffer of", {block, {"buffer", kAny}}, kOne,
       [](F f, A a) { return Reindex(f, a.block(0), a[1]); }},
      {"pad_einsum", "pad", {block, {"padding", kInts}}, kNothing,
       [](F f, A a) { return PadEinsum(f, a.block(0), a.integers(1)); }},
      {"decompose_padding", "decompose the padding", {block, loop}, kOne,
       [](F f, A a) { return DecomposePadding(f, a.block(0), a.loop(1)); }},
      {"rolling_buffer", "roll the output of", {block, {"write_buffer_index", kAny}}, kNothing,
       [](F f, A a) { return RollingBuffer(f, a.block(0), a[1]); }},
      {"blockize", "blockize", {{"target", kAny}, unit_iters}, kOne,
       [](F f, A a) { return Blockize(f, a[0]); }},
      {"tensorize", "tensorize", {block_or_loop, {"tensor_intrin", kString}, unit_iters}, kNothing,
       [](F f, A a) { return Tensorize(f, a[0], a.text(1)); }},
  };
  // clang-format on
}

// None counts as an empty list.
template <typename Convert>
auto MapItems(const Value& list, Convert convert) {
  std::vector<decltype(convert(list))> items;
  if (list.is_none()) return items;
  for (const Value& item : *list.As<Value::List>()) items.push_back(convert(item));
  return items;
}

}  // namespace

std::vector<Var> Args::loops(size_t i) const {
  return MapItems(values[i], [](const Value& item) { return item.As<LoopHandle>()->var; });
}

std::vector<int64_t> Args::blocks(size_t i) const {
  return MapItems(values[i], [](const Value& item) { return item.As<BlockHandle>()->id; });
}

std::vector<int64_t> Args::integers(size_t i) const {
  return MapItems(values[i], [](const Value& item) { return *item.As<int64_t>(); });
}

std::vector<std::optional<int64_t>> Args::factors(size_t i) const {
  return MapItems(values[i], [](const Value& item) {
    return item.is_none() ? std::nullopt : std::optional(*item.As<int64_t>());
  });
}

const std::vector<Primitive>& AllPrimitives() {
  static const auto* const kTable = new std::vector<Primitive>(MakeTable());
  return *kTable;
}

const Primitive* PrimitiveNamed(absl::string_view name) {
  if (name == "get_sblock") name = "get_block";
  for (const Primitive& primitive : AllPrimitives()) {
    if (name == primitive.name) return &primitive;
  }
  return nullptr;
}

}  // namespace tensorc
