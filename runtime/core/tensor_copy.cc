#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/core/context.h"
#include "runtime/core/layout.h"
#include "runtime/core/tensor.h"
#include "runtime/format/dtype_name.h"
#include "runtime/opencl/device.h"
#include "runtime/opencl/handles.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

// One end of a copy.
struct Side {
  const DLTensor& tensor;
  opencl::Device* device = nullptr;
  Footprint footprint = {};
  opencl::BufferInfo info = {};
  size_t size = 0;        // Of its footprint.
  char* first = nullptr;  // Its first element on the host, or in `staging`.
  Owned<char> staging;

  bool is_on_device() const { return opencl::InUse(device); }
  cl_mem buffer() const { return static_cast<cl_mem>(tensor.data); }
  tc_error* Read(void* to) const {
    return device->stream().Read(buffer(), tensor.byte_offset, size, to);
  }
  tc_error* Write(const void* from) const {
    return device->stream().Write(from, buffer(), tensor.byte_offset, size);
  }
};

tc_error* Open(tc_context* context, Side& side, bool is_written) {
  GetFootprint(side.tensor, &side.footprint);
  side.size = side.footprint.end - side.footprint.begin;
  if (IsOnHost(side.tensor.device)) {
    side.first = static_cast<char*>(side.tensor.data) + side.tensor.byte_offset;
    return nullptr;
  }
  TC_TRY(OpenDevice(context, side.tensor.device, &side.device));
  if (!side.is_on_device()) return nullptr;
  opencl::Device& device = *side.device;
  TC_TRY(device.DescribeBuffer(side.buffer(), side.tensor.byte_offset + side.size, &side.info));
  return device.uses().Precede(device.stream(), side.info.root, is_written);
}

bool MayOverlap(const Side& a, const Side& b) {
  const auto start = [](const Side& side) {
    return side.is_on_device() ? side.info.offset + side.tensor.byte_offset
                               : reinterpret_cast<uintptr_t>(side.first) + side.footprint.begin;
  };
  return a.info.root == b.info.root && start(a) < start(b) + b.size && start(b) < start(a) + a.size;
}

// Makes the side stand for a copy of its footprint on the host.
tc_error* Stage(tc_context* context, Side& side, bool needs_contents) {
  side.staging.reset(static_cast<char*>(context->allocator.Allocate(side.size)));
  if (side.staging == nullptr) return OutOfMemory();
  if (!side.is_on_device()) {
    std::memcpy(side.staging.get(), side.first + side.footprint.begin, side.size);
  } else if (needs_contents) {
    TC_TRY(side.Read(side.staging.get()));
  }
  side.first = side.staging.get() - side.footprint.begin;
  return nullptr;
}

void CopyElements(const DLTensor& from, const char* source, const DLTensor& to, char* target,
                  int32_t dim) {
  const int64_t element = ElementSize(from.dtype);
  if (dim == from.ndim) {
    std::memcpy(target, source, element);
    return;
  }
  const int64_t source_step = StrideOf(from, dim);
  const int64_t target_step = StrideOf(to, dim);
  if (dim + 1 == from.ndim && source_step == 1 && target_step == 1) {
    std::memmove(target, source, from.shape[dim] * element);
    return;
  }
  for (int64_t i = 0; i < from.shape[dim]; ++i) {
    CopyElements(from, source + (i * source_step * element), to,
                 target + (i * target_step * element), dim + 1);
  }
}

tc_error* CopyCompact(const Side& from, const Side& to) {
  if (!from.is_on_device() && !to.is_on_device()) {
    std::memmove(to.first, from.first, NumElements(to.tensor) * ElementSize(to.tensor.dtype));
    return nullptr;
  }
  if (!from.is_on_device()) return to.Write(from.first);
  if (!to.is_on_device()) return from.Read(to.first);
  TC_TRY(to.device->stream().Copy(from.buffer(), from.tensor.byte_offset, to.buffer(),
                                  to.tensor.byte_offset, to.size));
  return to.device->stream().Finish();
}

tc_error* CheckAlike(const DLTensor& from, const DLTensor& to) {
  if (!IsSameType(from.dtype, to.dtype)) {
    return Error(TC_ARGUMENT_ERROR, "cannot copy %s to %s", NameOf(from.dtype).text,
                 NameOf(to.dtype).text);
  }
  if (from.ndim != to.ndim) {
    return Error(TC_ARGUMENT_ERROR, "cannot copy rank %d to rank %d", from.ndim, to.ndim);
  }
  for (int32_t dim = 0; dim < from.ndim; ++dim) {
    if (from.shape[dim] == to.shape[dim]) continue;
    return Error(TC_ARGUMENT_ERROR,
                 "cannot copy: dimension %d is %" PRId64 " in the source and %" PRId64
                 " in the destination",
                 dim, from.shape[dim], to.shape[dim]);
  }
  return nullptr;
}

}  // namespace

tc_error* AwaitEnqueuedCalls(tc_context* context, const DLTensor& tensor) {
  if (tensor.device.device_type != kDLOpenCL || NumElements(tensor) == 0) return nullptr;
  if (!opencl::kIsBuilt || !context->has_enqueued || opencl::IsInherited()) return nullptr;
  Side side = {tensor};
  if (tc_error* error = Open(context, side, true)) {
    // No call can have taken a cl_mem of another context or device.
    if (error->code != TC_ARGUMENT_ERROR && error->code != TC_NO_DEVICE) return error;
    Release(error);
    return nullptr;
  }
  return side.device->stream().Finish();
}

tc_error* CopyTensor(tc_context* context, const DLTensor& from, const DLTensor& to) {
  if (tc_error* error = CheckTensor(from)) return Prepend(error, "the source of the copy: ");
  if (tc_error* error = CheckTensor(to)) return Prepend(error, "the destination of the copy: ");
  TC_TRY(CheckAlike(from, to));
  if (NumElements(from) == 0) return nullptr;
  Side source = {from};
  Side target = {to};
  TC_TRY(Open(context, source, false));
  TC_TRY(Open(context, target, true));
  const bool overlaps = MayOverlap(source, target);
  const bool is_direct = !source.is_on_device() || !target.is_on_device() ||
                         (source.device == target.device && !overlaps);
  if (is_direct && IsCompact(from) && IsCompact(to)) return CopyCompact(source, target);

  // The gaps of a strided destination are written too, so they are read first.
  if (source.is_on_device() || overlaps) TC_TRY(Stage(context, source, true));
  if (target.is_on_device()) TC_TRY(Stage(context, target, !IsCompact(to)));
  CopyElements(from, source.first, to, target.first, 0);
  return !target.is_on_device() ? nullptr : target.Write(target.first);
}

}  // namespace tensorc::runtime
