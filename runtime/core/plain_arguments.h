// A short cut for the usual call on the CPU: compact, non-empty, separate tensors whose sizes are
// fixed or plain symbols, and scalars that need no conversion. It accepts only what Arguments
// accepts, and gives the same slots. Anything else, right or wrong, is left to Arguments.
#ifndef TENSORC_RUNTIME_CORE_PLAIN_ARGUMENTS_H_
#define TENSORC_RUNTIME_CORE_PLAIN_ARGUMENTS_H_

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/core/arguments.h"
#include "runtime/core/sizes.h"
#include "runtime/core/tensor.h"
#include "runtime/core/value.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {

inline constexpr size_t kMaxPlainSlots = 32;

[[gnu::always_inline]] inline bool BindPlainScalar(const ParamRecord& param, const tc_value& value,
                                                   Slot& slot) {
  slot.i = value.as.i64;
  if (param.dtype.code == kDLFloat) return value.tag == TC_VALUE_FLOAT;
  return value.tag == TC_VALUE_INT && param.dtype.code == kDLInt && param.dtype.bits >= 32 &&
         param.symbol < 0 && slot.i == static_cast<int32_t>(slot.i);
}

[[gnu::always_inline]] inline bool BindPlainTensor(const ParamRecord& param, const tc_value& value,
                                                   int64_t* sizes, Extent& extent) {
  const DLTensor* tensor = value.as.dltensor;
  if (!IsTensor(value) || tensor == nullptr) [[unlikely]]
    return false;
  // The rank and the type lie side by side in both.
  static_assert(offsetof(DLTensor, dtype) - offsetof(DLTensor, ndim) ==
                offsetof(ParamRecord, dtype));
  const char* rank_and_type = reinterpret_cast<const char*>(tensor) + offsetof(DLTensor, ndim);
  if (std::memcmp(rank_and_type, &param, sizeof(uint64_t)) != 0 ||
      tensor->device.device_type != kDLCPU || tensor->data == nullptr || tensor->shape == nullptr)
      [[unlikely]] {
    return false;
  }
  if (param.is_written != 0 && IsReadOnly(value)) [[unlikely]]
    return false;
  const SizeRecord* expected = param.shape.end();
  int64_t count = 1;
  for (size_t dim = param.shape.count; dim-- > 0;) {
    const int64_t size = tensor->shape[dim];
    if (size <= 0) [[unlikely]]
      return false;
    if ((--expected)->kind == SizeRecord::kFixed) [[likely]] {
      if (size != expected->value) [[unlikely]]
        return false;
    } else if (!BindSymbol(sizes[expected->value], size)) [[unlikely]] {
      return false;
    }
    if (tensor->strides != nullptr && tensor->strides[dim] != count) [[unlikely]] {
      if (size != 1) return false;
    }
    if (__builtin_mul_overflow(count, size, &count)) [[unlikely]]
      return false;
  }
  const int64_t element = param.dtype.bits / 8;
  extent.begin = reinterpret_cast<uintptr_t>(tensor->data) + tensor->byte_offset;
  return !__builtin_mul_overflow(count, element, &count) && (extent.begin & (element - 1)) == 0 &&
         !__builtin_add_overflow(extent.begin, static_cast<uintptr_t>(count), &extent.end);
}

// `function` has only plain shapes and fewer slots than kMaxPlainSlots, and `args` has the right
// length.
[[gnu::always_inline]] inline bool BindPlainArguments(const FunctionRecord& function,
                                                      const tc_value* args, Slot* slots) {
  struct Seen {
    Extent extent;
    uint32_t is_written;
  } seen[kMaxPlainSlots];
  Seen* next = seen;
  int64_t* sizes = &slots[function.params.count].i;
  for (size_t i = 0; i < function.symbols.count; ++i) sizes[i] = TC_UNKNOWN_SIZE;
  for (const ParamRecord& param : function.params) {
    if (param.rank == ParamRecord::kScalar) [[unlikely]] {
      if (!BindPlainScalar(param, *args++, *slots++)) return false;
      continue;
    }
    Extent extent;
    if (!BindPlainTensor(param, *args++, sizes, extent)) [[unlikely]]
      return false;
    for (const Seen* other = seen; other != next; ++other) {
      if (Meet(extent, other->extent)) [[unlikely]] {
        if ((param.is_written | other->is_written) != 0) return false;
      }
    }
    *next++ = {extent, param.is_written};
    slots++->i = static_cast<int64_t>(extent.begin);
  }
  return true;
}

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_PLAIN_ARGUMENTS_H_
