#include "runtime/core/queue.h"

#include <cstddef>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/core/call.h"
#include "runtime/core/context.h"
#include "runtime/core/function.h"
#include "runtime/core/layout.h"
#include "runtime/core/module.h"
#include "runtime/core/tensor.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/handles.h"
#include "runtime/opencl/run.h"
#include "runtime/opencl/stream.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

// Keeps a call's function and tensors alive. OpenCL does that for a bare cl_mem.
struct PendingCall {
  ~PendingCall() {
    for (size_t i = 0; i < num_tensors; ++i) Release(tensors.get()[i]);
    Release(function);
  }

  tc_function* function;
  Owned<tc_tensor*> tensors;
  size_t num_tensors;
  Enqueued state;
  PendingCall* next;
};

namespace {

void NoteFailure(tc_queue& queue, tc_error* error) {
  tc_error* none = nullptr;
  if (error != nullptr && !queue.first_failure.compare_exchange_strong(none, error)) Release(error);
}

// Ends the calls that are done, or with `wait` all of them.
void Retire(tc_queue& queue, bool wait) {
  while (true) {
    Owned<PendingCall> call;  // Destroyed outside the lock: a tensor's deleter is the host's code.
    const Lock lock(queue.mutex);
    if (queue.oldest == nullptr) return;
    const tc_function& function = *queue.oldest->function;
    opencl::Completion& completion = queue.oldest->state.completion;
    if (!wait && !opencl::IsDone(*function.module->program, completion)) return;
    NoteFailure(
        queue, opencl::Await(*function.module->program, function.record->name.begin(), completion));
    call.reset(std::exchange(queue.oldest, queue.oldest->next));
  }
}

tc_error* CheckQueue(const tc_function& function, const tc_queue& queue) {
  if (function.entry == nullptr) return nullptr;  // The call says why it cannot run.
  const char* name = function.record->name.begin();
  if (function.record->result.bits != 0) {
    return Error(TC_UNSUPPORTED, "%s returns a value, which a queue cannot deliver; call it", name);
  }
  const DLDevice device = function.module->device;
  if (function.module->context != queue.context) {
    return Error(TC_ARGUMENT_ERROR, "%s: the queue belongs to another context", name);
  }
  if (device.device_type != queue.device.device_type ||
      device.device_id != queue.device.device_id) {
    return Error(TC_ARGUMENT_ERROR, "%s: the queue is on device %s, expected %s", name,
                 NameOf(queue.device).text, NameOf(device).text);
  }
  return nullptr;
}

tc_error* EnqueueOnDevice(tc_function* function, tc_queue& queue, const tc_value* args,
                          size_t num_args) {
  TC_TRY(opencl::CheckNotInherited());
  queue.context->has_enqueued = true;
  Retire(queue, false);
  Owned<PendingCall> call = queue.context->allocator.New<PendingCall>();
  if (call == nullptr) return OutOfMemory();
  call->tensors = queue.context->allocator.NewArray<tc_tensor*>(function->record->params.count);
  if (call->tensors == nullptr) return OutOfMemory();
  call->state.stream = queue.stream.get();
  if (tc_error* error = Call(*function, args, num_args, {}, nullptr, &call->state)) {
    if (!call->state.has_started) return error;
    Retire(queue, true);  // An earlier failure comes first.
    NoteFailure(queue, error);
    return nullptr;
  }
  call->function = Retain(function);
  for (size_t i = 0; i < num_args; ++i) {
    if (args[i].tag != TC_VALUE_TENSOR) continue;
    call->tensors.get()[call->num_tensors++] = Retain(args[i].as.tensor);
  }
  const Lock lock(queue.mutex);
  (queue.oldest == nullptr ? queue.oldest : queue.newest->next) = call.get();
  queue.newest = call.release();
  return nullptr;
}

}  // namespace

tc_error* CreateQueue(tc_context* context, DLDevice device, void* native, tc_queue** out) {
  opencl::Device* opened = nullptr;
  TC_TRY(OpenDevice(context, device, &opened));
  Owned<tc_queue> queue = context->allocator.New<tc_queue>();
  if (queue == nullptr) return OutOfMemory();
  if (opencl::InUse(opened)) {
    queue->stream.reset(context->allocator.New<opencl::Stream>(*opened).release());
    if (queue->stream == nullptr) return OutOfMemory();
    TC_TRY(queue->stream->Open(static_cast<cl_command_queue>(native)));
  }
  queue->device = device;
  queue->context = Retain(context);
  *out = queue.release();
  return nullptr;
}

void Release(tc_queue* queue) { ReleaseChild(queue); }

tc_error* Enqueue(tc_function* function, tc_queue& queue, const tc_value* args, size_t num_args) {
  TC_TRY(CheckQueue(*function, queue));
  if (opencl::InUse(queue.stream)) return EnqueueOnDevice(function, queue, args, num_args);
  Enqueued state = {};
  tc_error* error = Call(*function, args, num_args, {}, nullptr, &state);
  if (!state.has_started) return error;
  NoteFailure(queue, error);
  return nullptr;
}

tc_error* Finish(tc_queue& queue) {
  if (opencl::InUse(queue.stream)) {
    TC_TRY(opencl::CheckNotInherited());
    Retire(queue, true);
  }
  return queue.first_failure.exchange(nullptr);
}

}  // namespace tensorc::runtime

tc_queue::~tc_queue() {
  if (tensorc::runtime::opencl::InUse(stream)) tensorc::runtime::Retire(*this, true);
  tensorc::runtime::Release(first_failure.load());
}
