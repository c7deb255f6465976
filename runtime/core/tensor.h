#ifndef TENSORC_RUNTIME_CORE_TENSOR_H_
#define TENSORC_RUNTIME_CORE_TENSOR_H_

#include <cstdint>

#include "runtime/base/memory.h"
#include "runtime/base/sync.h"
#include "runtime/opencl/device.h"
#include "tensorc/runtime.h"

struct tc_tensor {
  ~tc_tensor();

  DLTensor view;  // First, so that a tc_value of either tensor tag points to a DLTensor.
  tensorc::runtime::RefCount references;
  tc_context* context;
  bool is_read_only;
  tensorc::runtime::Owned<int64_t> shape_and_strides;
  // What holds the elements: one of these three.
  tensorc::runtime::Owned<char> host_memory;
  tensorc::runtime::opencl::Device* device;
  DLManagedTensorVersioned* managed;
};

namespace tensorc::runtime {

// Of the type, shape and device of `like`.
tc_error* CreateTensor(tc_context* context, const DLTensor& like, tc_tensor** out);
tc_error* ImportTensor(tc_context* context, DLManagedTensorVersioned* managed, tc_tensor** out);
tc_error* ExportTensor(tc_tensor* tensor, DLManagedTensorVersioned** out);
void Release(tc_tensor* tensor);

// Of a value that holds a tensor.
inline bool IsReadOnly(const tc_value& value) {
  return (value.flags & TC_VALUE_READ_ONLY) != 0 ||
         (value.tag == TC_VALUE_TENSOR && value.as.tensor->is_read_only);
}

// Those on any queue of the context that use the tensor's memory.
tc_error* AwaitEnqueuedCalls(tc_context* context, const DLTensor& tensor);
tc_error* CopyTensor(tc_context* context, const DLTensor& from, const DLTensor& to);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_TENSOR_H_
