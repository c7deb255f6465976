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

 private:
  tc_context* context_;
  std::vector<int64_t> shape_;
  std::vector<int64_t> strides_;
  Tensor storage_;
  DLTensor view_;
};

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_ARRAY_H_
