// Decides in which order the axes of each tensor lie in memory. A tensor whose order is free takes
// that of the operand which it runs through. So what follows a convolution is channels-last too,
// and a transposition is never made only to be undone.

#ifndef TENSORC_COMPILER_GRAPH_LAYOUT_H_
#define TENSORC_COMPILER_GRAPH_LAYOUT_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// For each node, its axes from the outermost to the contiguous one.
using Layouts = std::vector<std::vector<int>>;

Layouts ChooseLayouts(const Graph& graph);
// Positions in `node.axes`. The reduction of a tensor goes through that in the order of memory.
std::vector<int> OrderOfReducedAxes(const Graph& graph, const Node& node, const Layouts& layouts);
std::vector<int> ChooseLayout(const Graph& graph, const Node& node, const Layouts& earlier);

// An axis that a reshape has made of two which are not adjacent in memory.
struct MergedAxis {
  int axis;
  Expr outer;
  Expr inner;
};
std::optional<MergedAxis> FindMergedAxis(const Graph& graph, const Node& node,
                                         const Layouts& earlier, const Facts& facts);

// Indices or extents, in that order.
std::vector<Expr> InMemoryOrder(const std::vector<Expr>& list, const std::vector<int>& layout);

// An axis of a product along which neighbours share an operand, as heads of attention share keys.
// Its inner part can be the rows of a tile.
std::optional<MergedAxis> FindSharedAxis(const Graph& graph, const Node& node);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_LAYOUT_H_
