#include "runtime/core/call.h"

#include <alloca.h>

#include <atomic>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/core/arguments.h"
#include "runtime/core/context.h"
#include "runtime/core/function.h"
#include "runtime/core/kernel_call.h"
#include "runtime/core/module.h"
#include "runtime/core/plain_arguments.h"
#include "runtime/cpu/float_mode.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "runtime/opencl/handles.h"
#include "runtime/opencl/run.h"
#include "runtime/opencl/stream.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

// A call whose arguments have been checked, but for overlaps. The arrays are on the stack.
struct BoundCall {
  const tc_function& function;
  const tc_value* args;
  const tc_call_options& options;
  Slot* slots;
  Extent* extents;
  int64_t num_threads;
  int64_t workspace_size;
  tc_value* made;

  const char* name() const { return function.record->name.begin(); }
  Arguments arguments() const {
    return {*function.record, args, &slots[function.record->params.count].i};
  }
};

// What remains once the arguments are in their slots.
tc_error* Complete(BoundCall& call) {
  const tc_module& module = *call.function.module;
  const FunctionRecord& record = *call.function.record;
  Slot* slot = call.slots + record.params.count + record.symbols.count;
  for (const uint32_t section : record.constants) {
    slot++->pointer = module.constants.get()[section];
  }
  call.num_threads = call.options.num_threads != 0
                         ? call.options.num_threads
                         : module.context->num_threads.load(std::memory_order_relaxed);
  call.workspace_size = call.function.workspace_size(call.slots, call.num_threads);
  if (call.workspace_size >= 0) return nullptr;
  return Error(TC_OUT_OF_MEMORY, "%s: the size of its workspace overflows 64 bits", call.name());
}

// Binds the arguments and gives them to `use`, with `data`.
tc_error* WithBoundCall(const tc_function& function, const tc_value* args, size_t num_args,
                        const tc_call_options& options, tc_error* (*use)(BoundCall&, void*),
                        void* data) {
  const tc_module& module = *function.module;
  const FunctionRecord& record = *function.record;
  if (function.entry == nullptr) return Error(module.reason->code, "%s", module.reason->message);
  if (num_args != record.params.count) return WrongCount(record, num_args);
  const size_t num_slots = num_args + record.symbols.count + record.constants.count;
  const size_t size = (num_args * sizeof(Extent)) + ((num_slots + 1) * sizeof(Slot));
  BlockCache& blocks = module.context->workspaces;
  const uint64_t generation = blocks.generation();
  const bool fits_stack = num_slots <= kMaxSlots;
  auto* extents = static_cast<Extent*>(fits_stack ? alloca(size) : blocks.Lease(size));
  if (extents == nullptr) return OutOfMemory();
  BoundCall call = {function, args, options, reinterpret_cast<Slot*>(extents + num_args), extents};
  tc_error* error = call.arguments().Bind(module.device, call.slots, extents);
  if (error == nullptr) error = Complete(call);
  if (error == nullptr) error = use(call, data);
  if (!fits_stack) blocks.Return(extents, generation);
  return error;
}

tc_value ResultOf(DLDataType dtype, Slot slot) {
  static constexpr int8_t kTags[] = {TC_VALUE_INT,     TC_VALUE_UINT,  TC_VALUE_FLOAT,
                                     TC_VALUE_POINTER, TC_VALUE_FLOAT, TC_VALUE_NONE,
                                     TC_VALUE_BOOL};
  static_assert(kTags[kDLBool] == TC_VALUE_BOOL && kTags[kDLBfloat] == TC_VALUE_FLOAT);
  return {.tag = kTags[dtype.code], .as = {.i64 = slot.i}};
}

tc_error* Enter(const BoundCall& bound, opencl::Run* run, tc_value* result, Enqueued* enqueued) {
  const tc_function& function = bound.function;
  const tc_call_options& options = bound.options;
  BlockCache& workspaces = function.module->context->workspaces;
  const uint64_t generation = workspaces.generation();
  void* workspace = options.workspace;
  void* leased = nullptr;
  if (bound.workspace_size > 0 && workspace == nullptr) {
    workspace = leased = workspaces.Lease(bound.workspace_size);
    if (leased == nullptr) {
      return Error(TC_OUT_OF_MEMORY, "%s: out of memory for a workspace of %" PRId64 " bytes",
                   bound.name(), bound.workspace_size);
    }
  } else if (std::cmp_greater(bound.workspace_size, options.workspace_bytes)) {
    return Error(TC_ARGUMENT_ERROR, "%s: the workspace has %zu bytes, expected at least %" PRId64,
                 bound.name(), options.workspace_bytes, bound.workspace_size);
  }
  if (enqueued != nullptr) enqueued->has_started = true;

  KernelCall call = {.function = &function,
                     .num_threads = bound.num_threads,
                     .run = run,
                     .options = &options,
                     .cache_generation = generation,
                     .stage_seconds = options.stage_seconds,
                     .args = bound.args,
                     .slots = bound.slots,
                     .made = bound.made};
  Slot value = {};
  int32_t status = 0;
  {
    const StandardFloatMode float_mode;
    status = function.entry(&kKernelTable, &call, bound.slots, workspace, call.num_threads, &value);
  }
  if (leased != nullptr) workspaces.Return(leased, generation);
  if (status != 0 || call.temporaries != nullptr || call.stage_seconds != nullptr ||
      call.error.load(std::memory_order_relaxed) != nullptr) [[unlikely]] {
    TC_TRY(EndCall(call, status));
  }
  const DLDataType type = function.record->result;
  if (result != nullptr && type.bits != 0) *result = ResultOf(type, value);
  return nullptr;
}

// Checks each tensor's cl_mem, and makes the extents relative to the buffers that hold them.
tc_error* FindWindows(const BoundCall& call, std::span<opencl::Window> windows, void** roots) {
  for (size_t i = 0; i < windows.size(); ++i) {
    const ParamRecord& param = call.function.record->params[i];
    Extent& extent = call.extents[i];
    opencl::Window& window = windows[i] = {};
    roots[i] = nullptr;
    if (param.rank == ParamRecord::kScalar) continue;
    if (extent.begin == extent.end) {
      call.slots[i].pointer = nullptr;
      continue;
    }
    window = {.tensor = call.args[i].as.dltensor,
              .buffer = static_cast<cl_mem>(call.args[i].as.dltensor->data),
              .offset = extent.begin,
              .size = extent.end - extent.begin,
              .is_written = param.is_written != 0};
    const opencl::Device& device = call.function.module->program->device();
    tc_error* error = device.DescribeBuffer(window.buffer, extent.end, &window.info);
    if (error == nullptr && window.is_written && window.info.is_read_only) {
      error = Error(TC_ARGUMENT_ERROR, "its cl_mem is read-only, but the function writes it");
    }
    if (error == nullptr && !window.is_written && window.info.is_write_only) {
      error = Error(TC_ARGUMENT_ERROR, "its cl_mem is write-only, but it is an input");
    }
    if (error != nullptr) return call.arguments().About(i, error);
    roots[i] = window.info.root;
    extent = {extent.begin + window.info.offset, extent.end + window.info.offset};
    call.slots[i].i = static_cast<int64_t>(extent.begin);
  }
  return nullptr;
}

tc_error* EnterOnDevice(const BoundCall& call, tc_value* result, Enqueued* enqueued) {
  TC_TRY(opencl::CheckNotInherited());
  const size_t count = call.function.record->params.count;
  auto* roots = static_cast<void**>(alloca((count * (sizeof(void*) + sizeof(opencl::Window))) + 1));
  const std::span windows(reinterpret_cast<opencl::Window*>(roots + count), count);
  TC_TRY(FindWindows(call, windows, roots));
  TC_TRY(call.arguments().CheckOverlaps(call.slots, call.extents, roots));

  opencl::Program& program = *call.function.module->program;
  opencl::Stream& stream = enqueued != nullptr ? *enqueued->stream : program.device().stream();
  opencl::Run run(program, stream, call.name(), windows,
                  enqueued != nullptr ? &enqueued->completion : nullptr);
  tc_error* error = run.Begin(call.slots);
  if (error == nullptr) error = Enter(call, &run, result, enqueued);
  if (error == nullptr) error = run.End();
  if (error == nullptr) return nullptr;
  if (result != nullptr) *result = {};
  // The caller may free its tensors as soon as it has the error.
  return FirstOf(error, stream.Finish());
}

}  // namespace

[[gnu::noinline]] tc_error* Call(const tc_function& function, const tc_value* args, size_t num_args,
                                 const tc_call_options& options, tc_value* result,
                                 Enqueued* enqueued, tc_value* made) {
  struct Outcome {
    tc_value* result;
    Enqueued* enqueued;
    tc_value* made;
  } outcome = {result, enqueued, made};
  const auto enter = [](BoundCall& call, void* data) {
    const Outcome& to = *static_cast<Outcome*>(data);
    call.made = to.made;
    if (opencl::InUse(call.function.module->program)) {
      return EnterOnDevice(call, to.result, to.enqueued);
    }
    TC_TRY(call.arguments().CheckOverlaps(call.slots, call.extents, nullptr));
    return Enter(call, nullptr, to.result, to.enqueued);
  };
  return WithBoundCall(function, args, num_args, options, enter, &outcome);
}

tc_error* Call(const tc_function& function, const tc_value* args, size_t num_args,
               tc_value* result) {
  static constexpr tc_call_options kDefaults = {};
  Slot slots[kMaxPlainSlots];
  if (!function.is_plain || num_args != function.record->params.count ||
      !BindPlainArguments(*function.record, args, slots)) [[unlikely]] {
    return Call(function, args, num_args, kDefaults, result);
  }
  BoundCall call = {function, args, kDefaults, slots};
  TC_TRY(Complete(call));
  return Enter(call, nullptr, result, nullptr);
}

tc_error* GetWorkspaceSize(const tc_function& function, const tc_value* args, size_t num_args,
                           const tc_call_options& options, size_t* out) {
  const auto tell = [](BoundCall& call, void* size) -> tc_error* {
    *static_cast<size_t*>(size) = call.workspace_size;
    return nullptr;
  };
  return WithBoundCall(function, args, num_args, options, tell, out);
}

}  // namespace tensorc::runtime
