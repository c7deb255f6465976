// The statements of the entry function for a branch or a loop. Each passage is a few variables: the
// address of the memory that it holds, and its extents that vary.

#ifndef TENSORC_COMPILER_GRAPH_CONTROL_CODE_H_
#define TENSORC_COMPILER_GRAPH_CONTROL_CODE_H_

#include "compiler/graph/control.h"
#include "compiler/ir/func.h"

namespace tensorc::graph {

// What that needs of the function around it.
class EntryWriter {
 public:
  virtual ~EntryWriter() = default;

  virtual Stmt WriteRegion(int region) = 0;
  virtual Buffer Declare(int node) = 0;
  // Of a held node that has been written.
  virtual Expr AddressOf(int node) const = 0;
  virtual std::shared_ptr<const Func> Share(Func kernel) = 0;
};

struct ControlCode {
  Stmt run;      // It leaves the results defined.
  Stmt release;  // Frees them.
};

ControlCode WriteControl(const Graph& graph, const Node& node, EntryWriter& entry);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_CONTROL_CODE_H_
