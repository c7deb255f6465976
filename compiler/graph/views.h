// Tensors that rearrange others, as NumPy's functions of these names do. Axes are in range.

#ifndef TENSORC_COMPILER_GRAPH_VIEWS_H_
#define TENSORC_COMPILER_GRAPH_VIEWS_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// Two extents meet if either is the literal 1. Otherwise they are required to be equal, so a size
// that only the call makes 1 is not stretched.
Shape BroadcastShapes(Sizes& sizes, const Shape& a, const Shape& b);
// The element that broadcasting puts at `indices`, which may be more than the tensor's rank.
Expr BroadcastAt(const Graph& graph, const Tensor& tensor, const Indices& indices);
// Requires that `tensor` can be broadcast to `shape`.
void RequireBroadcast(Sizes& sizes, const Tensor& tensor, const Shape& shape);

// Axis i of the result is axis order[i] of `tensor`.
Tensor Transpose(Graph& graph, const Tensor& tensor, const std::vector<int>& order);
Tensor MoveAxis(Graph& graph, const Tensor& tensor, int from, int to);
Tensor Reshape(Graph& graph, const Tensor& tensor, const Shape& shape);
// `count` elements along `axis`, from `start` on.
Tensor Slice(Graph& graph, const Tensor& tensor, int axis, const Expr& start, const Expr& count,
             int64_t step = 1);
Tensor Concatenate(Graph& graph, const std::vector<Tensor>& tensors, int axis);

// a / b, for a `b` that divides `a`. It cancels the factors that they share.
Expr ExactQuotient(const Sizes& sizes, const Expr& a, const Expr& b);

// For lists of indices and of extents. Each gives a new list.
std::vector<Expr> With(std::vector<Expr> list, int position, Expr item);
std::vector<Expr> Joined(std::vector<Expr> list, const std::vector<Expr>& more);
std::vector<Expr> Part(const std::vector<Expr>& list, int begin, int end);
std::vector<Expr> From(const std::vector<Expr>& list, int begin);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_VIEWS_H_
