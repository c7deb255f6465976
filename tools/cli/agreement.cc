#include "tools/cli/agreement.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include "tools/cli/array.h"

namespace tensorc::cli {
namespace {

uint64_t BitsAt(const DLTensor& tensor, int64_t index) {
  const int width = tensor.dtype.bits / 8;
  uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const char*>(tensor.data) + tensor.byte_offset + index * width,
              width);
  return bits;
}

double FloatAt(const DLTensor& tensor, int64_t index) {
  const uint64_t bits = BitsAt(tensor, index);
  if (tensor.dtype.bits == 64) return std::bit_cast<double>(bits);
  if (tensor.dtype.bits == 32 || tensor.dtype.code == kDLBfloat) {
    return std::bit_cast<float>(static_cast<uint32_t>(bits << (32 - tensor.dtype.bits)));
  }
  const double sign = (bits & 0x8000) != 0 ? -1 : 1;
  if ((bits & 0x7C00) == 0x7C00) return (bits & 0x3FF) != 0 ? NAN : sign * INFINITY;
  return sign * std::bit_cast<float>(static_cast<uint32_t>((bits & 0x7FFF) << 13)) * 0x1p112;
}

}  // namespace

std::string FirstDifference(const DLTensor& got, const DLTensor& wanted) {
  int64_t count = 1;
  for (int32_t axis = 0; axis < wanted.ndim; ++axis) count *= wanted.shape[axis];
  const bool is_float = wanted.dtype.code == kDLFloat || wanted.dtype.code == kDLBfloat;
  const double tolerance = std::exp2(-FractionBits(wanted.dtype) / 2.0);
  double typical = NAN;
  for (int64_t i = 0; i < count; ++i) {
    if (BitsAt(got, i) == BitsAt(wanted, i)) continue;
    if (!is_float) return "element " + std::to_string(i) + " differs";
    if (std::isnan(typical)) {
      double squares = 0;
      for (int64_t j = 0; j < count; ++j) {
        const double value = FloatAt(wanted, j);
        squares += std::isfinite(value) ? value * value : 0;
      }
      typical = std::sqrt(squares / static_cast<double>(count));
    }
    const double a = FloatAt(got, i);
    const double b = FloatAt(wanted, i);
    if (std::isnan(a) && std::isnan(b)) continue;
    if (std::isfinite(b) && std::abs(a - b) <= tolerance * (std::abs(b) + typical)) continue;
    char text[96];
    std::snprintf(text, sizeof(text), " is %.9g, not %.9g", a, b);
    return "element " + std::to_string(i) + text;
  }
  return "";
}

}  // namespace tensorc::cli
