// Questions about where a DLTensor's elements lie. Unless it says so, a function expects a tensor
// that CheckTensor accepts.
#ifndef TENSORC_RUNTIME_CORE_LAYOUT_H_
#define TENSORC_RUNTIME_CORE_LAYOUT_H_

#include <bit>
#include <cstddef>
#include <cstdint>

#include "tensorc/runtime.h"

namespace tensorc::runtime {

struct DeviceName {
  char text[40];
};
DeviceName NameOf(DLDevice device);

// Pinned CUDA memory is ordinary memory to the CPU.
inline bool IsOnHost(DLDevice device) {
  return device.device_type == kDLCPU || device.device_type == kDLCUDAHost;
}

inline bool IsSameType(DLDataType a, DLDataType b) {
  return std::bit_cast<uint32_t>(a) == std::bit_cast<uint32_t>(b);
}

inline int64_t ElementSize(DLDataType dtype) { return dtype.bits / 8; }

// Whether the language has this element type.
bool IsSupported(DLDataType dtype);

// Checks the type, the rank and the extents, and that the size in bytes fits 63 bits.
tc_error* CheckShape(const DLTensor& tensor);
// The same, and that it has data and its strides do not overflow.
tc_error* CheckTensor(const DLTensor& tensor);

int64_t NumElements(const DLTensor& tensor);
// Also where the tensor gives none.
int64_t StrideOf(const DLTensor& tensor, int32_t dim);
// Dimensions of size 1 aside.
bool IsCompact(const DLTensor& tensor);

// The bytes that a tensor touches, relative to its first element. Empty if it has no element.
struct Footprint {
  int64_t begin;
  int64_t end;
};
// False on overflow.
bool GetFootprint(const DLTensor& tensor, Footprint* out);

// Whether two of its elements may lie in the same place.
bool MayOverlapItself(const DLTensor& tensor);
// Whether two tensors whose footprints meet still share no byte, as two columns of a matrix do.
// The first element of `b` is `distance` bytes after that of `a`.
bool AreInterleaved(const DLTensor& a, const DLTensor& b, int64_t distance);
// Whether, from the same address, each element of `part` is the one of `whole` with its indices.
bool LiesAsCornerOf(const DLTensor& part, const DLTensor& whole);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_CORE_LAYOUT_H_
