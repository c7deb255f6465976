#include "tools/cli/array.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <random>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "tensorc/runtime.h"
#include "tools/cli/handles.h"

namespace tensorc::cli {
namespace {

// Cuts off the digits that do not fit, and takes what would be subnormal as zero.
uint64_t HalfBits(float value) {
  const auto bits = std::bit_cast<uint32_t>(value);
  constexpr int32_t kExponentChange = (127 - 15) << 10;
  const int32_t magnitude = static_cast<int32_t>((bits & 0x7fffffff) >> 13) - kExponentChange;
  return ((bits >> 16) & 0x8000) | (magnitude < (1 << 10) ? 0 : magnitude);
}

uint64_t RandomBits(DLDataType dtype, uint64_t random, int64_t integer_limit) {
  if (dtype.code == kDLBool) return random & 1;
  if (dtype.code == kDLInt || dtype.code == kDLUInt) {
    return dtype.bits == 8 ? random : random % integer_limit;
  }
  const auto number = static_cast<int64_t>(random);
  if (dtype.bits == 64) return std::bit_cast<uint64_t>(static_cast<double>(number >> 11) * 0x1p-52);
  const float value = static_cast<float>(number >> 40) * 0x1p-23F;
  if (dtype.code == kDLFloat && dtype.bits == 16) return HalfBits(value);
  return std::bit_cast<uint32_t>(value) >> (32 - dtype.bits);
}

// Empty if the type has none.
std::vector<uint64_t> EdgeBits(DLDataType dtype, Array::Edges edges) {
  const uint64_t top = uint64_t{1} << (dtype.bits - 1);
  if (dtype.code == kDLInt || dtype.code == kDLUInt) {
    if (edges == Array::Edges::kSmall) return {0, 1};
    if (edges == Array::Edges::kLarge) return {top - 1, top, top + 1, UINT64_MAX};
  }
  if (dtype.code != kDLFloat && dtype.code != kDLBfloat) return {};
  const uint64_t least_normal = uint64_t{1} << FractionBits(dtype);
  const uint64_t infinity = top - least_normal;
  std::vector<uint64_t> values = {infinity | least_normal >> 1};
  if (edges == Array::Edges::kSmall) values = {0, 0, 1, least_normal, (infinity >> 1) & infinity};
  if (edges == Array::Edges::kLarge) values = {infinity - 1};
  if (edges == Array::Edges::kInfinite) values = {infinity};
  for (size_t i = values.size(); i-- > 0;) values.push_back(values[i] | top);
  return values;
}

}  // namespace

int FractionBits(DLDataType dtype) {
  if (dtype.bits == 16) return dtype.code == kDLBfloat ? 7 : 10;
  return dtype.bits == 32 ? 23 : 52;
}

Array::Array(tc_context* context, DLDataType dtype, std::vector<int64_t> shape,
             std::vector<int64_t> strides, DLDevice device)
    : context_(context), shape_(std::move(shape)), strides_(std::move(strides)) {
  std::vector<int64_t> storage_shape = shape_;
  int64_t before_first = 0;
  if (!strides_.empty() && std::find(shape_.begin(), shape_.end(), 0) == shape_.end()) {
    int64_t count = 1;
    for (size_t dim = 0; dim < shape_.size(); ++dim) {
      int64_t reach = 0;
      if (__builtin_mul_overflow(shape_[dim] - 1, strides_[dim], &reach) ||
          (reach < 0 ? __builtin_sub_overflow(count, reach, &count)
                     : __builtin_add_overflow(count, reach, &count))) {
        throw std::runtime_error("the size of an array overflows 64 bits");
      }
      before_first -= std::min<int64_t>(reach, 0);
    }
    storage_shape = {count};
  }
  Check(tc_tensor_create(context, dtype, static_cast<int32_t>(storage_shape.size()),
                         storage_shape.data(), device, storage_.Out()));
  view_ = *tc_tensor_dltensor(storage_);
  view_.ndim = static_cast<int32_t>(shape_.size());
  view_.shape = shape_.data();
  view_.strides = strides_.empty() ? nullptr : strides_.data();
  view_.byte_offset = before_first * (dtype.bits / 8);
}

Array Array::CopyTo(DLDevice device, std::vector<int64_t> strides) const {
  Array copy(context_, view_.dtype, shape_, std::move(strides), device);
  Check(tc_tensor_copy(context_, &view_, &copy.view_));
  return copy;
}

std::span<char> Array::bytes() const {
  const DLTensor& storage = *tc_tensor_dltensor(storage_);
  size_t size = storage.dtype.bits / 8;
  for (int32_t dim = 0; dim < storage.ndim; ++dim) size *= storage.shape[dim];
  return {static_cast<char*>(storage.data), size};
}

void Array::FillRandomly(std::mt19937_64& random, int64_t integer_limit) {
  const std::span<char> all = bytes();
  const size_t element = view_.dtype.bits / 8;
  for (size_t offset = 0; offset < all.size(); offset += element) {
    const uint64_t bits = RandomBits(view_.dtype, random(), integer_limit);
    std::memcpy(&all[offset], &bits, element);
  }
}

bool Array::Sprinkle(std::mt19937_64& random, Edges edges, size_t rarity) {
  const std::vector<uint64_t> values = EdgeBits(view_.dtype, edges);
  const std::span<char> all = bytes();
  const size_t element = view_.dtype.bits / 8;
  const size_t count = values.empty() ? 0 : all.size() / element;
  for (size_t done = 0; done < count; done += rarity) {
    const uint64_t bits = values[random() % values.size()];
    std::memcpy(&all[random() % count * element], &bits, element);
  }
  return count > 0;
}

}  // namespace tensorc::cli
