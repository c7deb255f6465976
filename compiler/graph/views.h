// Tensors that rearrange others, as NumPy's functions of these names do. Axes are in range.

#ifndef TENSORC_COMPILER_GRAPH_VIEWS_H_
#define TENSORC_COMPILER_GRAPH_VIEWS_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// As Sizes::Broadcast, so an input size that only the call makes 1 is not stretched.
Shape BroadcastShapes(Sizes& sizes, const Shape& a, const Shape& b);
// The element that broadcasting puts at `indices`, which may be more than the tensor's rank.
Expr BroadcastAt(const Graph& graph, const Tensor& tensor, const Indices& indices);
// Requires that `tensor` can be broadcast to `shape`.
void RequireBroadcast(Sizes& sizes, const Tensor& tensor, const Shape& shape);

// Axis i of the result is axis order[i] of `tensor`.
Tensor Transpose(Graph& graph, const Tensor& tensor, const std::vector<int>& order);
Tensor MoveAxis(Graph& graph, const Tensor& tensor, int from, int to);
Tensor Reshape(Graph& graph, const Tensor& tensor, const Shape& shape);
Tensor Flat(Graph& graph, const Tensor& tensor);
// With these extents, cut short or filled with zeros at the end of each axis.
Tensor Resized(Graph& graph, const Tensor& tensor, const Shape& shape);
// `count` elements along `axis`, from `start` on.
Tensor Slice(Graph& graph, const Tensor& tensor, int axis, const Expr& start, const Expr& count,
             int64_t step = 1);
// Without `axis`.
Tensor Pick(Graph& graph, const Tensor& tensor, int axis, const Expr& position);
// With a new axis of extent 1.
Tensor WithAxis(Graph& graph, const Tensor& tensor, int axis);
Tensor Reverse(Graph& graph, const Tensor& tensor, int axis);
std::vector<Tensor> Split(Graph& graph, const Tensor& tensor, int axis, Shape lengths);
Tensor Concatenate(Graph& graph, const std::vector<Tensor>& tensors, int axis);

// a / b, for a `b` that divides `a`. It cancels the factors that they share.
Expr ExactQuotient(const Sizes& sizes, const Expr& a, const Expr& b);

// For lists of indices and of extents. Each gives a new list.
std::vector<Expr> With(std::vector<Expr> list, int position, Expr item);
std::vector<Expr> Inserted(std::vector<Expr> list, int position, Expr item);
std::vector<Expr> Without(std::vector<Expr> list, int position);
std::vector<Expr> Joined(std::vector<Expr> list, const std::vector<Expr>& more);
std::vector<Expr> Part(const std::vector<Expr>& list, int begin, int end);
std::vector<Expr> From(const std::vector<Expr>& list, int begin);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_VIEWS_H_
