// The device list of a runtime for the CPU alone.

#include "runtime/base/error.h"
#include "runtime/opencl/device_list.h"

namespace tensorc::runtime::opencl {

DeviceList::DeviceList(const Settings& settings) : settings_(settings) {}

DeviceList::~DeviceList() = default;

// NOLINTBEGIN(readability-convert-member-functions-to-static)
tc_error* DeviceList::Find(int32_t /*index*/, Device** /*out*/) {
  return Error(TC_NO_DEVICE, "this runtime was built without OpenCL");
}
// NOLINTEND(readability-convert-member-functions-to-static)

tc_error* DeviceList::Open(int32_t index, Device** out) { return Find(index, out); }

tc_error* DeviceList::Add(cl_command_queue /*queue*/, int32_t* /*index*/) {
  return Find(0, nullptr);
}

}  // namespace tensorc::runtime::opencl
