// Element types of 8 bits or fewer that the IR lacks. A tensor of one holds its values in int8,
// uint8 or float32, as a map of the stored bytes, which kernels compute where they read it.

#ifndef TENSORC_COMPILER_FRONTEND_ONNX_CODES_H_
#define TENSORC_COMPILER_FRONTEND_ONNX_CODES_H_

#include "compiler/graph/graph.h"

namespace tensorc::onnx {

struct Code {
  // What a float has besides numbers.
  enum class Extras : uint8_t { kNone, kNan, kNanForMinusZero, kInfinities };

  int64_t onnx_type;
  DType wide;
  int bits;
  int mantissa_bits = 0;
  int bias = 0;
  Extras extras = Extras::kNone;
  double largest = 0;

  int64_t lowest_integer() const { return wide.is_signed() ? -(1 << (bits - 1)) : 0; }
  int64_t highest_integer() const { return lowest_integer() + (1 << bits) - 1; }
};

// Null for any other type.
const Code* FindCode(int64_t onnx_type);

// The field `place` of a byte, from its low end, as a uint8.
Expr FieldOf(const Expr& byte, const Expr& place, int64_t bits);

// The values that `bytes` packs in row-major order.
graph::Tensor Decoded(graph::Graph& graph, const Code& code, const graph::Tensor& bytes,
                      const graph::Shape& shape);

// As a cast does it: integers wrap, and floats round to even.
enum class Saturation : uint8_t { kNone, kOfFinite, kOfAll };
Expr NearestIn(const Code& code, const Expr& x, Saturation saturation);

}  // namespace tensorc::onnx

#endif  // TENSORC_COMPILER_FRONTEND_ONNX_CODES_H_
