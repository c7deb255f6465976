// Shorthand for writing loop nests by hand.

#ifndef TENSORC_COMPILER_GRAPH_STATEMENTS_H_
#define TENSORC_COMPILER_GRAPH_STATEMENTS_H_

#include "compiler/graph/graph.h"
#include "compiler/ir/local.h"

namespace tensorc::graph {

// In row-major order.
inline Stmt ForEachIndex(const Shape& shape, absl::FunctionRef<Stmt(const Indices&)> body) {
  Indices at;
  for (size_t i = 0; i < shape.size(); ++i) at.push_back(IndexVar(absl::StrCat("i", i)));
  Stmt nest = body(at);
  for (size_t i = shape.size(); i-- > 0;) nest = MakeFor(at[i], shape[i], nest);
  return nest;
}

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_STATEMENTS_H_
