#ifndef TENSORC_RUNTIME_CORE_QUEUE_H_
#define TENSORC_RUNTIME_CORE_QUEUE_H_

#include <atomic>
#include <cstddef>

#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/opencl/stream.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
struct PendingCall;
}  // namespace tensorc::runtime

struct tc_queue {
  ~tc_queue();

  tensorc::runtime::RefCount references;
  tc_context* context;
  DLDevice device;
  tensorc::runtime::opencl::Held<tensorc::runtime::opencl::Stream> stream;  // Null on the CPU.
  std::atomic<tc_error*> first_failure;

  tensorc::runtime::Mutex mutex;  // Guards the list of calls that the device may still be running.
  tensorc::runtime::PendingCall* oldest;
  tensorc::runtime::PendingCall* newest;
};

namespace tensorc::runtime {

// `native` is the caller's cl_command_queue, or null.
tc_error* CreateQueue(tc_context* context, DLDevice device, void* native, tc_queue** out);
void Release(tc_queue* queue);

tc_error* Enqueue(tc_function* function, tc_queue& queue, const tc_value* args, size_t num_args);
tc_error* Finish(tc_queue& queue);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_QUEUE_H_
