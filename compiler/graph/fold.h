// Evaluates the small tensors that depend on constants and sizes alone. Larger ones that depend on
// constants become stages of the kernels that read them, which compiled code computes ahead.

#ifndef TENSORC_COMPILER_GRAPH_FOLD_H_
#define TENSORC_COMPILER_GRAPH_FOLD_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// The elements of a map or a reduction, if they are few and none depends on an input's values.
std::optional<std::vector<Expr>> Evaluate(const Graph& graph, const Node& node);

// `position` counts in row-major order.
Expr ElementOfConstant(const Node& constant, int64_t position);
std::string BytesOfLiterals(const std::vector<Expr>& literals);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_FOLD_H_
