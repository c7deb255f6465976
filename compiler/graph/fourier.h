// The discrete Fourier transform of any length, in O(n log n).

#ifndef TENSORC_COMPILER_GRAPH_FOURIER_H_
#define TENSORC_COMPILER_GRAPH_FOURIER_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// `signals` and the result are [2, n, count]: the real parts, then the imaginary ones. `sign` is
// that of the exponent, so -1 for the forward transform. Nothing is scaled.
Tensor Fourier(Graph& graph, const Tensor& signals, int sign);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_FOURIER_H_
