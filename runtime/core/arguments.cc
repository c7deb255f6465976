#include "runtime/core/arguments.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "runtime/base/error.h"
#include "runtime/core/layout.h"
#include "runtime/core/sizes.h"
#include "runtime/core/tensor.h"
#include "runtime/core/value.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

bool Fits(const tc_value& value, DLDataType dtype) {
  const int bits = dtype.code == kDLBool ? 1 : dtype.bits - (dtype.code == kDLInt ? 1 : 0);
  const uint64_t largest = UINT64_MAX >> (64 - bits);
  if (value.tag == TC_VALUE_UINT || value.as.i64 >= 0) return value.as.u64 <= largest;
  return dtype.code == kDLInt && ~value.as.u64 <= largest;
}

// Whether a stride has any effect.
bool IsUsed(const DLTensor& tensor, int32_t dim) {
  return tensor.shape[dim] > 1 && NumElements(tensor) > 0;
}

}  // namespace

tc_error* Arguments::BindShape(size_t index) const {
  if (!IsTensor(args_[index]) || args_[index].as.dltensor == nullptr) return WrongTypeOrRank(index);
  const ParamRecord& param = function_.params[index];
  const DLTensor& tensor = TensorAt(index);
  if (tensor.ndim != param.rank || !IsSameType(tensor.dtype, param.dtype) ||
      (tensor.shape == nullptr && tensor.ndim > 0)) {
    return WrongTypeOrRank(index);
  }
  for (int32_t dim = 0; dim < tensor.ndim; ++dim) {
    if (tensor.shape[dim] < 0 || !runtime::Bind(param.shape[dim], tensor.shape[dim], sizes_)) {
      return WrongSize(index, Part::kDimension, dim);
    }
  }
  return nullptr;
}

tc_error* Arguments::BindScalar(size_t index, Slot& slot) const {
  const ParamRecord& param = function_.params[index];
  const tc_value& value = args_[index];
  if (param.dtype.code == kDLFloat || param.dtype.code == kDLBfloat) {
    return ToDouble(value, &slot.f) ? nullptr : WrongScalar(index);
  }
  if (param.dtype.code == kDLOpaqueHandle) {
    slot.pointer = value.tag == TC_VALUE_NONE ? nullptr : value.as.pointer;
    return value.tag == TC_VALUE_POINTER || value.tag == TC_VALUE_NONE ? nullptr
                                                                       : WrongScalar(index);
  }
  if (!IsInteger(value)) return WrongScalar(index);
  // A size has 64 bits, whatever type the script gave it.
  const bool is_size = param.symbol >= 0 && value.as.i64 >= 0;
  if (!is_size && !Fits(value, param.dtype)) return WrongScalar(index);
  slot.i = value.as.i64;
  if (param.symbol < 0) return nullptr;
  return slot.i != TC_UNKNOWN_SIZE && BindSymbol(sizes_[param.symbol], slot.i)
             ? nullptr
             : WrongSizeScalar(index);
}

tc_error* Arguments::BindTensor(size_t index, DLDevice device, Slot& slot, Extent& extent) const {
  TC_TRY(BindShape(index));
  const ParamRecord& param = function_.params[index];
  const DLTensor& tensor = TensorAt(index);
  uintptr_t first = tensor.byte_offset;
  if (device.device_type == kDLCPU) {
    if (!IsOnHost(tensor.device)) return WrongDevice(index, device);
    first += reinterpret_cast<uintptr_t>(tensor.data);
  } else if (tensor.device.device_type != device.device_type ||
             tensor.device.device_id != device.device_id) {
    return WrongDevice(index, device);
  }
  if (param.is_written != 0 && IsReadOnly(args_[index])) {
    return About(index, Error(TC_ARGUMENT_ERROR, "it is read-only, but the function writes it"));
  }

  slot.i = static_cast<int64_t>(first);
  if (tc_error* error = CheckTensor(tensor)) return About(index, error);
  extent = {};
  if (NumElements(tensor) == 0) return nullptr;
  if (first % ElementSize(param.dtype) != 0) {
    return About(index, Error(TC_ARGUMENT_ERROR, "its data is not aligned to its %d-byte elements",
                              static_cast<int>(ElementSize(param.dtype))));
  }
  if (param.strides.count == 0 && !IsCompact(tensor)) return NotCompact(index);
  if (param.is_written != 0 && MayOverlapItself(tensor)) {
    return About(index, Error(TC_ARGUMENT_ERROR,
                              "it is written, but its strides make elements overlap each other"));
  }
  Footprint footprint = {};
  GetFootprint(tensor, &footprint);
  extent = {first + footprint.begin, first + footprint.end};
  return nullptr;
}

// A stride that has no effect may be anything, so it binds only what nothing else does.
tc_error* Arguments::BindStrides(bool of_unused_dimensions) const {
  for (size_t i = 0; i < function_.params.count; ++i) {
    const Array<SizeRecord>& strides = function_.params[i].strides;
    for (int32_t dim = 0; dim < static_cast<int32_t>(strides.count); ++dim) {
      const bool is_used = IsUsed(TensorAt(i), dim);
      if (is_used == of_unused_dimensions) continue;
      if (!runtime::Bind(strides[dim], StrideOf(TensorAt(i), dim), sizes_) && is_used) {
        return WrongSize(i, Part::kStride, dim);
      }
    }
  }
  return nullptr;
}

tc_error* Arguments::CheckDerivedSizes() const {
  for (size_t i = 0; i < function_.params.count; ++i) {
    const ParamRecord& param = function_.params[i];
    if (param.is_written == ParamRecord::kShapedByData) continue;
    for (int32_t dim = 0; dim < param.rank; ++dim) {
      const auto check = [&](Part part, const SizeRecord& size, int64_t actual) -> tc_error* {
        int64_t expected = 0;
        if (tc_error* error = Evaluate(function_, size, sizes_, &expected)) return About(i, error);
        return actual == expected ? nullptr : WrongSize(i, part, dim);
      };
      const DLTensor& tensor = TensorAt(i);
      TC_TRY(check(Part::kDimension, param.shape[dim], tensor.shape[dim]));
      if (param.strides.count > 0 && IsUsed(tensor, dim)) {
        TC_TRY(check(Part::kStride, param.strides[dim], StrideOf(tensor, dim)));
      }
    }
  }
  return nullptr;
}

tc_error* Arguments::Bind(DLDevice device, Slot* slots, Extent* extents) const {
  for (uint32_t i = 0; i < function_.symbols.count; ++i) sizes_[i] = TC_UNKNOWN_SIZE;
  const size_t count = function_.params.count;
  for (size_t i = 0; i < count; ++i) {
    if (function_.params[i].rank == ParamRecord::kScalar) {
      extents[i] = {};
      TC_TRY(BindScalar(i, slots[i]));
    } else if (function_.params[i].is_written == ParamRecord::kShapedByData &&
               args_[i].tag == TC_VALUE_NONE) {
      extents[i] = {};
      slots[i] = {};
    } else {
      TC_TRY(BindTensor(i, device, slots[i], extents[i]));
    }
  }
  TC_TRY(BindStrides(false));
  TC_TRY(BindStrides(true));
  return CheckDerivedSizes();
}

tc_error* Arguments::CheckMeeting(size_t written, size_t other, int64_t distance) const {
  const DLTensor& a = TensorAt(written);
  const DLTensor& b = TensorAt(other);
  if (AreInterleaved(a, b, distance)) return nullptr;
  if (distance == 0 && LiesAsCornerOf(b, a)) {
    for (const AliasRecord& alias : function_.aliases) {
      if (std::minmax<size_t>({alias.first, alias.second}) == std::minmax({written, other})) {
        return nullptr;
      }
    }
  }
  return About(written, Error(TC_ARGUMENT_ERROR, "it is written, and overlaps argument %zu '%s'",
                              other + 1, function_.params[other].name.begin()));
}

tc_error* Arguments::CheckOverlaps(const Slot* slots, const Extent* extents,
                                   void* const* buffers) const {
  const size_t count = function_.params.count;
  for (size_t i = 0; i < count; ++i) {
    if (function_.params[i].is_written == 0) continue;
    for (size_t j = 0; j < count; ++j) {
      if (i == j || !Meet(extents[i], extents[j])) continue;
      if (buffers != nullptr && buffers[i] != buffers[j]) continue;
      TC_TRY(CheckMeeting(i, j, slots[j].i - slots[i].i));
    }
  }
  return nullptr;
}

tc_error* Arguments::InferSizes() const {
  for (size_t i = 0; i < function_.params.count; ++i) {
    const ParamRecord& param = function_.params[i];
    if (args_[i].tag == TC_VALUE_NONE) continue;
    if (param.rank == ParamRecord::kScalar) {
      Slot unused = {};
      TC_TRY(BindScalar(i, unused));
      continue;
    }
    TC_TRY(BindShape(i));
  }
  return nullptr;
}

}  // namespace tensorc::runtime
