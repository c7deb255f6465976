#include "runtime/opencl/run.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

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

size_t StartOf(const Window& window) { return window.info.offset + window.offset; }

bool Meet(const Window& a, const Window& b) {
  return StartOf(a) < StartOf(b) + b.size && StartOf(b) < StartOf(a) + a.size;
}

// A dimension of a tensor.
struct Step {
  size_t bytes;
  size_t count;
};

// Copies back the runs of `size` bytes that lie `at` bytes into the window and any `steps` further.
tc_error* CopyBackRuns(const Stream& stream, const Window& window, size_t at, size_t size,
                       std::span<const Step> steps) {
  const Step last = steps.back();
  if (steps.size() == 1) {
    return stream.CopyRuns(window.copy, at, window.buffer, window.offset + at, size, last.bytes,
                           last.count);
  }
  for (size_t i = 0; i < last.count; ++i) {
    TC_TRY(
        CopyBackRuns(stream, window, at + (i * last.bytes), size, steps.first(steps.size() - 1)));
  }
  return nullptr;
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
  program.device().uses().Forget(completion.event);
  api.clReleaseEvent(completion.event);
  TC_TRY(Check(status, "finish the work"));
  return FailureOf(program, function, completion);
}

// OpenCL keeps a buffer until the commands that use it are done.
Run::~Run() {
  for (const Window& window : windows_) stream_.device().ReleaseBuffer(window.sub_buffer);
  if (milestone_ != nullptr) stream_.device().api().clReleaseEvent(milestone_);
  stream_.ReturnAll();
}

tc_error* Run::Bind(Window& window, Slot& slot) {
  const Device& device = stream_.device();
  // OpenCL does not say what a write does to a buffer that overlaps another of the same kernel.
  // Nor what a read of a write-only one gives, and a kernel may read back what it has written.
  if (window.is_interleaved || window.info.is_write_only || !window.info.is_aligned ||
      window.offset % device.alignment() != 0) {
    TC_TRY(stream_.Lease(window.size, &window.copy));
    slot.pointer = window.copy;
    return stream_.Copy(window.buffer, window.offset, window.copy, 0, window.size);
  }
  slot.pointer = window.buffer;
  // A whole buffer overlaps each of its sub-buffers.
  if (window.offset == 0 && !window.has_neighbour) return nullptr;
  const cl_buffer_region region = {StartOf(window), window.reach};
  cl_int status = CL_SUCCESS;
  slot.pointer = window.sub_buffer = device.api().clCreateSubBuffer(
      window.info.root, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  return Check(status, "create a sub-buffer");
}

tc_error* Run::Begin(Slot* slots) {
  for (size_t i = 0; i < windows_.size(); ++i) {
    Window& window = windows_[i];
    if (window.buffer == nullptr) continue;
    // Two that start together are one tensor, used in place, and so get one buffer.
    const Window* twin = nullptr;
    window.reach = window.size;
    for (const Window& other : windows_) {
      if (other.buffer == nullptr || other.info.root != window.info.root) continue;
      if (StartOf(window) == StartOf(other)) {
        window.reach = std::max(window.reach, other.size);
        if (&other < &window && other.copy == nullptr) twin = &other;
        continue;
      }
      window.has_neighbour = true;
      window.is_interleaved |= (window.is_written || other.is_written) && Meet(window, other);
    }
    TC_TRY(stream_.device().uses().Precede(stream_, window.info.root, window.is_written));
    // The caller's own sub-buffer may have other flags, or end sooner.
    if (twin != nullptr && twin->buffer == window.buffer && !window.is_interleaved) {
      slots[i] = slots[twin - windows_.data()];
    } else {
      TC_TRY(Bind(window, slots[i]));
    }
  }
  return nullptr;
}

tc_error* Run::CopyBack(const Window& window) const {
  if (!window.is_interleaved) {
    return stream_.Copy(window.copy, 0, window.buffer, window.offset, window.size);
  }
  // The gaps between its elements belong to another tensor.
  const DLTensor& tensor = *window.tensor;
  const size_t element = tensor.dtype.bits / 8;
  size_t size = tensor.strides == nullptr ? window.size : element;
  Step steps[TC_MAX_RANK + 1] = {{size, 1}};
  size_t num_steps = 1;
  for (int32_t dim = tensor.ndim - 1; tensor.strides != nullptr && dim >= 0; --dim) {
    const Step step = {tensor.strides[dim] * element, static_cast<size_t>(tensor.shape[dim])};
    if (step.bytes == size) {
      size *= step.count;
    } else if (step.count > 1) {
      steps[num_steps++] = step;
      // One command takes the first step, so that is the longest.
      if (step.count > steps[0].count) std::swap(steps[0], steps[num_steps - 1]);
    }
  }
  return CopyBackRuns(stream_, window, 0, size, {steps, num_steps});
}

tc_error* Run::KeepPace() {
  constexpr int64_t kLaunchesApart = 32;
  if (completion_ != nullptr || ++launches_ % kLaunchesApart != 0) return nullptr;
  const Api& api = stream_.device().api();
  cl_event earlier = std::exchange(milestone_, nullptr);
  cl_int status = api.clEnqueueMarkerWithWaitList(stream_.queue(), 0, nullptr, &milestone_);
  if (earlier != nullptr) {
    if (status == CL_SUCCESS) status = api.clWaitForEvents(1, &earlier);
    api.clReleaseEvent(earlier);
  }
  return Check(status, "finish the work");
}

tc_error* Run::Launch(int64_t kernel, const int64_t* sizes, std::span<const LaunchArg> args) {
  for (const LaunchArg& arg : args) {
    if (arg.kind != LaunchArg::kStatus || status_ != nullptr) continue;
    TC_TRY(stream_.Lease(sizeof(Completion::status), &status_));
    TC_TRY(stream_.Zero(status_, sizeof(Completion::status)));
  }
  tc_error* error = program_.Launch(stream_, kernel, sizes, args, status_);
  if (error == nullptr) return nullptr;
  stream_.Distrust();
  return Prepend(error, "%s: ", function_);
}

tc_error* Run::Wait() {
  if (status_ == nullptr) return stream_.Finish();
  Completion completion;
  TC_TRY(stream_.Read(status_, 0, sizeof(completion.status), completion.status));
  return FailureOf(program_, function_, completion);
}

tc_error* Run::End() {
  for (const Window& window : windows_) {
    if (window.copy != nullptr && window.is_written) TC_TRY(CopyBack(window));
  }
  if (completion_ == nullptr) return Wait();
  const Api& api = stream_.device().api();
  cl_command_queue queue = stream_.queue();
  cl_event& event = completion_->event;
  const cl_int status =
      status_ == nullptr
          ? api.clEnqueueMarkerWithWaitList(queue, 0, nullptr, &event)
          : api.clEnqueueReadBuffer(queue, status_, CL_FALSE, 0, sizeof(completion_->status),
                                    completion_->status, 0, nullptr, &event);
  TC_TRY(Check(status, "enqueue the call"));
  tc_error* error = Check(api.clFlush(queue), "start the call");
  for (const Window& window : windows_) {
    if (error != nullptr || window.buffer == nullptr) continue;
    error = stream_.device().uses().Add(stream_, window.info.root, window.is_written, event);
  }
  return error == nullptr ? nullptr : FirstOf(error, Await(program_, function_, *completion_));
}

}  // namespace tensorc::runtime::opencl
