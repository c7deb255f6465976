// Operations whose elements cannot be computed one at a time, as loop nests.

#ifndef TENSORC_COMPILER_GRAPH_ROUTINES_H_
#define TENSORC_COMPILER_GRAPH_ROUTINES_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// A copy of `tensor` in which, for each element of `updates` in row-major order, the element at
// `target` is replaced by the update or combined with it.
Tensor Scatter(Graph& graph, const Tensor& tensor, const Tensor& updates,
               std::optional<ExprKind> combine, absl::FunctionRef<Indices(const Indices&)> target);

struct ScanOptions {
  bool is_exclusive = false;  // An element is not among its own terms.
  bool is_reversed = false;
};
Tensor Scan(Graph& graph, absl::FunctionRef<Expr(const Expr&, const Expr&)> combine,
            const Expr& start, const Tensor& tensor, int axis, ScanOptions options = {});
Tensor Scan(Graph& graph, ExprKind combine, const Tensor& tensor, int axis,
            ScanOptions options = {});

// The positions at which a list of bools is true, in order. Their number is a data size.
Tensor TruePositions(Graph& graph, const Tensor& list);

// Of the matrices in the last two axes, by elimination with partial pivoting.
Tensor Determinants(Graph& graph, const Tensor& matrices);

// The positions along `axis` of the `count` largest or smallest elements, the best first and of
// equals the earliest. NaN is the largest. `count` is at most the extent; the time is
// O(extent * log(count)).
Tensor TopPositions(Graph& graph, const Tensor& tensor, int axis, const Expr& count, bool largest);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_ROUTINES_H_
