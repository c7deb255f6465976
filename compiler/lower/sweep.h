// How an innermost loop of lowered code moves through memory, in terms that can be tested before it
// runs. Unlike the proofs of the analysis, these may hold data.

#ifndef TENSORC_COMPILER_LOWER_SWEEP_H_
#define TENSORC_COMPILER_LOWER_SWEEP_H_

#include <optional>
#include <vector>

#include "compiler/arith/facts.h"
#include "compiler/ir/traverse.h"

namespace tensorc {

// An index that is `start + step * i` in iteration i.
struct Line {
  Expr start;
  int64_t step = 0;

  Expr At(const Expr& iteration) const;
};

// A load or a store.
struct Touch {
  Buffer buffer;
  Expr index;
  std::optional<Line> line;
  bool is_write = false;
};

class Sweep {
 public:
  // `loop` starts at 0 and holds no other. `facts` holds outside it.
  Sweep(const For& loop, const Facts& facts);

  // Whether it has one value throughout, and may be computed before the loop.
  bool IsFixed(const Expr& expr) const;
  std::optional<Line> LineOf(const Expr& index) const;
  // In order of execution, without those of temporaries that `body` allocates.
  std::vector<Touch> TouchesOf(const Stmt& body) const;

  // The loop's body with its indices written out, and without each check that is known to pass if
  // `tests` hold for `count` iterations.
  Stmt WithoutChecks(const Expr& count, std::vector<Expr>& tests) const;

 private:
  Expr WithoutWraps(const Expr& index) const;

  For loop_;
  const Facts& facts_;
  std::vector<Buffer> written_;
  VarSet defined_;
};

// That all of `tests` hold, simplified and with each term once.
Expr Together(const std::vector<Expr>& tests, const Facts& facts);
// That iterations 0 to count - 1, of which there is one at least, stay within [0, extent).
Expr StaysInside(const Line& line, const Expr& count, const Expr& extent);
// That the two name no common element in iterations `first` to `last`.
Expr StayApart(const Line& a, const Line& b, const Expr& first, const Expr& last);
// For lines with one step, not 0: that `late` never names what `early` names up to `lanes` - 1
// iterations afterwards. Then all lanes may do `early` before any does `late`.
Expr KeepOrder(const Line& early, const Line& late, const Expr& lanes);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_SWEEP_H_
