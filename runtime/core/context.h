#ifndef TENSORC_RUNTIME_CORE_CONTEXT_H_
#define TENSORC_RUNTIME_CORE_CONTEXT_H_

#include <atomic>
#include <cstdint>

#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/core/block_cache.h"
#include "runtime/cpu/thread_pool.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/device_list.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

struct NamedFunction {
  Owned<char> name;
  tc_function* function;
  NamedFunction* next;
};

}  // namespace tensorc::runtime

struct tc_context {
  tc_context(const tc_context_options& options, tensorc::runtime::Owned<char> cache_dir);
  ~tc_context();

  tensorc::runtime::RefCount references;
  const tensorc::runtime::Allocator allocator;
  const decltype(tc_context_options::parallel_for) parallel_for;
  const tc_should_stop should_stop;
  const int64_t num_cpus;
  std::atomic<int64_t> num_threads;
  const tensorc::runtime::Owned<char> cache_dir;
  tensorc::runtime::NamedFunction* functions = nullptr;  // Guarded by ForkMutex().
  tensorc::runtime::opencl::DeviceList opencl;
  std::atomic<bool> has_enqueued = false;  // Ever, on a device.
  tensorc::runtime::BlockCache workspaces;
  tensorc::runtime::ThreadPool pool;
};

namespace tensorc::runtime {

tc_error* CreateContext(const tc_context_options& options, tc_context** out);

// For contexts, and for the handles that keep one alive.
template <typename Handle>
Handle* Retain(Handle* handle) {
  handle->references.Increment();
  return handle;
}
void Release(tc_context* context);

// Destroys a handle that has a `context`, at its last release.
template <typename Handle>
void ReleaseChild(Handle* handle) {
  if (handle == nullptr || !handle->references.Decrement()) return;
  tc_context* context = handle->context;
  Deleter()(handle);
  Release(context);
}

// A null `function` removes the name.
tc_error* SetFunction(tc_context* context, const char* name, tc_function* function);
// The caller owns `*out`.
tc_error* FindFunction(tc_context* context, const char* name, tc_function** out);

// Refuses a device that no machine has, with no look at this one.
tc_error* CheckDevice(DLDevice device);
// `*out` is null for the CPU.
tc_error* OpenDevice(tc_context* context, DLDevice device, opencl::Device** out);
tc_error* DescribeDevice(tc_context* context, DLDevice device, tc_device_info* out);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_CONTEXT_H_
