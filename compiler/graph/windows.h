// Convolutions and pools of any rank, on tensors of the shape [batch, channels, positions...].
// Convolutions keep their channels last in memory, and the tensors around them follow.

#ifndef TENSORC_COMPILER_GRAPH_WINDOWS_H_
#define TENSORC_COMPILER_GRAPH_WINDOWS_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// How a window moves along one axis.
struct WindowAxis {
  Expr taps;
  int64_t stride = 1;
  int64_t dilation = 1;
  Expr before;  // The padding at the start.
  Expr after;
  Expr count;  // Of the result's positions.

  // The distance from its first tap to past its last.
  Expr Reach() const { return (taps - 1) * dilation + 1; }
  // Where a tap falls in the input, which may be outside it.
  Expr Position(const Expr& window, const Expr& tap) const {
    return window * stride + tap * dilation - before;
  }
};
using Window = std::vector<WindowAxis>;

// The most taps of a window that counts as cheap to compute.
inline constexpr int64_t kLargestStencil = 49;

// input[batch, channel, positions...], or `outside`.
Expr AtOr(const Graph& graph, const Tensor& input, const Indices& at, const Expr& outside);

// `weights` is [outputs, channels / groups, taps...]. The padding is zero.
Tensor Convolve(Graph& graph, const Tensor& input, const Tensor& weights, const Window& window,
                int64_t groups);
// The adjoint of that. `weights` is [channels, outputs / groups, taps...], and the padding is cut
// from the result.
Tensor ConvolveTransposed(Graph& graph, const Tensor& input, const Tensor& weights,
                          const Window& window, int64_t groups);

// Combines the elements of each window that are inside `input`.
Tensor Pool(Graph& graph, ExprKind combine, const Tensor& input, const Window& window);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_WINDOWS_H_
