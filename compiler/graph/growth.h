// Outputs that are an input with more written into it, as a decoder's present cache is its past
// one. A caller may give both the same memory, and then only the new part is written.

#ifndef TENSORC_COMPILER_GRAPH_GROWTH_H_
#define TENSORC_COMPILER_GRAPH_GROWTH_H_

#include <map>

#include "compiler/graph/partition.h"

namespace tensorc::graph {

struct Growth {
  int input;
  int axis;
  // Of the new part, in the output's axes before `axis`.
  Expr begin;
  Expr end;
};

struct Growths {
  std::map<int, Growth> by_output;
  // By node. A longer tensor can start as a shorter one does only if both have room between rows.
  std::map<int, Shape> strides;
  std::vector<Var> symbols;  // Of those strides.
};

Growths FindGrowths(const Graph& graph, const std::vector<Group>& groups);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_GROWTH_H_
