// The elements of an integer or bool tensor as sizes. What is not known when compiling becomes a
// data size, and the arithmetic on it stays visible, so that equal sizes are seen to be equal.

#ifndef TENSORC_COMPILER_GRAPH_DATA_SIZES_H_
#define TENSORC_COMPILER_GRAPH_DATA_SIZES_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// `value` is of elements at fixed places. An integer gives a kIndex, and a bool a condition.
Expr AsSize(Graph& graph, const Expr& value);

// In row-major order. The tensor must have a fixed and small shape.
std::vector<Expr> ElementsAsSizes(Graph& graph, const Tensor& tensor);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_DATA_SIZES_H_
