#include "runtime/opencl/run.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "runtime/base/error.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "runtime/opencl/api.h"
#include "runtime/opencl/program.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {
namespace {

tc_error* FailureOf(const Program& program, const char* function, const Completion& completion) {
  const auto number = static_cast<uint32_t>(completion.status[0]);
  if (number == 0) return nullptr;
  const Array<DeviceFailureRecord>& failures = program.variant().failures;
  if (number > failures.count) {
    return Error(TC_DEVICE_ERROR, "%s: a kernel's status was overwritten", function);
  }
  const DeviceFailureRecord& failure = failures[number - 1];
  return KernelError(static_cast<int32_t>(failure.code), function, failure.message.begin(),
                     completion.status + 1, std::ssize(completion.status) - 1);
}

}  // namespace

bool IsDone(const Program& program, const Completion& completion) {
  cl_int state = CL_QUEUED;
  const cl_int status = program.device().api().clGetEventInfo(
      completion.event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(state), &state, nullptr);
  // Await() reports either kind of error.
  return status != CL_SUCCESS || state <= CL_COMPLETE;
}

tc_error* Await(const Program& program, const char* function, Completion& completion) {
  TC_TRY(CheckNotInherited());
  const Api& api = program.device().api();
  const cl_int status = api.clWaitForEvents(1, &completion.event);
  api.clReleaseEvent(completion.event);
  TC_TRY(Check(status, "finish the work"));
  return FailureOf(program, function, completion);
}

// OpenCL keeps a buffer until the commands that use it are done.
Run::~Run() {
  for (const Window& window : windows_) stream_.device().ReleaseBuffer(window.sub_buffer);
  stream_.ReturnAll();
}

tc_error* Run::Bind(Window& window, Slot& slot) {
  const Device& device = stream_.device();
  if (!window.info.is_aligned || window.offset % device.alignment() != 0) {
    TC_TRY(stream_.Lease(window.size, &window.copy));
    slot.pointer = window.copy;
    return stream_.Copy(window.buffer, window.offset, window.copy, 0, window.size);
  }
  slot.pointer = window.buffer;
  if (window.offset == 0) return nullptr;
  const cl_buffer_region region = {window.info.offset + window.offset, window.size};
  cl_int status = CL_SUCCESS;
  slot.pointer = window.sub_buffer = device.api().clCreateSubBuffer(
      window.info.root, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  return Check(status, "create a sub-buffer");
}

tc_error* Run::Begin(Slot* slots) {
  for (size_t i = 0; i < windows_.size(); ++i) {
    if (windows_[i].buffer != nullptr) TC_TRY(Bind(windows_[i], slots[i]));
  }
  return nullptr;
}

tc_error* Run::Launch(int64_t kernel, const int64_t* sizes, std::span<const LaunchArg> args) {
  for (const LaunchArg& arg : args) {
    if (arg.kind != LaunchArg::kStatus || status_ != nullptr) continue;
    TC_TRY(stream_.Lease(sizeof(Completion::status), &status_));
    TC_TRY(stream_.Zero(status_, sizeof(Completion::status)));
  }
  tc_error* error = program_.Launch(stream_, kernel, sizes, args, status_);
  return error == nullptr ? nullptr : Prepend(error, "%s: ", function_);
}

tc_error* Run::Wait() {
  if (status_ == nullptr) return stream_.Finish();
  Completion completion;
  TC_TRY(stream_.Read(status_, 0, sizeof(completion.status), completion.status));
  return FailureOf(program_, function_, completion);
}

tc_error* Run::End(Completion* completion) {
  for (const Window& window : windows_) {
    if (window.copy == nullptr || !window.is_written) continue;
    TC_TRY(stream_.Copy(window.copy, 0, window.buffer, window.offset, window.size));
  }
  if (completion == nullptr) return Wait();
  const Api& api = stream_.device().api();
  cl_command_queue queue = stream_.queue();
  const cl_int status =
      status_ == nullptr
          ? api.clEnqueueMarkerWithWaitList(queue, 0, nullptr, &completion->event)
          : api.clEnqueueReadBuffer(queue, status_, CL_FALSE, 0, sizeof(completion->status),
                                    completion->status, 0, nullptr, &completion->event);
  TC_TRY(Check(status, "enqueue the call"));
  return Check(api.clFlush(queue), "start the call");
}

}  // namespace tensorc::runtime::opencl
