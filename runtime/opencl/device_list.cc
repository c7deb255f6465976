#include "runtime/opencl/device_list.h"

#include <cstdint>
#include <utility>

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/opencl/api.h"
#include "runtime/opencl/device.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {
namespace {

constexpr cl_int kNoPlatform = -1001;  // CL_PLATFORM_NOT_FOUND_KHR, from the ICD loader.

}  // namespace

DeviceList::DeviceList(const Settings& settings) : settings_(settings) {}

DeviceList::~DeviceList() = default;

tc_error* DeviceList::NewDevice(cl_device_id id, Held<Device>* out) const {
  out->reset(settings_.allocator.New<Device>(*api_, settings_, id).release());
  return *out == nullptr ? OutOfMemory() : (*out)->Describe();
}

tc_error* DeviceList::AddPlatform(cl_platform_id platform) {
  cl_uint count = 0;
  // A driver whose hardware is absent or broken must not hide the other drivers.
  if (api_->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) {
    return nullptr;
  }
  const Owned<cl_device_id> ids = settings_.allocator.NewArray<cl_device_id>(count);
  if (ids == nullptr) return OutOfMemory();
  if (api_->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids.get(), nullptr) != CL_SUCCESS) {
    return nullptr;
  }
  const auto is_gpu = [](const Device& device) { return (device.type_ & CL_DEVICE_TYPE_GPU) != 0; };
  for (cl_uint i = 0; i < count; ++i) {
    Held<Device> device;
    if (tc_error* error = NewDevice(ids.get()[i], &device)) {
      if (error == OutOfMemory()) return error;
      Release(error);
      continue;
    }
    Held<Device>* link = &first_;
    while (*link != nullptr && (is_gpu(**link) || !is_gpu(*device))) link = &(*link)->next_;
    device->next_ = std::move(*link);
    *link = std::move(device);
  }
  return nullptr;
}

tc_error* DeviceList::Discover() {
  if (is_discovered_) return nullptr;
  first_.reset();
  api_.reset(settings_.allocator.New<Api>().release());
  if (api_ == nullptr) return OutOfMemory();
  TC_TRY(OpenApi(api_.get()));
  // Some loaders and drivers set themselves up on first use, with no lock of their own.
  static constinit Mutex first_use;
  const Lock lock(first_use);
  cl_uint count = 0;
  const cl_int status = api_->clGetPlatformIDs(0, nullptr, &count);
  if (status == kNoPlatform || (status == CL_SUCCESS && count == 0)) {
    return Error(TC_NO_DEVICE, "no OpenCL platform is installed");
  }
  TC_TRY(Check(status, "list the platforms"));
  const Owned<cl_platform_id> platforms = settings_.allocator.NewArray<cl_platform_id>(count);
  if (platforms == nullptr) return OutOfMemory();
  TC_TRY(Check(api_->clGetPlatformIDs(count, platforms.get(), nullptr), "list the platforms"));
  for (cl_uint i = 0; i < count; ++i) TC_TRY(AddPlatform(platforms.get()[i]));
  is_discovered_ = true;
  return nullptr;
}

tc_error* DeviceList::Find(int32_t index, Device** out) {
  TC_TRY(CheckNotInherited());
  const Lock lock(mutex_);
  TC_TRY(Discover());
  int32_t count = 0;
  for (*out = first_.get(); *out != nullptr; *out = (*out)->next_.get()) {
    if (count++ == index) return nullptr;
  }
  return Error(TC_NO_DEVICE, "there is no device opencl:%d; OpenCL has %d here", index, count);
}

tc_error* DeviceList::Open(int32_t index, Device** out) {
  TC_TRY(Find(index, out));
  const Lock lock(mutex_);
  return (*out)->Open(nullptr, nullptr);
}

tc_error* DeviceList::Add(cl_command_queue queue, int32_t* index) {
  TC_TRY(CheckNotInherited());
  const Lock lock(mutex_);
  TC_TRY(Discover());
  QueueInfo info = {};
  TC_TRY(DescribeQueue(*api_, queue, &info));
  Held<Device> device;
  TC_TRY(NewDevice(info.device, &device));
  TC_TRY(device->Open(info.context, queue));
  Held<Device>* link = &first_;
  for (*index = 0; *link != nullptr; ++*index) link = &(*link)->next_;
  *link = std::move(device);
  return nullptr;
}

}  // namespace tensorc::runtime::opencl
