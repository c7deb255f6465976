// A function for each query and primitive, on top of tc_schedule_apply.

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "c_api/compiler/boundary.h"

namespace tensorc::c_api {
namespace {

// Gathers arguments. The first failure is kept for Run.
class Call {
 public:
  Call(tc_schedule* schedule, const char* primitive) : schedule_(schedule), primitive_(primitive) {}

  Call& Handle(tc_loop_or_block handle) { return Add({.kind = TC_ARG_HANDLE, .integer = handle}); }
  Call& Int(int64_t number) { return Add({.kind = TC_ARG_INT, .integer = number}); }
  Call& Text(const char* text, int64_t kind = TC_ARG_STRING) {
    return Add({.kind = kind, .text = text});
  }

  // A step takes at most one list.
  Call& List(const int64_t* numbers, size_t count, int64_t kind) {
    status_.Update(CatchingExceptions([&] {
      TC_RETURN_IF_ERROR(Require(primitive_, {{"the list", numbers, count}}));
      for (size_t i = 0; i < count; ++i) items_.push_back({.kind = kind, .integer = numbers[i]});
      return absl::OkStatus();
    }));
    return Add({.kind = TC_ARG_LIST, .integer = std::ssize(items_), .items = items_.data()});
  }

  Call& Factors(const int64_t* factors, size_t count) {
    List(factors, count, TC_ARG_INT);
    for (tc_schedule_arg& item : items_) item.kind = item.integer == 0 ? TC_ARG_NONE : TC_ARG_INT;
    return *this;
  }

  Call& Buffer(const char* buffer, int64_t index) {
    if (index == -1) return Text(buffer);
    pair_ = {{{.kind = TC_ARG_STRING, .text = buffer}, {.kind = TC_ARG_INT, .integer = index}}};
    return Add({.kind = TC_ARG_LIST, .integer = 2, .items = pair_.data()});
  }

  tc_error* Run(tc_loop_or_block* out = nullptr, size_t capacity = 0, size_t* count = nullptr) {
    if (!status_.ok()) return ToError(status_);
    return tc_schedule_apply(schedule_, primitive_, args_.data(), num_args_, out, capacity, count);
  }

 private:
  Call& Add(const tc_schedule_arg& arg) {
    args_[num_args_++] = arg;
    return *this;
  }

  tc_schedule* schedule_;
  const char* primitive_;
  std::array<tc_schedule_arg, 5> args_{};
  size_t num_args_ = 0;
  std::array<tc_schedule_arg, 2> pair_{};
  std::vector<tc_schedule_arg> items_;
  absl::Status status_;
};

}  // namespace

extern "C" {

tc_error* tc_schedule_get_block(tc_schedule* schedule, const char* name, const char* func_name,
                                tc_block* out) {
  return Call(schedule, "get_block")
      .Text(name)
      .Text(func_name, func_name != nullptr ? TC_ARG_STRING : TC_ARG_NONE)
      .Run(out, 1);
}

tc_error* tc_schedule_get_sblock(tc_schedule* schedule, const char* name, const char* func_name,
                                 tc_block* out) {
  return tc_schedule_get_block(schedule, name, func_name, out);
}

tc_error* tc_schedule_split(tc_schedule* schedule, tc_loop loop, const int64_t* factors,
                            size_t num_factors, tc_loop* out) {
  return Call(schedule, "split").Handle(loop).Factors(factors, num_factors).Run(out, num_factors);
}

tc_error* tc_schedule_get_loops(tc_schedule* schedule, tc_block block, tc_loop* out,
                                size_t capacity, size_t* count) {
  return Call(schedule, "get_loops").Handle(block).Run(out, capacity, count);
}

tc_error* tc_schedule_get_child_blocks(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                       tc_block* out, size_t capacity, size_t* count) {
  return Call(schedule, "get_child_blocks").Handle(block_or_loop).Run(out, capacity, count);
}

tc_error* tc_schedule_get_child_loops(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                      tc_loop* out, size_t capacity, size_t* count) {
  return Call(schedule, "get_child_loops").Handle(block_or_loop).Run(out, capacity, count);
}

tc_error* tc_schedule_get_producers(tc_schedule* schedule, tc_block block, tc_block* out,
                                    size_t capacity, size_t* count) {
  return Call(schedule, "get_producers").Handle(block).Run(out, capacity, count);
}

tc_error* tc_schedule_get_consumers(tc_schedule* schedule, tc_block block, tc_block* out,
                                    size_t capacity, size_t* count) {
  return Call(schedule, "get_consumers").Handle(block).Run(out, capacity, count);
}

tc_error* tc_schedule_get_output_blocks(tc_schedule* schedule, tc_block scope_block, tc_block* out,
                                        size_t capacity, size_t* count) {
  return Call(schedule, "get_output_blocks").Handle(scope_block).Run(out, capacity, count);
}

tc_error* tc_schedule_fuse(tc_schedule* schedule, const tc_loop* loops, size_t num_loops,
                           tc_loop* out) {
  return Call(schedule, "fuse").List(loops, num_loops, TC_ARG_HANDLE).Run(out, 1);
}

tc_error* tc_schedule_reorder(tc_schedule* schedule, const tc_loop* ordered_loops,
                              size_t num_loops) {
  return Call(schedule, "reorder").List(ordered_loops, num_loops, TC_ARG_HANDLE).Run();
}

tc_error* tc_schedule_merge(tc_schedule* schedule, const tc_loop* loops, size_t num_loops,
                            tc_loop* out) {
  return Call(schedule, "merge").List(loops, num_loops, TC_ARG_HANDLE).Run(out, 1);
}

tc_error* tc_schedule_loop_partition(tc_schedule* schedule, tc_loop loop, const int64_t* factors,
                                     size_t num_factors, tc_loop* out, size_t capacity,
                                     size_t* count) {
  return Call(schedule, "loop_partition")
      .Handle(loop)
      .Factors(factors, num_factors)
      .Run(out, capacity, count);
}

tc_error* tc_schedule_add_unit_loop(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                    tc_loop* out) {
  return Call(schedule, "add_unit_loop").Handle(block_or_loop).Run(out, 1);
}

tc_error* tc_schedule_specialize(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                 const char* condition, tc_block* out, size_t capacity,
                                 size_t* count) {
  return Call(schedule, "specialize")
      .Handle(block_or_loop)
      .Text(condition, TC_ARG_CODE)
      .Run(out, capacity, count);
}

tc_error* tc_schedule_parallel(tc_schedule* schedule, tc_loop loop) {
  return Call(schedule, "parallel").Handle(loop).Run();
}

tc_error* tc_schedule_vectorize(tc_schedule* schedule, tc_loop loop) {
  return Call(schedule, "vectorize").Handle(loop).Run();
}

tc_error* tc_schedule_unroll(tc_schedule* schedule, tc_loop loop) {
  return Call(schedule, "unroll").Handle(loop).Run();
}

tc_error* tc_schedule_bind(tc_schedule* schedule, tc_loop loop, const char* thread_axis) {
  return Call(schedule, "bind").Handle(loop).Text(thread_axis).Run();
}

tc_error* tc_schedule_annotate(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                               const char* ann_key, int64_t ann_val) {
  return Call(schedule, "annotate").Handle(block_or_loop).Text(ann_key).Int(ann_val).Run();
}

tc_error* tc_schedule_unannotate(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                 const char* ann_key) {
  return Call(schedule, "unannotate").Handle(block_or_loop).Text(ann_key).Run();
}

tc_error* tc_schedule_compute_at(tc_schedule* schedule, tc_block block, tc_loop loop,
                                 int32_t preserve_unit_loops) {
  return Call(schedule, "compute_at").Handle(block).Handle(loop).Int(preserve_unit_loops).Run();
}

tc_error* tc_schedule_reverse_compute_at(tc_schedule* schedule, tc_block block, tc_loop loop,
                                         int32_t preserve_unit_loops) {
  return Call(schedule, "reverse_compute_at")
      .Handle(block)
      .Handle(loop)
      .Int(preserve_unit_loops)
      .Run();
}

tc_error* tc_schedule_compute_inline(tc_schedule* schedule, tc_block block) {
  return Call(schedule, "compute_inline").Handle(block).Run();
}

tc_error* tc_schedule_reverse_compute_inline(tc_schedule* schedule, tc_block block) {
  return Call(schedule, "reverse_compute_inline").Handle(block).Run();
}

tc_error* tc_schedule_cache_read(tc_schedule* schedule, tc_block block, int64_t read_buffer_index,
                                 const char* storage_scope, tc_block* out) {
  return Call(schedule, "cache_read")
      .Handle(block)
      .Int(read_buffer_index)
      .Text(storage_scope)
      .Run(out, 1);
}

tc_error* tc_schedule_cache_write(tc_schedule* schedule, tc_block block, int64_t write_buffer_index,
                                  const char* storage_scope, tc_block* out) {
  return Call(schedule, "cache_write")
      .Handle(block)
      .Int(write_buffer_index)
      .Text(storage_scope)
      .Run(out, 1);
}

tc_error* tc_schedule_cache_inplace(tc_schedule* schedule, tc_block block,
                                    int64_t read_buffer_index, const char* storage_scope,
                                    tc_block out[2]) {
  return Call(schedule, "cache_inplace")
      .Handle(block)
      .Int(read_buffer_index)
      .Text(storage_scope)
      .Run(out, 2);
}

tc_error* tc_schedule_set_scope(tc_schedule* schedule, tc_block block, int64_t buffer_index,
                                const char* storage_scope) {
  return Call(schedule, "set_scope").Handle(block).Int(buffer_index).Text(storage_scope).Run();
}

tc_error* tc_schedule_storage_align(tc_schedule* schedule, tc_block block, int64_t buffer_index,
                                    int64_t axis, int64_t factor, int64_t offset) {
  return Call(schedule, "storage_align")
      .Handle(block)
      .Int(buffer_index)
      .Int(axis)
      .Int(factor)
      .Int(offset)
      .Run();
}

tc_error* tc_schedule_rolling_buffer(tc_schedule* schedule, tc_block block,
                                     int64_t write_buffer_index) {
  return Call(schedule, "rolling_buffer").Handle(block).Int(write_buffer_index).Run();
}

tc_error* tc_schedule_double_buffer(tc_schedule* schedule, tc_block block) {
  return Call(schedule, "double_buffer").Handle(block).Run();
}

tc_error* tc_schedule_read_ahead(tc_schedule* schedule, tc_block block, tc_loop loop) {
  return Call(schedule, "read_ahead").Handle(block).Handle(loop).Run();
}

tc_error* tc_schedule_pack(tc_schedule* schedule, tc_block block, int64_t read_buffer_index,
                           tc_loop loop, tc_block* out) {
  return Call(schedule, "pack").Handle(block).Int(read_buffer_index).Handle(loop).Run(out, 1);
}

tc_error* tc_schedule_precompute(tc_schedule* schedule, tc_block block) {
  return Call(schedule, "precompute").Handle(block).Run();
}

tc_error* tc_schedule_decompose_reduction(tc_schedule* schedule, tc_block block, tc_loop loop,
                                          tc_block* out) {
  return Call(schedule, "decompose_reduction").Handle(block).Handle(loop).Run(out, 1);
}

tc_error* tc_schedule_rfactor(tc_schedule* schedule, tc_loop loop, int64_t factor_axis,
                              tc_block* out) {
  return Call(schedule, "rfactor").Handle(loop).Int(factor_axis).Run(out, 1);
}

tc_error* tc_schedule_cache_accumulator(tc_schedule* schedule, tc_block block, tc_loop loop,
                                        tc_block* out, size_t capacity, size_t* count) {
  return Call(schedule, "cache_accumulator").Handle(block).Handle(loop).Run(out, capacity, count);
}

tc_error* tc_schedule_pad_einsum(tc_schedule* schedule, tc_block block, const int64_t* padding,
                                 size_t num_axes) {
  return Call(schedule, "pad_einsum").Handle(block).List(padding, num_axes, TC_ARG_INT).Run();
}

tc_error* tc_schedule_decompose_padding(tc_schedule* schedule, tc_block block, tc_loop loop,
                                        tc_block* out) {
  return Call(schedule, "decompose_padding").Handle(block).Handle(loop).Run(out, 1);
}

tc_error* tc_schedule_lift_blocks(tc_schedule* schedule, tc_block* out, size_t capacity,
                                  size_t* count) {
  return Call(schedule, "lift_blocks").Run(out, capacity, count);
}

tc_error* tc_schedule_blockize(tc_schedule* schedule, tc_loop target, tc_block* out) {
  return Call(schedule, "blockize").Handle(target).Run(out, 1);
}

tc_error* tc_schedule_tensorize(tc_schedule* schedule, tc_loop_or_block block_or_loop,
                                const char* tensor_intrin) {
  return Call(schedule, "tensorize").Handle(block_or_loop).Text(tensor_intrin).Run();
}

tc_error* tc_schedule_reindex(tc_schedule* schedule, tc_block block, const char* buffer,
                              int64_t buffer_index, tc_block* out) {
  return Call(schedule, "reindex").Handle(block).Buffer(buffer, buffer_index).Run(out, 1);
}

tc_error* tc_schedule_prefetch(tc_schedule* schedule, tc_block block, const char* buffer,
                               int64_t buffer_index, tc_loop loop, int64_t offset) {
  return Call(schedule, "prefetch")
      .Handle(block)
      .Buffer(buffer, buffer_index)
      .Handle(loop)
      .Int(offset)
      .Run();
}

tc_error* tc_schedule_spread_prefetch(tc_schedule* schedule, tc_block block, const char* buffer,
                                      int64_t buffer_index, tc_loop loop, int64_t offset,
                                      tc_loop from_loop) {
  return Call(schedule, "spread_prefetch")
      .Handle(block)
      .Buffer(buffer, buffer_index)
      .Handle(loop)
      .Int(offset)
      .Handle(from_loop)
      .Run();
}

tc_error* tc_schedule_transform_layout(tc_schedule* schedule, tc_block block, const char* buffer,
                                       int64_t buffer_index, const char* index_map,
                                       const char* pad_value) {
  return Call(schedule, "transform_layout")
      .Handle(block)
      .Buffer(buffer, buffer_index)
      .Text(index_map, TC_ARG_CODE)
      .Text(pad_value, pad_value != nullptr ? TC_ARG_CODE : TC_ARG_NONE)
      .Run();
}

tc_error* tc_schedule_transform_block_layout(tc_schedule* schedule, tc_block block,
                                             const char* index_map) {
  return Call(schedule, "transform_block_layout").Handle(block).Text(index_map, TC_ARG_CODE).Run();
}

}  // extern "C"
}  // namespace tensorc::c_api
