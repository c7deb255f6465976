// Shorthand for writing loop nests by hand.

#ifndef TENSORC_COMPILER_GRAPH_STATEMENTS_H_
#define TENSORC_COMPILER_GRAPH_STATEMENTS_H_

#include "compiler/graph/graph.h"

namespace tensorc::graph {

// In row-major order.
inline Stmt ForEachIndex(const Shape& shape, absl::FunctionRef<Stmt(const Indices&)> body) {
  Indices at;
  for (size_t i = 0; i < shape.size(); ++i) at.push_back(IndexVar(absl::StrCat("i", i)));
  Stmt nest = body(at);
  for (size_t i = shape.size(); i-- > 0;) nest = MakeFor(at[i], shape[i], nest);
  return nest;
}

// A variable that can be assigned.
class Local {
 public:
  explicit Local(const char* name, DType type = kIndex)
      : buffer_({.name = name, .type = type, .scope = Scope::kLocal}) {}

  Stmt Declare(const Expr& value) const {
    return MakeSeq({MakeStmt(Allocate{buffer_}), Set(value)});
  }
  Stmt Set(const Expr& value) const { return MakeStore(buffer_, {}, value); }
  Expr operator*() const { return MakeLoad(buffer_, {}); }

 private:
  Buffer buffer_;
};

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_STATEMENTS_H_
