#ifndef TENSORC_RUNTIME_OPENCL_DEVICE_LIST_H_
#define TENSORC_RUNTIME_OPENCL_DEVICE_LIST_H_

#include <cstdint>

#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/handles.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {

// A context's devices: the machine's GPUs, its other devices, then those that the host added.
// Touches OpenCL only when first asked for one.
class DeviceList {
 public:
  explicit DeviceList(const Settings& settings);
  ~DeviceList();
  DeviceList(const DeviceList&) = delete;
  DeviceList& operator=(const DeviceList&) = delete;

  // Enough for Device::info().
  tc_error* Find(int32_t index, Device** out);
  // Ready for work.
  tc_error* Open(int32_t index, Device** out);
  // Adds the device of the caller's own queue.
  tc_error* Add(cl_command_queue queue, int32_t* index);

 private:
  tc_error* Discover();
  tc_error* AddPlatform(cl_platform_id platform);
  tc_error* NewDevice(cl_device_id id, Held<Device>* out) const;

  const Settings settings_;
  Mutex mutex_;
  [[maybe_unused]] bool is_discovered_ = false;
  Held<Api> api_;
  Held<Device> first_;
};

}  // namespace tensorc::runtime::opencl

#endif  // TENSORC_RUNTIME_OPENCL_DEVICE_LIST_H_
