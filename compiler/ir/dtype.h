#ifndef TENSORC_COMPILER_IR_DTYPE_H_
#define TENSORC_COMPILER_IR_DTYPE_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace tensorc {

// kOpaque is the type of strings and whole buffers, which only host calls take.
enum class TypeKind : uint8_t { kVoid, kBool, kInt, kUInt, kFloat, kBFloat, kOpaque };

// The type of a value. Only lowered code has more than one lane.
struct DType {
  TypeKind kind = TypeKind::kVoid;
  uint8_t bits = 0;
  uint16_t lanes = 1;

  constexpr bool is_void() const { return kind == TypeKind::kVoid; }
  constexpr bool is_bool() const { return kind == TypeKind::kBool; }
  constexpr bool is_signed() const { return kind == TypeKind::kInt; }
  constexpr bool is_unsigned() const { return kind == TypeKind::kUInt; }
  constexpr bool is_integer() const { return is_signed() || is_unsigned(); }
  constexpr bool is_float() const { return kind == TypeKind::kFloat || kind == TypeKind::kBFloat; }
  constexpr bool is_vector() const { return lanes > 1; }
  // Of one lane in memory.
  constexpr int bytes() const { return bits / 8; }
  constexpr DType WithLanes(int count) const { return {kind, bits, static_cast<uint16_t>(count)}; }
  constexpr DType element() const { return WithLanes(1); }

  friend constexpr bool operator==(DType, DType) = default;
};

inline constexpr DType kVoid{};
inline constexpr DType kOpaque{TypeKind::kOpaque, 64};
inline constexpr DType kBool{TypeKind::kBool, 8};
inline constexpr DType kInt8{TypeKind::kInt, 8};
inline constexpr DType kInt16{TypeKind::kInt, 16};
inline constexpr DType kInt32{TypeKind::kInt, 32};
inline constexpr DType kInt64{TypeKind::kInt, 64};
inline constexpr DType kUInt8{TypeKind::kUInt, 8};
inline constexpr DType kUInt16{TypeKind::kUInt, 16};
inline constexpr DType kUInt32{TypeKind::kUInt, 32};
inline constexpr DType kUInt64{TypeKind::kUInt, 64};
inline constexpr DType kFloat16{TypeKind::kFloat, 16};
inline constexpr DType kBFloat16{TypeKind::kBFloat, 16};
inline constexpr DType kFloat32{TypeKind::kFloat, 32};
inline constexpr DType kFloat64{TypeKind::kFloat, 64};

// The type of every index, extent, shape, loop variable and block axis.
inline constexpr DType kIndex = kInt64;

// The types that a buffer or a scalar of a program may have.
inline constexpr DType kElementTypes[] = {kBool,     kInt8,    kInt16,  kInt32,  kInt64,
                                          kUInt8,    kUInt16,  kUInt32, kUInt64, kFloat16,
                                          kBFloat16, kFloat32, kFloat64};

// "float32", or "float32x8" for a vector.
std::string TypeName(DType type);
// The inverse of TypeName on kElementTypes.
std::optional<DType> TypeNamed(absl::string_view name);

// Wraps `value` to an integer or bool type: sign-extended if the type is signed, else
// zero-extended.
int64_t WrapToType(int64_t value, DType type);
// Rounds `value` once to a float type, to nearest even.
double RoundToType(double value, DType type);
// The largest finite value of a float type.
double LargestFinite(DType type);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_IR_DTYPE_H_
