// The symbolic sizes of a model, and what it requires of them.
//
// An input size is a dimension that the call gives. A derived size names an expression of those
// that is no polynomial, such as the length of a strided convolution, so that shapes stay short
// however deep the model is. A data size is one that the entry function learns on its way, and it
// starts a new epoch. A requirement is a condition that the entry function tests at the start of
// its epoch, and on which all the work of that epoch and of later ones may therefore rely.

#ifndef TENSORC_COMPILER_GRAPH_SIZES_H_
#define TENSORC_COMPILER_GRAPH_SIZES_H_

#include <array>

#include "compiler/arith/facts.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/traverse.h"

namespace tensorc::graph {

using Shape = std::vector<Expr>;

// Whether it is a variable of any of these kinds. Only a data size may be negative.
inline bool IsSize(const Expr& expr) {
  return expr.kind() == ExprKind::kVar &&
         (expr->role == VarRole::kSize || expr->role == VarRole::kStride);
}

class Sizes {
 public:
  // The same name gives the same size.
  Var Input(const std::string& name);

  // Gives its number. The data sizes that follow belong to it.
  int StartEpoch();
  Var FromData(bool may_be_negative = false);
  // A number that differs each time the code runs. A repeatable one counts the runs since loading.
  Var Seed(bool is_repeatable);
  const std::array<Var, 2>& seeds() const { return seeds_; }  // By that argument; may be null.
  bool DependsOnData(const Expr& expr) const;
  // Whether it is integer arithmetic on input sizes alone, which the runtime can work out.
  bool AreInputSizes(const Expr& expr) const;
  // For code that may not run: it keeps what is known, and starts a list of epochs of its own.
  Sizes Nested(const Expr& assumed) const;
  // Whether it is made of sizes that exist here, and not of those of nested code.
  bool Knows(const Expr& expr) const;

  // `value` in the form that a shape holds. Requires it not to be negative.
  Expr Extent(const Expr& value);

  // Refuses a condition that never holds. Each "{}" of `message` stands for one of `values`.
  void Require(const Expr& condition, const std::string& message, std::vector<Expr> values = {});
  // Gives the simpler of the two.
  Expr RequireEqual(const Expr& a, const Expr& b, const std::string& what);

  // The extent that broadcasting gives. Only what depends on data may turn out to be stretched.
  Expr Broadcast(const Expr& a, const Expr& b);
  bool MayBeStretched(const Expr& extent) const { return stretched_.contains(extent); }

  bool CanProve(const Expr& condition) const;
  bool AreEqual(const Expr& a, const Expr& b) const;

  // `expr` with one of each set of sizes that are required to be equal.
  Expr Unified(const Expr& expr) const { return Substitute(expr, equals_); }
  // `expr` in input sizes and data sizes alone.
  Expr Expanded(const Expr& expr) const { return Substitute(expr, definitions_); }

  // Starts the messages of later requirements.
  void set_context(std::string context) { context_ = std::move(context); }

  const std::vector<Var>& inputs() const { return inputs_; }
  const std::vector<Assert>& RequirementsOf(int epoch) const { return requirements_[epoch]; }
  // Callers may add loops for the life of a FactScope.
  Facts& facts() const { return facts_; }

 private:
  int epoch() const { return static_cast<int>(requirements_.size()) - 1; }
  bool IsOfThisEpoch(const Var& size) const;

  std::vector<Var> inputs_;
  std::array<Var, 2> seeds_;
  std::unordered_map<Expr, Var, ExprHash, ExprEqual> derived_;
  VarMap definitions_;
  VarMap equals_;
  std::unordered_map<Var, int> epoch_of_data_;
  std::unordered_set<Expr, ExprHash, ExprEqual> stretched_;
  std::unordered_map<Expr, Shape, ExprHash, ExprEqual> met_;  // What a broadcast extent came from.
  std::vector<std::vector<Assert>> requirements_ = {{}};      // By epoch.
  std::unordered_set<Expr, ExprHash, ExprEqual> required_;
  std::string context_;
  mutable Facts facts_;
};

// "[batch, 3, 224, 224]"
std::string ShapeText(const Shape& shape);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_SIZES_H_
