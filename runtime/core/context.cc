#include "runtime/core/context.h"

#include <cstdint>
#include <cstring>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/core/function.h"
#include "runtime/core/layout.h"
#include "runtime/cpu/host.h"
#include "runtime/opencl/device.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

size_t RetainedLimit(const tc_context_options& options) {
  return options.max_retained_bytes == 0 ? SIZE_MAX : options.max_retained_bytes;
}

Allocator AllocatorOf(const tc_context_options& options) {
  return {options.user_data, options.allocate, options.deallocate};
}

// The link that points to the entry, or the null one at the end.
NamedFunction** FindLink(tc_context* context, const char* name) {
  NamedFunction** link = &context->functions;
  while (*link != nullptr && std::strcmp((*link)->name.get(), name) != 0) link = &(*link)->next;
  return link;
}

void Destroy(NamedFunction* entry) {
  Release(entry->function);
  Deleter()(entry);
}

}  // namespace

tc_error* CreateContext(const tc_context_options& options, tc_context** out) {
  if (!WatchForks()) return OutOfMemory();
  const Allocator allocator = AllocatorOf(options);
  Owned<char> cache_dir;
  if (options.cache_dir != nullptr) {
    cache_dir = allocator.Copy(options.cache_dir);
    if (cache_dir == nullptr) return OutOfMemory();
  }
  *out = allocator.New<tc_context>(options, std::move(cache_dir)).release();
  return *out == nullptr ? OutOfMemory() : nullptr;
}

void Release(tc_context* context) {
  if (context != nullptr && context->references.Decrement()) Deleter()(context);
}

tc_error* SetFunction(tc_context* context, const char* name, tc_function* function) {
  Owned<NamedFunction> entry;
  if (function != nullptr) {
    entry = context->allocator.New<NamedFunction>();
    if (entry == nullptr) return OutOfMemory();
    entry->name = context->allocator.Copy(name);
    if (entry->name == nullptr) return OutOfMemory();
    entry->function = Retain(function);
  }
  NamedFunction* old = nullptr;
  {
    const Lock lock(ForkMutex());
    NamedFunction** link = FindLink(context, name);
    old = *link;
    if (old != nullptr) *link = old->next;
    if (entry != nullptr) {
      entry->next = *link;
      *link = entry.release();
    }
  }
  if (old != nullptr) Destroy(old);
  return nullptr;
}

tc_error* FindFunction(tc_context* context, const char* name, tc_function** out) {
  {
    const Lock lock(ForkMutex());
    const NamedFunction* entry = *FindLink(context, name);
    *out = entry == nullptr ? nullptr : Retain(entry->function);
  }
  if (*out != nullptr) return nullptr;
  return Error(TC_NOT_FOUND, "the context has no host function named '%s'", name);
}

tc_error* CheckDevice(DLDevice device) {
  if (device.device_type == kDLOpenCL ? device.device_id >= 0
                                      : device.device_type == kDLCPU && device.device_id == 0) {
    return nullptr;
  }
  return Error(TC_NO_DEVICE, "there is no device %s; use cpu or opencl", NameOf(device).text);
}

tc_error* OpenDevice(tc_context* context, DLDevice device, opencl::Device** out) {
  TC_TRY(CheckDevice(device));
  *out = nullptr;
  return device.device_type == kDLCPU ? nullptr : context->opencl.Open(device.device_id, out);
}

tc_error* DescribeDevice(tc_context* context, DLDevice device, tc_device_info* out) {
  TC_TRY(CheckDevice(device));
  if (device.device_type == kDLCPU) {
    const HostCpu& cpu = DetectHostCpu();
    *out = {.name = cpu.name,
            .kind = "cpu",
            .driver = "",
            .features = cpu.features,
            .compute_units = context->num_cpus};
  } else {
    opencl::Device* found = nullptr;
    TC_TRY(context->opencl.Find(device.device_id, &found));
    *out = found->info();
  }
  out->device = device;
  return nullptr;
}

}  // namespace tensorc::runtime

tc_context::tc_context(const tc_context_options& options, tensorc::runtime::Owned<char> cache_dir)
    : allocator(tensorc::runtime::AllocatorOf(options)),
      parallel_for(options.parallel_for),
      should_stop(options.should_stop),
      num_cpus(tensorc::runtime::AvailableCpus()),
      num_threads(options.num_threads == 0 ? num_cpus : options.num_threads),
      cache_dir(std::move(cache_dir)),
      opencl({allocator, tensorc::runtime::RetainedLimit(options), this->cache_dir.get()}),
      workspaces(allocator, tensorc::runtime::RetainedLimit(options)),
      pool(num_cpus) {}

tc_context::~tc_context() {
  while (functions != nullptr) tensorc::runtime::Destroy(std::exchange(functions, functions->next));
}
