#ifndef TENSORC_COMPILER_ARITH_KNOWLEDGE_H_
#define TENSORC_COMPILER_ARITH_KNOWLEDGE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/arith/interval.h"
#include "compiler/arith/linear.h"
#include "compiler/ir/equal.h"

namespace tensorc {

// Past this many nodes an expression is not looked into, which keeps the work linear.
inline constexpr int32_t kMaxAnalysedSize = 256;

// form >= 0, filed under one of its atoms.
struct Inequality {
  LinearForm form;
  bool leads = false;  // That atom is the form's innermost.
};

// The store behind Facts, private to this package. It takes expressions that are already simplified
// and treats forms as mathematical integers; ValueOf is the bridge from arithmetic that wraps.
class Knowledge {
 public:
  struct Entry {
    Interval bounds;
    std::vector<Inequality> inequalities;
    Expr value;         // What the simplifier puts in its place.
    size_t level = 0;   // Of a variable: greater for one defined further in.
    bool kept = false;  // Not to be replaced by a literal.
  };

  // Null if nothing is known.
  const Entry* Find(const Expr& atom) const;

  size_t Mark() const { return history_.size(); }
  void ForgetSince(size_t mark);

  void Define(const Var& var, Interval bounds = {}, bool kept = false);
  void Replace(const Expr& expr, const Expr& value);
  void Assume(const Expr& condition, bool truth);
  void AssumeNonNegative(const LinearForm& form);

  // A condition that holds except while an empty reduction writes its initial value. May be null.
  const Expr& deferred() const { return deferred_; }
  void SetDeferred(Expr condition);

  // Quick bounds, by intervals (constant_bounds.cc).
  Interval Bounds(const Expr& expr) const;
  Interval Bounds(const LinearForm& form) const;
  // Whether computing the form in 64 bits gives its mathematical value.
  bool IsExact(const LinearForm& form) const;
  // The exact value of a scalar integer or bool that is not a uint64.
  LinearForm ValueOf(const Expr& expr) const;

  // The form that is not negative just where `condition` holds, if it is one inequality.
  std::optional<LinearForm> SlackOf(const Expr& condition) const;

  // By eliminating atoms, innermost first (prove.cc). It may stop once it has reached `goal`.
  int64_t LowerBound(const LinearForm& form, int64_t goal = Interval::kNoMax);
  bool ProveNonNegative(const LinearForm& form) { return LowerBound(form, 0) >= 0; }
  // Limits the steps of all searches together, and gives the old limit. Past it, only the quick
  // bounds are used.
  int64_t ExchangeSteps(int64_t steps) { return std::exchange(steps_left_, steps); }
  // Of the factors of a form that is not constant, the one to eliminate first.
  Expr InnermostAtom(const LinearForm& form) const;

 private:
  struct Change {
    Expr key;
    Interval bounds;
    size_t inequality_count;
    Expr value;
    size_t level;
    bool kept;
    Expr deferred;
  };

  Entry& Edit(const Expr& key);
  void AssumeComparison(const Expr& comparison, bool truth);
  void Tighten(const Expr& atom, Interval bounds);
  void LookInto(const LinearForm& form, const Expr& atom);
  size_t LevelOf(const Expr& expr) const;
  Interval AtomBounds(const Expr& atom) const;
  Interval OperationBounds(const Expr& expr) const;
  Interval SumBounds(const LinearForm& form) const;
  double Magnitude(const Expr& atom) const;
  std::optional<LinearForm> Widened(const Expr& expr) const;

  std::unordered_map<Expr, Entry, ExprHash, ExprEqual> entries_;
  std::vector<Change> history_;
  Expr deferred_;
  int64_t steps_left_ = Interval::kNoMax;
  // Without it, nested divisions cost time exponential in their depth. Any change empties it.
  mutable std::unordered_map<Expr, Interval, ExprHash, ExprEqual> bounds_cache_;
};

// Whether ValueOf takes expressions of this type.
bool HasExactValue(DType type);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_KNOWLEDGE_H_
