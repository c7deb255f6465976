#ifndef TENSORC_COMPILER_ANALYSIS_REDUCTION_H_
#define TENSORC_COMPILER_ANALYSIS_REDUCTION_H_

#include <vector>

#include "absl/status/statusor.h"
#include "compiler/ir/stmt.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

enum class Reducer : uint8_t {
  kSum,
  kProduct,
  kMin,
  kMax,
  kAnd,
  kOr,
  kBitAnd,
  kBitOr,
  kBitXor,
  kArgMin,
  kArgMax,
};

// An update of accumulators that the language lets us reorder. With `left` holding the
// accumulators and `right` the inputs, it stores `combined`.
struct Reduction {
  Reducer reducer = Reducer::kSum;
  // One; or for kArgMin and kArgMax two, the best value and then its position.
  std::vector<Element> targets;
  std::vector<Expr> inputs;  // With bindings inlined. They read no target's buffer.
  std::vector<Var> left;
  std::vector<Var> right;
  std::vector<Expr> combined;
  // What leaves any accumulator as it is. Empty for kArgMin and kArgMax.
  std::vector<Expr> identity;
  // Whether the inputs may come in any order. If not (an argmax in which the first of a tie
  // wins, say), the result depends on their order, which must be kept.
  bool commutes = true;
  // The input is a product that the program adds with T.fma, and so is not rounded on any target.
  bool is_fused = false;
};

// Recognises a body of bindings and then stores. The error says why it is none.
absl::StatusOr<Reduction> MatchReduction(const Stmt& body);

// One reduction, or several that use none of one another's accumulators.
absl::StatusOr<std::vector<Reduction>> MatchReductions(Stmt body);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_REDUCTION_H_
