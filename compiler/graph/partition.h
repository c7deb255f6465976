// Cuts a graph into groups of nodes, each of which becomes one kernel. It goes by what nodes read
// and how, so that every spelling of a norm, an activation or attention gives the same kind of
// group. What is fused within a group is for the scheduling rules to decide.

#ifndef TENSORC_COMPILER_GRAPH_PARTITION_H_
#define TENSORC_COMPILER_GRAPH_PARTITION_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// Only the last member is read outside the group. A data size or a control node is one by itself.
struct Group {
  // In order: the maps and reductions of constants alone that the members read. Every group that
  // needs one has a copy, which its kernel computes when compiling.
  std::vector<int> constant_stages;
  std::vector<int> members;
};

// In an order in which they can run. Nodes that no output needs are in none.
std::vector<Group> Partition(const Graph& graph);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_PARTITION_H_
