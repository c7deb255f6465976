// Branches and loops. Their nodes may read any earlier tensor, and only their results outlive them.
// An extent of a result that is not the same on every way through becomes a data size.

#ifndef TENSORC_COMPILER_GRAPH_CONTROL_H_
#define TENSORC_COMPILER_GRAPH_CONTROL_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

using Tensors = std::vector<Tensor>;

// A tensor's way out of a branch or a loop.
struct Passage {
  // Held nodes: one for each side of a branch, a carried tensor's first and next value, or the item
  // of a stack.
  std::vector<int> sources;
  bool is_stack = false;
  std::vector<bool> varies;  // For each axis of a source.
  int carried = -1;          // The node that a loop's body reads.
  int result = -1;
};

struct Control {
  std::vector<int> regions;  // Two sides, or a loop's body.
  Expr condition;            // To take the first side, or to start the loop.
  Expr count;                // The most iterations; may be null.
  Var iteration;
  Expr goes_on;  // In the sizes of the body.
  Var trips;     // Null if they are `count`.
  std::vector<Passage> passages;
};

// Thrown where the two sides of a branch give results of different rank.
struct RanksDiffer {};

// `condition` is of sizes.
Tensors Branch(Graph& graph, const Expr& condition, absl::FunctionRef<Tensors(bool holds)> side);

struct Step {
  Tensors carried;
  Tensors items;  // Each is stacked along a new first axis.
  Expr goes_on = True();
};

// Gives the last carried tensors and the stacks. `body` may be called several times, until it is
// known which extents change. `count` may be null.
Step Loop(Graph& graph, const Expr& count, const Expr& starts, const Tensors& carried,
          absl::FunctionRef<Step(const Expr& iteration, const Tensors& carried)> body);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_CONTROL_H_
