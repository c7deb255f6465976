// The symbolic sizes of a model, and what it requires of them.
//
// An input size is a dimension that the call gives. A derived size names an expression of those
// that is no polynomial, such as the length of a strided convolution, so that shapes stay short
// however deep the model is. A requirement is a condition that the entry function tests before it
// does any work, and on which everything may therefore rely.

#ifndef TENSORC_COMPILER_GRAPH_SIZES_H_
#define TENSORC_COMPILER_GRAPH_SIZES_H_

#include "compiler/arith/facts.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/traverse.h"

namespace tensorc::graph {

using Shape = std::vector<Expr>;

class Sizes {
 public:
  // The same name gives the same size.
  Var Input(const std::string& name);

  // `value` in the form that a shape holds. Requires it not to be negative.
  Expr Extent(const Expr& value);

  // Refuses a condition that never holds. Each "{}" of `message` stands for one of `values`.
  void Require(const Expr& condition, const std::string& message, std::vector<Expr> values = {});
  // Gives the simpler of the two.
  Expr RequireEqual(const Expr& a, const Expr& b, const std::string& what);

  bool CanProve(const Expr& condition) const;
  bool AreEqual(const Expr& a, const Expr& b) const;

  // `expr` with one of each set of sizes that are required to be equal.
  Expr Unified(const Expr& expr) const { return Substitute(expr, equals_); }
  // `expr` in input sizes alone.
  Expr Expanded(const Expr& expr) const { return Substitute(expr, definitions_); }

  // Starts the messages of later requirements.
  void set_context(std::string context) { context_ = std::move(context); }

  const std::vector<Var>& inputs() const { return inputs_; }
  const std::vector<Assert>& requirements() const { return requirements_; }
  // Callers may add loops for the life of a FactScope.
  Facts& facts() const { return facts_; }

 private:
  std::vector<Var> inputs_;
  std::unordered_map<Expr, Var, ExprHash, ExprEqual> derived_;
  VarMap definitions_;
  VarMap equals_;
  std::vector<Assert> requirements_;
  std::unordered_set<Expr, ExprHash, ExprEqual> required_;
  std::string context_;
  mutable Facts facts_;
};

// "[batch, 3, 224, 224]"
std::string ShapeText(const Shape& shape);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_SIZES_H_
