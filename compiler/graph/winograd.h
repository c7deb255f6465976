// Winograd's convolution. Along an axis, m results of a filter of r taps take m + r - 1 products
// and not m * r, once tiles of the input and the filter are evaluated at that many points. The
// weights grow by (m + r - 1) / r for each axis, so it pays only where they are used often enough.

#ifndef TENSORC_COMPILER_GRAPH_WINOGRAD_H_
#define TENSORC_COMPILER_GRAPH_WINOGRAD_H_

#include "compiler/graph/windows.h"

namespace tensorc::graph {

// As Convolve with one group, but channels-last. Null where it does not apply or would not pay.
Tensor ConvolveByWinograd(Graph& graph, const Tensor& input, const Tensor& weights,
                          const Window& window);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_WINOGRAD_H_
