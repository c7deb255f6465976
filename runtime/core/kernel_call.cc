#include "runtime/core/kernel_call.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/base/sync.h"
#include "runtime/core/context.h"
#include "runtime/core/function.h"
#include "runtime/core/module.h"
#include "runtime/core/outputs.h"
#include "runtime/core/value.h"
#include "runtime/cpu/parallel_loop.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/opencl/handles.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// Precedes the memory of a temporary on the host.
struct alignas(kAlignment) Temporary {
  Temporary* next;
};

namespace {

tc_context& ContextOf(const KernelCall* call) { return *call->function->module->context; }

const char* FunctionName(const KernelCall* call) { return call->function->record->name.begin(); }

// Keeps the first error of a call.
int32_t Report(KernelCall* call, tc_error* error) {
  if (error == nullptr) return 0;
  tc_error* none = nullptr;
  if (!call->error.compare_exchange_strong(none, error)) Release(error);
  return 1;
}

// Null if nothing can cancel the call.
tc_should_stop ShouldStopOf(const KernelCall* call) {
  const tc_should_stop own = call->options->should_stop;
  return own != nullptr ? own : ContextOf(call).should_stop;
}

int32_t Poll(KernelCall* call) {
  if (call->error.load(std::memory_order_relaxed) != nullptr) return 1;
  const tc_should_stop should_stop = ShouldStopOf(call);
  if (should_stop == nullptr) return 0;
  const bool is_own = call->options->should_stop != nullptr;
  if (should_stop(is_own ? call->options->user_data : ContextOf(call).allocator.user_data) == 0) {
    return 0;
  }
  return Report(call, Error(TC_CANCELLED, "%s: the call was cancelled", FunctionName(call)));
}

int32_t ParallelFor(KernelCall* call, KernelTask task, void* closure, int64_t count,
                    int64_t worker) {
  if (count <= 0) return 0;
  if (Poll(call) != 0) return 1;
  const int64_t num_workers = std::min(count, call->num_threads);
  if (worker >= 0 || num_workers == 1) return task(closure, 0, count, std::max<int64_t>(worker, 0));
  using Share = ParallelLoop::Share;
  void* shares = __builtin_alloca_with_align(num_workers * sizeof(Share), alignof(Share) * 8);
  ParallelLoop loop(task, closure, count, static_cast<Share*>(shares), num_workers);
  tc_context& context = ContextOf(call);
  if (context.parallel_for == nullptr) {
    context.pool.Run(loop, {ShouldStopOf(call) != nullptr ? Poll : nullptr, call});
  } else {
    const tc_task work = [](void* data, int32_t index) {
      auto& shared = *static_cast<ParallelLoop*>(data);
      shared.Work(shared.share(index));
    };
    context.parallel_for(context.allocator.user_data, work, &loop,
                         static_cast<int32_t>(num_workers));
  }
  return loop.failed() || call->error.load(std::memory_order_relaxed) != nullptr ? 1 : 0;
}

int32_t Fail(KernelCall* call, int32_t code, const char* message, const int64_t* values,
             int64_t num_values) {
  return Report(call, KernelError(code, FunctionName(call), message, values, num_values));
}

// Held for a few instructions, and cheaper to set up in every call than a mutex.
class TemporariesLock {
 public:
  explicit TemporariesLock(KernelCall* call) : is_locked_(call->are_temporaries_locked) {
    while (is_locked_.exchange(1, std::memory_order_acquire) != 0) sched_yield();
  }
  ~TemporariesLock() { is_locked_.store(0, std::memory_order_release); }

 private:
  std::atomic<int64_t>& is_locked_;
};

void* AllocateTemporary(KernelCall* call, int64_t bytes) {
  if (bytes < 0) {
    Fail(call, TC_OUT_OF_MEMORY, "the size of a temporary overflows 64 bits", nullptr, 0);
    return nullptr;
  }
  if (opencl::InUse(call->run)) {
    cl_mem buffer = nullptr;
    return Report(call, call->run->stream().Lease(bytes, &buffer)) == 0 ? buffer : nullptr;
  }
  auto* temporary =
      static_cast<Temporary*>(ContextOf(call).workspaces.Lease(sizeof(Temporary) + bytes));
  if (temporary == nullptr) {
    Fail(call, TC_OUT_OF_MEMORY, "out of memory for a temporary of {} bytes", &bytes, 1);
    return nullptr;
  }
  const TemporariesLock lock(call);
  temporary->next = std::exchange(call->temporaries, temporary);
  return temporary + 1;
}

void FreeTemporary(KernelCall* call, void* memory) {
  if (opencl::InUse(call->run)) {
    call->run->stream().Return(static_cast<cl_mem>(memory));
    return;
  }
  Temporary* temporary = static_cast<Temporary*>(memory) - 1;
  {
    const TemporariesLock lock(call);
    Temporary** link = &call->temporaries;
    while (*link != temporary) link = &(*link)->next;
    *link = temporary->next;
  }
  ContextOf(call).workspaces.Return(temporary, call->cache_generation);
}

bool Convert(const tc_value& value, int32_t tag, Slot* result) {
  if (tag == TC_VALUE_NONE) return true;
  if (tag == TC_VALUE_FLOAT) return ToDouble(value, &result->f);
  // Returning nothing is how most callbacks say that all went well.
  result->i = value.tag == TC_VALUE_NONE ? 0 : value.as.i64;
  return value.tag == TC_VALUE_NONE || (tag == TC_VALUE_INT ? IsInteger(value) : value.tag == tag);
}

int32_t CallHost(KernelCall* call, const char* name, const tc_value* args, int64_t num_args,
                 int32_t result_tag, Slot* result) {
  if (Poll(call) != 0) return 1;
  tc_function* function = nullptr;
  if (tc_error* error = FindFunction(&ContextOf(call), name, &function)) {
    return Report(call, Prepend(error, "%s: ", FunctionName(call)));
  }
  tc_value value = {};
  tc_error* error = CallHostFunction(*function, args, num_args, &value);
  if (error == nullptr && !Convert(value, result_tag, result)) {
    error = Error(TC_HOST_ERROR, "%s: the host function '%s' returned %s, expected %s",
                  FunctionName(call), name, KindOf(value), KindOf({.tag = result_tag}));
  }
  Release(value);
  Release(function);
  return Report(call, error);
}

void EnterStage(KernelCall* call, int64_t stage) {
  if (call->stage_seconds == nullptr) return;
  if (opencl::InUse(call->run)) Report(call, call->run->stream().Finish());
  const int64_t now = Nanoseconds();
  if (call->current_stage != nullptr) {
    *call->current_stage += static_cast<double>(now - call->stage_start) * 1e-9;
  }
  const bool exists = stage >= 0 && stage < call->function->record->stages.count;
  call->current_stage = exists ? call->stage_seconds + stage : nullptr;
  call->stage_start = now;
}

int32_t Launch(KernelCall* call, int64_t kernel, const int64_t* sizes, const LaunchArg* args,
               int64_t num_args) {
  if (Poll(call) != 0) return 1;
  if (ShouldStopOf(call) != nullptr && Report(call, call->run->KeepPace()) != 0) return 1;
  return Report(call, call->run->Launch(kernel, sizes, {args, static_cast<size_t>(num_args)}));
}

int32_t ReadDevice(KernelCall* call, void* buffer, int64_t offset, int64_t bytes, void* to) {
  if (Report(call, call->run->Wait()) != 0 || Poll(call) != 0) return 1;
  return Report(call, call->run->stream().Read(static_cast<cl_mem>(buffer), offset, bytes, to));
}

int32_t Deliver(KernelCall* call, int64_t param, void* data, const int64_t* shape) {
  return Report(call, DeliverOutput(*call, param, data, shape));
}

int64_t DrawSeed(KernelCall* call, int64_t is_repeatable) {
  const int64_t count = call->function->module->seeds_drawn[is_repeatable]++;
  const int64_t facts[] = {count, Nanoseconds(), getpid()};
  return is_repeatable != 0 ? count : static_cast<int64_t>(Checksum(facts, sizeof(facts), 0));
}

// The C library's lgamma writes a global variable, on which threads would race.
// NOLINTBEGIN(readability-identifier-naming)
double lgamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}

float lgammaf(float x) {
  int sign = 0;
  return lgammaf_r(x, &sign);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace

// <cmath> leaves the C functions in the global namespace with no overloads beside them.
#define TENSORC_MATH_ADDRESSES(name, arity) \
  {reinterpret_cast<void (*)()>(&name), reinterpret_cast<void (*)()>(&name##f)},

const KernelTable kKernelTable = {
    .size = sizeof(KernelTable),
    .parallel_for = ParallelFor,
    .fail = Fail,
    .allocate = AllocateTemporary,
    .free = FreeTemporary,
    .call_host = CallHost,
    .enter_stage = EnterStage,
    .launch = opencl::kIsBuilt ? Launch : nullptr,
    .read_device = opencl::kIsBuilt ? ReadDevice : nullptr,
    .math = {TENSORC_MATH_FUNCTIONS(TENSORC_MATH_ADDRESSES)},
    .poll = Poll,
    .deliver = Deliver,
    .draw_seed = DrawSeed,
};

#undef TENSORC_MATH_ADDRESSES

tc_error* EndCall(KernelCall& call, int32_t status) {
  EnterStage(&call, -1);
  while (call.temporaries != nullptr) FreeTemporary(&call, call.temporaries + 1);
  if (status == 0 || call.error != nullptr) return call.error;
  return Error(TC_INTERNAL_ERROR, "%s: the kernel failed and gave no reason", FunctionName(&call));
}

}  // namespace tensorc::runtime
