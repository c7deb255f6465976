// Turns a graph into the function `main`, which takes the inputs and then the outputs, tests what
// the model requires of their sizes, and calls a kernel for each group.

#ifndef TENSORC_COMPILER_GRAPH_ENTRY_H_
#define TENSORC_COMPILER_GRAPH_ENTRY_H_

#include "compiler/graph/graph.h"
#include "compiler/ir/func.h"

namespace tensorc::graph {

// The value of a constant parameter.
struct Weight {
  Buffer parameter;
  Bytes bytes;
};

struct Entry {
  Func func;
  std::vector<Weight> weights;
};

Entry MakeEntry(const Graph& graph);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_ENTRY_H_
