// Writes a group as a loop function, with a block for each of its maps and reductions.

#ifndef TENSORC_COMPILER_GRAPH_KERNEL_H_
#define TENSORC_COMPILER_GRAPH_KERNEL_H_

#include "compiler/graph/growth.h"
#include "compiler/graph/layout.h"
#include "compiler/graph/partition.h"
#include "compiler/ir/func.h"

namespace tensorc::graph {

struct Kernel {
  // It has no name, and nothing in it is named after the model, so that equal groups print alike.
  // Its parameters are the result, the other tensors, then the constants.
  Func func;
  std::vector<int> arguments;  // The node for each parameter.
  std::vector<Var> sizes;      // The graph's size for each of `func.sizes`.
};

// Given a `part`, it writes only that of its result.
Kernel MakeKernel(const Graph& graph, const Layouts& layouts, const Growths& growths,
                  const Group& group, const Growth* part);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_KERNEL_H_
