#include "runtime/core/layout.h"

#include <algorithm>
#include <bit>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "runtime/base/error.h"
#include "runtime/format/dtype_name.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

// The bytes that a tensor covers when steps that are multiples of `period` bytes are left out.
Footprint FootprintWithin(const DLTensor& tensor, int64_t period) {
  const int64_t element = ElementSize(tensor.dtype);
  Footprint footprint = {0, element};
  for (int32_t dim = 0; dim < tensor.ndim; ++dim) {
    if (tensor.shape[dim] == 1) continue;
    const int64_t step = StrideOf(tensor, dim) * element;
    if (step % period == 0) continue;
    (step < 0 ? footprint.begin : footprint.end) += (tensor.shape[dim] - 1) * step;
  }
  return footprint;
}

}  // namespace

DeviceName NameOf(DLDevice device) {
  DeviceName name = {};
  const int32_t type = device.device_type;
  const char* kind = type == kDLCPU      ? "cpu"
                     : type == kDLOpenCL ? "opencl"
                     : type == kDLCUDA   ? "cuda"
                                         : nullptr;
  if (kind == nullptr) {
    std::snprintf(name.text, sizeof(name.text), "of DLPack type %d", type);
  } else if (type == kDLCPU && device.device_id == 0) {
    std::snprintf(name.text, sizeof(name.text), "%s", kind);
  } else {
    std::snprintf(name.text, sizeof(name.text), "%s:%d", kind, device.device_id);
  }
  return name;
}

bool IsSupported(DLDataType dtype) {
  if (dtype.lanes != 1 || !std::has_single_bit(dtype.bits) || dtype.bits > 64) return false;
  switch (dtype.code) {
    case kDLInt:
    case kDLUInt:
      return dtype.bits >= 8;
    case kDLFloat:
      return dtype.bits >= 16;
    case kDLBfloat:
      return dtype.bits == 16;
    case kDLBool:
      return dtype.bits == 8;
    default:
      return false;
  }
}

tc_error* CheckShape(const DLTensor& tensor) {
  if (!IsSupported(tensor.dtype)) {
    return Error(TC_ARGUMENT_ERROR, "the type %s is not supported", NameOf(tensor.dtype).text);
  }
  if (tensor.ndim < 0 || tensor.ndim > TC_MAX_RANK) {
    return Error(TC_ARGUMENT_ERROR, "the rank is %d, expected 0 to %d", tensor.ndim, TC_MAX_RANK);
  }
  if (tensor.ndim > 0 && tensor.shape == nullptr) {
    return Error(TC_ARGUMENT_ERROR, "the shape is NULL");
  }
  int64_t bytes = ElementSize(tensor.dtype);
  for (int32_t dim = 0; dim < tensor.ndim; ++dim) {
    const int64_t extent = tensor.shape[dim];
    if (extent < 0) {
      return Error(TC_ARGUMENT_ERROR, "dimension %d is %" PRId64 ", which is negative", dim,
                   extent);
    }
    // Also of an empty tensor, whose strides are products too.
    if (__builtin_mul_overflow(bytes, std::max<int64_t>(extent, 1), &bytes)) {
      return Error(TC_ARGUMENT_ERROR, "the size in bytes overflows 64 bits");
    }
  }
  return nullptr;
}

tc_error* CheckTensor(const DLTensor& tensor) {
  TC_TRY(CheckShape(tensor));
  Footprint footprint = {};
  if (!GetFootprint(tensor, &footprint)) {
    return Error(TC_ARGUMENT_ERROR, "the strides or the byte offset overflow 64 bits");
  }
  if (footprint.end == 0) return nullptr;
  if (tensor.data == nullptr) return Error(TC_ARGUMENT_ERROR, "the data pointer is NULL");
  if (tensor.device.device_type == kDLOpenCL && footprint.begin < 0) {
    return Error(TC_ARGUMENT_ERROR, "a stride is negative, which OpenCL tensors cannot have");
  }
  return nullptr;
}

int64_t NumElements(const DLTensor& tensor) {
  int64_t count = 1;
  for (int32_t dim = 0; dim < tensor.ndim; ++dim) count *= tensor.shape[dim];
  return count;
}

int64_t StrideOf(const DLTensor& tensor, int32_t dim) {
  if (tensor.strides != nullptr) return tensor.strides[dim];
  int64_t stride = 1;
  while (++dim < tensor.ndim) stride *= tensor.shape[dim];
  return stride;
}

bool IsCompact(const DLTensor& tensor) {
  DLTensor compact = tensor;
  compact.strides = nullptr;
  return NumElements(tensor) == 0 || LiesAsCornerOf(tensor, compact);
}

bool GetFootprint(const DLTensor& tensor, Footprint* out) {
  *out = {};
  if (NumElements(tensor) == 0) return true;
  const int64_t element = ElementSize(tensor.dtype);
  out->end = element;
  for (int32_t dim = 0; dim < tensor.ndim; ++dim) {
    int64_t reach = 0;
    if (__builtin_mul_overflow((tensor.shape[dim] - 1) * element, StrideOf(tensor, dim), &reach)) {
      return false;
    }
    int64_t& side = reach < 0 ? out->begin : out->end;
    if (__builtin_add_overflow(side, reach, &side)) return false;
  }
  int64_t unused = 0;
  return !__builtin_sub_overflow(out->end, out->begin, &unused) &&
         !__builtin_add_overflow(out->end, tensor.byte_offset, &unused);
}

bool MayOverlapItself(const DLTensor& tensor) {
  if (NumElements(tensor) == 0) return false;
  // Each step must clear all that the smaller steps reach together.
  for (int32_t dim = 0; dim < tensor.ndim; ++dim) {
    if (tensor.shape[dim] == 1) continue;
    const int64_t step = std::abs(StrideOf(tensor, dim));
    int64_t reach = 0;
    for (int32_t other = 0; other < tensor.ndim; ++other) {
      if (other == dim || tensor.shape[other] == 1) continue;
      const int64_t other_step = std::abs(StrideOf(tensor, other));
      if (other_step <= step) reach += (tensor.shape[other] - 1) * other_step;
    }
    if (step <= reach) return true;
  }
  return false;
}

bool AreInterleaved(const DLTensor& a, const DLTensor& b, int64_t distance) {
  for (int32_t dim = 0; dim < a.ndim; ++dim) {
    if (a.shape[dim] == 1) continue;
    const int64_t period = std::abs(StrideOf(a, dim)) * ElementSize(a.dtype);
    if (period == 0) continue;
    const Footprint first = FootprintWithin(a, period);
    const Footprint second = FootprintWithin(b, period);
    int64_t start = (distance + second.begin - first.begin) % period;
    if (start < 0) start += period;
    if (first.end - first.begin <= start && second.end - second.begin <= period - start)
      return true;
  }
  return false;
}

bool LiesAsCornerOf(const DLTensor& part, const DLTensor& whole) {
  if (part.ndim != whole.ndim || part.dtype.bits != whole.dtype.bits) return false;
  for (int32_t dim = 0; dim < part.ndim; ++dim) {
    if (part.shape[dim] > whole.shape[dim]) return false;
    if (part.shape[dim] != 1 && StrideOf(part, dim) != StrideOf(whole, dim)) return false;
  }
  return true;
}

}  // namespace tensorc::runtime
