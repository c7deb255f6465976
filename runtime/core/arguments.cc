#include "runtime/core/arguments.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "runtime/core/error.h"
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

bool IsReadOnly(const tc_value& value) {
  return (value.flags & TC_VALUE_READ_ONLY) != 0 ||
         (value.tag == TC_VALUE_TENSOR && value.as.tensor->is_read_only);
}

// Whether a stride has any effect.
bool IsUsed(const DLTensor& tensor, int32_t dim) {
  return tensor.shape[dim] > 1 && NumElements(tensor) > 0;
}

}  // namespace

inline bool Arguments::HasTypeAndRank(size_t index) const {
  if (!IsTensor(args_[index]) || args_[index].as.dltensor == nullptr) return false;
  const ParamRecord& param = function_.params[index];
  const DLTensor& tensor = TensorAt(index);
  return tensor.ndim == param.rank && IsSameType(tensor.dtype, param.dtype) &&
         (tensor.shape != nullptr || tensor.ndim == 0);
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
  int64_t& size = sizes_[param.symbol];
  if (size == TC_UNKNOWN_SIZE) size = slot.i;
  return size == slot.i && size != TC_UNKNOWN_SIZE ? nullptr : WrongSizeScalar(index);
}

inline tc_error* Arguments::BindTensor(size_t index, DLDevice device, Slot& slot,
                                       Extent& extent) const {
  if (!HasTypeAndRank(index)) return WrongTypeOrRank(index);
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
  if (param.is_written != 0 && IsReadOnly(args_[index])) [[unlikely]] {
    return About(index, Error(TC_ARGUMENT_ERROR, "it is read-only, but the function writes it"));
  }

  bool is_odd = tensor.data == nullptr;
  int64_t count = 1;
  const SizeRecord* expected = param.shape.begin();
  for (int32_t dim = tensor.ndim - 1; dim >= 0; --dim) {
    const int64_t size = tensor.shape[dim];
    if (size < 0 || !runtime::Bind(expected[dim], size, sizes_)) {
      return WrongSize(index, Part::kDimension, dim);
    }
    if (tensor.strides != nullptr && tensor.strides[dim] != count && size != 1) is_odd = true;
    if (__builtin_mul_overflow(count, size, &count)) is_odd = true;
  }
  const int64_t element = ElementSize(param.dtype);
  int64_t bytes = 0;
  slot.i = static_cast<int64_t>(first);
  extent.begin = first;
  if (is_odd || __builtin_mul_overflow(count, element, &bytes) || bytes == 0 ||
      (first & (element - 1)) != 0 || __builtin_add_overflow(first, bytes, &extent.end))
      [[unlikely]] {
    return BindOddTensor(index, slot, extent);
  }
  return nullptr;
}

// One that is empty, strided or wrong.
[[gnu::noinline]] tc_error* Arguments::BindOddTensor(size_t index, Slot slot,
                                                     Extent& extent) const {
  const ParamRecord& param = function_.params[index];
  const DLTensor& tensor = TensorAt(index);
  if (tc_error* error = CheckTensor(tensor)) return About(index, error);
  extent = {};
  if (NumElements(tensor) == 0) return nullptr;
  const auto first = static_cast<uintptr_t>(slot.i);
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

tc_error* Arguments::Bind(DLDevice device, bool has_only_plain_shapes, Slot* slots,
                          Extent* extents) const {
  // A copy that stores to the slots cannot change stays in registers.
  const Arguments self = *this;
#pragma clang loop vectorize(disable) unroll(disable)
  for (uint32_t i = 0; i < function_.symbols.count; ++i) self.sizes_[i] = TC_UNKNOWN_SIZE;
  const size_t count = function_.params.count;
  for (size_t i = 0; i < count; ++i) {
    if (self.function_.params[i].rank == ParamRecord::kScalar) {
      extents[i] = {};
      TC_TRY(BindScalar(i, slots[i]));
    } else {
      TC_TRY(self.BindTensor(i, device, slots[i], extents[i]));
    }
  }
  if (has_only_plain_shapes) return nullptr;
  TC_TRY(BindStrides(false));
  TC_TRY(BindStrides(true));
  return CheckDerivedSizes();
}

[[gnu::noinline]] tc_error* Arguments::CheckMeeting(size_t written, size_t other,
                                                    int64_t distance) const {
  const DLTensor& a = TensorAt(written);
  const DLTensor& b = TensorAt(other);
  if (AreInterleaved(a, b, distance)) return nullptr;
  if (distance == 0 && HaveSameLayout(a, b)) {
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
      if (extents[i].begin >= extents[j].end || extents[j].begin >= extents[i].end || i == j) {
        continue;
      }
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
    if (!HasTypeAndRank(i)) return WrongTypeOrRank(i);
    for (int32_t dim = 0; dim < param.rank; ++dim) {
      const int64_t size = TensorAt(i).shape[dim];
      if (size < 0 || !runtime::Bind(param.shape[dim], size, sizes_)) {
        return WrongSize(i, Part::kDimension, dim);
      }
    }
  }
  return nullptr;
}

}  // namespace tensorc::runtime
