#include "compiler/ir/dtype.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/strings/str_cat.h"

namespace tensorc {
namespace {

struct FloatFormat {
  int fraction_bits;
  int max_exponent;
};

FloatFormat FormatOf(DType type) {
  if (type.kind == TypeKind::kBFloat) return {7, 127};
  if (type.bits == 16) return {10, 15};
  return type.bits == 32 ? FloatFormat{23, 127} : FloatFormat{52, 1023};
}

std::string ElementName(DType type) {
  const int bits = type.bits;
  switch (type.kind) {
    case TypeKind::kVoid:
      return "void";
    case TypeKind::kOpaque:
      return "handle";
    case TypeKind::kBool:
      return "bool";
    case TypeKind::kInt:
      return absl::StrCat("int", bits);
    case TypeKind::kUInt:
      return absl::StrCat("uint", bits);
    case TypeKind::kFloat:
      return absl::StrCat("float", bits);
    case TypeKind::kBFloat:
      return absl::StrCat("bfloat", bits);
  }
  return {};
}

}  // namespace

std::string TypeName(DType type) {
  return type.is_vector() ? absl::StrCat(ElementName(type), "x", type.lanes) : ElementName(type);
}

std::optional<DType> TypeNamed(absl::string_view name) {
  for (const DType type : kElementTypes) {
    if (ElementName(type) == name) return type;
  }
  return std::nullopt;
}

int64_t WrapToType(int64_t value, DType type) {
  if (type.is_bool()) return value != 0 ? 1 : 0;
  const int unused = 64 - type.bits;
  const uint64_t shifted = static_cast<uint64_t>(value) << unused;
  return type.is_signed() ? static_cast<int64_t>(shifted) >> unused
                          : static_cast<int64_t>(shifted >> unused);
}

double RoundToType(double value, DType type) {
  if (type.bits == 64 || !std::isfinite(value) || value == 0) return value;
  if (type.bits == 32) return static_cast<float>(value);
  const FloatFormat format = FormatOf(type);
  // Subnormals share the spacing of the smallest normal numbers.
  const int spacing = std::max(std::ilogb(value), 1 - format.max_exponent) - format.fraction_bits;
  const double rounded = std::ldexp(std::nearbyint(std::ldexp(value, -spacing)), spacing);
  if (std::abs(rounded) <= LargestFinite(type)) return rounded;
  return std::copysign(std::numeric_limits<double>::infinity(), value);
}

double LargestFinite(DType type) {
  const FloatFormat format = FormatOf(type);
  return std::ldexp(2 - std::ldexp(1.0, -format.fraction_bits), format.max_exponent);
}

}  // namespace tensorc
