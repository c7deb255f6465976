// The parts from which the attention operators are built. "By heads" is the shape
// [batch, heads, length, size].

#ifndef TENSORC_COMPILER_FRONTEND_ONNX_HEADS_H_
#define TENSORC_COMPILER_FRONTEND_ONNX_HEADS_H_

#include "compiler/frontend/onnx/op.h"

namespace tensorc::onnx {

// From [batch, length, heads * size], and back. A tensor that is by heads already stays as it is.
Tensor SplitHeads(Graph& graph, const Tensor& x, const Expr& heads);
Tensor MergeHeads(Graph& graph, const Tensor& x);
// A view in which neighbouring heads share one of `x`.
Tensor SharedAmong(Graph& graph, const Tensor& x, const Expr& heads);

// A `scale` of 0 stands for 1 / sqrt(size).
Tensor Scaled(Graph& graph, const Tensor& x, float scale, const Expr& size);
// [batch, heads, queries, keys]
Tensor Scores(Graph& graph, const Tensor& queries, const Tensor& keys, float scale);
// Unchanged unless `cap` is positive.
Tensor Capped(Graph& graph, const Tensor& scores, float cap);
// -inf where `is_visible` does not hold.
Tensor Masked(Graph& graph, const Tensor& scores,
              absl::FunctionRef<Expr(const Indices&)> is_visible);
Tensor Weighted(Graph& graph, const Tensor& weights, const Tensor& values);

// Turns the first `pairs` pairs of each head. `table` gives the cosine (0) or the sine (1) for
// {batch, position, pair}.
Tensor Rotated(Graph& graph, const Tensor& x, const Expr& pairs, bool is_interleaved,
               absl::FunctionRef<Expr(size_t, const Indices&)> table);

}  // namespace tensorc::onnx

#endif  // TENSORC_COMPILER_FRONTEND_ONNX_HEADS_H_
