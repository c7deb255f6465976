#include "runtime/core/tensor.h"

#include <cstddef>
#include <cstdint>

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/core/context.h"
#include "runtime/core/layout.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/handles.h"
#include "tensorc/runtime.h"

tc_tensor::~tc_tensor() {
  if (tensorc::runtime::opencl::InUse(device))
    device->ReleaseBuffer(static_cast<cl_mem>(view.data));
  if (managed != nullptr && managed->deleter != nullptr) managed->deleter(managed);
}

namespace tensorc::runtime {
namespace {

// Has its own copy of the shape and the strides. Null for lack of memory.
Owned<tc_tensor> NewTensor(tc_context* context, const DLTensor& view) {
  Owned<tc_tensor> tensor = context->allocator.New<tc_tensor>();
  if (tensor == nullptr) return nullptr;
  tensor->shape_and_strides = context->allocator.NewArray<int64_t>(2 * view.ndim);
  if (tensor->shape_and_strides == nullptr) return nullptr;
  tensor->view = view;
  tensor->view.shape = tensor->shape_and_strides.get();
  tensor->view.strides = tensor->view.shape + view.ndim;
  for (int32_t dim = 0; dim < view.ndim; ++dim) {
    tensor->view.shape[dim] = view.shape[dim];
    tensor->view.strides[dim] = StrideOf(view, dim);
  }
  return tensor;
}

tc_error* AllocateOnDevice(opencl::Device& device, size_t size, tc_tensor& tensor) {
  cl_mem buffer = nullptr;
  TC_TRY(device.CreateBuffer(size, nullptr, &buffer));
  tensor.device = &device;
  tensor.view.data = buffer;
  if (size == 0) return nullptr;
  TC_TRY(device.stream().Zero(buffer, size));
  return device.stream().Finish();
}

}  // namespace

tc_error* CreateTensor(tc_context* context, const DLTensor& like, tc_tensor** out) {
  TC_TRY(CheckShape(like));
  opencl::Device* device = nullptr;
  TC_TRY(OpenDevice(context, like.device, &device));
  Owned<tc_tensor> tensor = NewTensor(context, like);
  if (tensor == nullptr) return OutOfMemory();
  const size_t size = NumElements(like) * ElementSize(like.dtype);
  if (opencl::InUse(device)) {
    TC_TRY(AllocateOnDevice(*device, size, *tensor));
  } else {
    tensor->host_memory = context->allocator.NewArray<char>(size);
    if (tensor->host_memory == nullptr) {
      return Error(TC_OUT_OF_MEMORY, "out of memory for a tensor of %zu bytes", size);
    }
    tensor->view.data = tensor->host_memory.get();
  }
  tensor->context = Retain(context);
  *out = tensor.release();
  return nullptr;
}

tc_error* ImportTensor(tc_context* context, DLManagedTensorVersioned* managed, tc_tensor** out) {
  if (managed->version.major != DLPACK_MAJOR_VERSION) {
    return Error(TC_UNSUPPORTED, "the tensor is of DLPack version %u, expected %d",
                 managed->version.major, DLPACK_MAJOR_VERSION);
  }
  TC_TRY(CheckTensor(managed->dl_tensor));
  Owned<tc_tensor> tensor = NewTensor(context, managed->dl_tensor);
  if (tensor == nullptr) return OutOfMemory();
  tensor->is_read_only = (managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0;
  tensor->managed = managed;
  tensor->context = Retain(context);
  *out = tensor.release();
  return nullptr;
}

tc_error* ExportTensor(tc_tensor* tensor, DLManagedTensorVersioned** out) {
  TC_TRY(AwaitEnqueuedCalls(tensor->context, tensor->view));
  *out = tensor->context->allocator.NewArray<DLManagedTensorVersioned>(1).release();
  if (*out == nullptr) return OutOfMemory();
  const auto deleter = [](DLManagedTensorVersioned* self) {
    auto* owner = static_cast<tc_tensor*>(self->manager_ctx);
    Free(self);
    Release(owner);
  };
  **out = {.version = {DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION},
           .manager_ctx = Retain(tensor),
           .deleter = deleter,
           .flags = tensor->is_read_only ? DLPACK_FLAG_BITMASK_READ_ONLY : 0,
           .dl_tensor = tensor->view};
  return nullptr;
}

void Release(tc_tensor* tensor) { ReleaseChild(tensor); }

}  // namespace tensorc::runtime
