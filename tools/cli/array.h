#ifndef TENSORC_TOOLS_CLI_ARRAY_H_
#define TENSORC_TOOLS_CLI_ARRAY_H_

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "tensorc/runtime.h"
#include "tools/cli/handles.h"

namespace tensorc::cli {

// A tensor with any strides, which owns its memory.
class Array {
 public:
  // Zero-filled. Compact if `strides` is empty.
  Array(tc_context* context, DLDataType dtype, std::vector<int64_t> shape,
        std::vector<int64_t> strides = {}, DLDevice device = kCpu);

  // The same elements elsewhere.
  Array CopyTo(DLDevice device, std::vector<int64_t> strides = {}) const;

  const DLTensor& view() const { return view_; }
  const std::vector<int64_t>& shape() const { return shape_; }
  // Of an array on the CPU, with any gaps.
  std::span<char> bytes() const;

  // Floats lie in [-1, 1), and integers wider than a byte in [0, `integer_limit`).
  void FillRandomly(std::mt19937_64& random, int64_t integer_limit);

  enum class Edges : uint8_t {
    kSmall,     // Zeros, ones, and the smallest floats.
    kLarge,     // The ends of the type.
    kInfinite,  // Only floats have these two.
    kNaN,
  };
  // Puts such values in place of about one element in `rarity`, and of at least one. False if the
  // type has none.
  bool Sprinkle(std::mt19937_64& random, Edges edges, size_t rarity);

 private:
  tc_context* context_;
  std::vector<int64_t> shape_;
  std::vector<int64_t> strides_;
  Tensor storage_;
  DLTensor view_;
};

// Of a floating-point type.
int FractionBits(DLDataType dtype);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_ARRAY_H_
