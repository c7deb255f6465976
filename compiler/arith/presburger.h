#ifndef TENSORC_COMPILER_ARITH_PRESBURGER_H_
#define TENSORC_COMPILER_ARITH_PRESBURGER_H_

#include <cstdint>
#include <vector>

#include "compiler/arith/facts.h"
#include "compiler/ir/expr.h"

// The one place that calls isl. Each call has a budget of operations.
namespace tensorc {

enum class Answer : uint8_t { kNo, kYes, kUnknown };

// There are values of `vars` for which `condition` holds.
struct Witness {
  std::vector<Var> vars;
  Expr condition;
};

// Can `condition` hold, together with `facts`, while none of `excluded` does? What is not affine
// becomes a free variable, and then the answer is never kYes.
Answer IsSatisfiable(const Expr& condition, const Facts& facts,
                     const std::vector<Witness>& excluded = {});

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ARITH_PRESBURGER_H_
