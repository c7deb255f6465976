// The elementwise operations, reductions and products from which a reader builds its operators.

#ifndef TENSORC_COMPILER_GRAPH_ARITHMETIC_H_
#define TENSORC_COMPILER_GRAPH_ARITHMETIC_H_

#include "compiler/graph/graph.h"
#include "compiler/graph/views.h"

namespace tensorc::graph {

using Elements = std::vector<Expr>;
using Axes = std::vector<int>;

// `value` of the elements of `tensors`, which are broadcast to one shape.
Tensor Elementwise(Graph& graph, const std::vector<Tensor>& tensors,
                   absl::FunctionRef<Expr(const Elements&)> value);
Tensor Elementwise(Graph& graph, const Tensor& tensor, absl::FunctionRef<Expr(const Expr&)> value);
// Refuses operands of two types.
Tensor Combine(Graph& graph, ExprKind kind, const Tensor& a, const Tensor& b);
Tensor Convert(Graph& graph, const Tensor& tensor, DType type);
Tensor Filled(Graph& graph, const Shape& shape, const Expr& value);
// The positions below `count`.
Tensor Iota(Graph& graph, const Expr& count);
// Along `axis`, the elements at `positions`, a list whose values are in range.
Tensor Take(Graph& graph, const Tensor& tensor, int axis, const Tensor& positions);
// Of rank 0.
Tensor ScalarTensor(Graph& graph, const Expr& value);

// These keep the reduced axes, with extent 1. `axes` are distinct.
Tensor Reduce(Graph& graph, ExprKind combine, const Tensor& tensor, const Axes& axes);
Tensor Mean(Graph& graph, const Tensor& tensor, const Axes& axes);
Tensor WithoutAxes(Graph& graph, const Tensor& tensor, const Axes& axes);
Axes AxesBetween(int begin, int end);

// As numpy.matmul.
Tensor MatMul(Graph& graph, const Tensor& a, const Tensor& b);

// What a softmax makes of a row that is all -inf.
enum class MaskedRow : bool { kNan, kZeros };
Tensor Softmax(Graph& graph, const Tensor& tensor, const Axes& axes,
               MaskedRow masked = MaskedRow::kNan);

void RequireSameType(const std::vector<Tensor>& tensors);

// Shorthand for formulas. A number takes the type of `like`.
Expr Number(const Expr& like, double value);
Expr Quotient(const Expr& a, const Expr& b);
Expr Reciprocal(const Expr& a);
// Whether 0 <= position < extent.
Expr IsWithin(const Expr& position, const Expr& extent);
// The nearest position for which that holds.
Expr ClampedTo(const Expr& position, const Expr& extent);
Expr Math(MathFn fn, const Expr& a);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_ARITHMETIC_H_
