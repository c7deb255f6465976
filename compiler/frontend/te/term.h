#ifndef TENSORC_COMPILER_FRONTEND_TE_TERM_H_
#define TENSORC_COMPILER_FRONTEND_TE_TERM_H_

// Expressions and tensors that know how what they mention is defined.
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "compiler/ir/expr.h"

namespace tensorc::te {

struct OriginNode;
// Null where there is nothing to know.
using Origin = std::shared_ptr<const OriginNode>;

// Expressions and buffers are as written; see typing.h.
struct Term {
  Expr expr;
  Origin origin;
};

struct Tensor {
  Buffer buffer;
  Origin origin;
};

struct Range {
  Var var;
  Expr begin;
  Expr end;
  bool is_reduced = false;
};

struct Reducer {
  std::string name;  // Empty for the user's own.
  std::vector<Var> left;
  std::vector<Var> right;
  std::vector<Expr> combined;
  std::vector<Expr> identity;
};

struct Reduction {
  std::vector<Var> results;  // They stand for it in expressions.
  Reducer reducer;
  std::vector<Expr> values;
  std::vector<Range> axes;
  Expr condition;  // May be null.
};

// One loop nest. A placeholder has an output and nothing else.
struct Stage {
  std::string name;
  std::vector<Buffer> outputs;
  std::vector<Range> axes;
  // Either the one output's element, or a reduction with a result for each output.
  std::variant<std::monostate, Expr, Reduction> body;
};

struct OriginNode {
  std::variant<std::monostate, Range, Reduction, Stage> defines;
  std::vector<Origin> uses;

  // Needs little stack however long the chain of uses is.
  ~OriginNode();
};

// The origin of an expression over these.
Origin JoinOrigins(std::vector<Origin> origins);
std::vector<Origin> OriginsOf(const std::vector<Term>& terms);
std::vector<Expr> ExprsOf(const std::vector<Term>& terms);

// The type of a tensor of such values.
DType ElementTypeFor(const Expr& value);

}  // namespace tensorc::te

#endif  // TENSORC_COMPILER_FRONTEND_TE_TERM_H_
