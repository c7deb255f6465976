#include "runtime/opencl/device.h"

#include <algorithm>
#include <cinttypes>
#include <climits>
#include <cstddef>
#include <cstdint>

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/words.h"
#include "runtime/opencl/api.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime::opencl {

tc_error* DescribeQueue(const Api& api, cl_command_queue queue, QueueInfo* out) {
  const auto query = [&]<typename T>(cl_command_queue_info key, T* value) {
    return Check(api.clGetCommandQueueInfo(queue, key, sizeof(T), value, nullptr), "use the queue");
  };
  cl_command_queue_properties properties = 0;
  TC_TRY(query(CL_QUEUE_CONTEXT, &out->context));
  TC_TRY(query(CL_QUEUE_DEVICE, &out->device));
  TC_TRY(query(CL_QUEUE_PROPERTIES, &properties));
  if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0) return nullptr;
  return Error(TC_ARGUMENT_ERROR, "the OpenCL queue must run its commands in order");
}

// The stream and its buffers hold their own references to the context.
Device::~Device() {
  if (context_ != nullptr && !IsInherited()) api_.clReleaseContext(context_);
}

template <typename T>
tc_error* Device::Query(cl_device_info key, T* out) const {
  return Check(api_.clGetDeviceInfo(id_, key, sizeof(T), out, nullptr), "describe a device");
}

tc_error* Device::QueryText(cl_device_info key, Owned<char>* out) const {
  size_t size = 0;
  TC_TRY(Check(api_.clGetDeviceInfo(id_, key, 0, nullptr, &size), "describe a device"));
  *out = settings_.allocator.NewArray<char>(size + 1);
  if (*out == nullptr) return OutOfMemory();
  return Check(api_.clGetDeviceInfo(id_, key, size, out->get(), nullptr), "describe a device");
}

tc_error* Device::Describe() {
  cl_uint compute_units = 0;
  cl_uint alignment_bits = 0;
  TC_TRY(QueryText(CL_DEVICE_NAME, &name_));
  TC_TRY(QueryText(CL_DRIVER_VERSION, &driver_));
  TC_TRY(QueryText(CL_DEVICE_VERSION, &version_));
  TC_TRY(QueryText(CL_DEVICE_EXTENSIONS, &extensions_));
  TC_TRY(Query(CL_DEVICE_TYPE, &type_));
  cl_device_fp_config float_config = 0;
  TC_TRY(Query(CL_DEVICE_SINGLE_FP_CONFIG, &float_config));
  rounds_correctly_ = (float_config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  TC_TRY(Query(CL_DEVICE_MAX_COMPUTE_UNITS, &compute_units));
  TC_TRY(Query(CL_DEVICE_MEM_BASE_ADDR_ALIGN, &alignment_bits));
  TC_TRY(Query(CL_DEVICE_MAX_MEM_ALLOC_SIZE, &max_buffer_size_));
  TC_TRY(Query(CL_DEVICE_GLOBAL_MEM_SIZE, &info_.memory_bytes));
  TC_TRY(Query(CL_DEVICE_LOCAL_MEM_SIZE, &info_.local_memory_bytes));
  TC_TRY(Query(CL_DEVICE_MAX_WORK_GROUP_SIZE, &info_.max_work_group_size));
  constexpr cl_device_info kHalfConfig = 0x1033;  // CL_DEVICE_HALF_FP_CONFIG, of cl_khr_fp16.
  if (FirstMissingWord("cl_khr_fp16", extensions_.get()).empty()) {
    constexpr cl_device_fp_config kNeeded = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
    cl_device_fp_config half_config = 0;
    Release(Query(kHalfConfig, &half_config));
    has_exact_half_ = (half_config & kNeeded) == kNeeded;
  }
  alignment_ = std::max<size_t>(alignment_bits / CHAR_BIT, sizeof(cl_long16));
  info_.name = name_.get();
  info_.driver = driver_.get();
  info_.features = extensions_.get();
  info_.compute_units = compute_units;
  info_.kind = (type_ & CL_DEVICE_TYPE_GPU) != 0   ? "gpu"
               : (type_ & CL_DEVICE_TYPE_CPU) != 0 ? "cpu"
                                                   : "accelerator";
  return nullptr;
}

tc_error* Device::Open(cl_context context, cl_command_queue queue) {
  if (context != nullptr) {
    TC_TRY(Check(api_.clRetainContext(context), "retain the cl_context"));
    context_ = context;
  } else if (context_ == nullptr) {
    cl_platform_id platform = nullptr;
    TC_TRY(Query(CL_DEVICE_PLATFORM, &platform));
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
    cl_int status = CL_SUCCESS;
    context_ = api_.clCreateContext(properties, 1, &id_, nullptr, nullptr, &status);
    TC_TRY(Check(status, "open the device"));
  }
  return stream_.queue() == nullptr ? stream_.Open(queue) : nullptr;
}

tc_error* Device::CreateBuffer(size_t size, const void* contents, cl_mem* out) const {
  const bool is_constant = contents != nullptr && size > 0;
  cl_int status = CL_SUCCESS;
  *out = api_.clCreateBuffer(
      context_, is_constant ? CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR : CL_MEM_READ_WRITE,
      std::max<size_t>(size, 1), is_constant ? const_cast<void*>(contents) : nullptr, &status);
  if (status == CL_SUCCESS) return nullptr;
  return Append(Check(status, "allocate device memory"),
                "; %zu bytes were asked of %s, whose largest buffer has %" PRIu64, size, info_.name,
                max_buffer_size_);
}

void Device::ReleaseBuffer(cl_mem buffer) const {
  if (buffer != nullptr && !IsInherited()) api_.clReleaseMemObject(buffer);
}

tc_error* Device::DescribeBuffer(cl_mem buffer, size_t size, BufferInfo* out) const {
  const auto query = [&]<typename T>(cl_mem_info key, T* value) {
    return Check(api_.clGetMemObjectInfo(buffer, key, sizeof(T), value, nullptr), "use the cl_mem");
  };
  cl_context context = nullptr;
  cl_mem_flags flags = 0;
  uintptr_t host_address = 0;
  TC_TRY(query(CL_MEM_CONTEXT, &context));
  if (context != context_) return Error(TC_ARGUMENT_ERROR, "its cl_mem is of another context");
  TC_TRY(query(CL_MEM_SIZE, &out->size));
  if (out->size < size) {
    return Error(TC_ARGUMENT_ERROR, "its cl_mem has %zu bytes, expected at least %zu", out->size,
                 size);
  }
  TC_TRY(query(CL_MEM_ASSOCIATED_MEMOBJECT, &out->root));
  TC_TRY(query(CL_MEM_OFFSET, &out->offset));
  TC_TRY(query(CL_MEM_FLAGS, &flags));
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) TC_TRY(query(CL_MEM_HOST_PTR, &host_address));
  if (out->root == nullptr) out->root = buffer;
  out->is_aligned = host_address % alignment_ == 0;
  out->is_read_only = (flags & CL_MEM_READ_ONLY) != 0;
  out->is_write_only = (flags & CL_MEM_WRITE_ONLY) != 0;
  return nullptr;
}

void Device::DropLargeTemporaries() {
  if (IsInherited()) return;
  const Lock lock(streams_mutex_);
  for (Stream* stream = streams_; stream != nullptr; stream = stream->next()) {
    stream->DropLargeTemporaries();
  }
}

}  // namespace tensorc::runtime::opencl
