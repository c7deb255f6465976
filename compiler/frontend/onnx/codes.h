// A tensor of a narrow type holds its values as a map of the stored bytes, which kernels compute
// where they read it.

#ifndef TENSORC_COMPILER_FRONTEND_ONNX_CODES_H_
#define TENSORC_COMPILER_FRONTEND_ONNX_CODES_H_

#include "compiler/graph/graph.h"
#include "compiler/ir/codes.h"

namespace tensorc::onnx {

// The field `place` of a byte, from its low end, as a uint8.
Expr FieldOf(const Expr& byte, const Expr& place, int64_t bits);

// The values that `bytes` packs in row-major order.
graph::Tensor Decoded(graph::Graph& graph, const Code& code, const graph::Tensor& bytes,
                      const graph::Shape& shape);

}  // namespace tensorc::onnx

#endif  // TENSORC_COMPILER_FRONTEND_ONNX_CODES_H_
