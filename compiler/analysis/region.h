#ifndef TENSORC_COMPILER_ANALYSIS_REGION_H_
#define TENSORC_COMPILER_ANALYSIS_REGION_H_

#include <optional>
#include <vector>

#include "compiler/analysis/access.h"
#include "compiler/arith/facts.h"

namespace tensorc {

// From `min` to `max`, both included; empty if max < min. Null stands for no bound.
struct Span {
  Expr min;
  Expr max;
};

// Bounds on `expr` as the domain's variables take all their values, in terms of other variables.
// Guards clamp them: i * 8 + j for j < 8, if i * 8 + j < n, gives i * 8 to min(i * 8 + 7, n - 1).
// `facts` holds outside the domain. The bounds read no memory.
Span SpanOf(const Expr& expr, const Domain& domain, const Facts& facts);

// The smallest box found that holds all of `accesses`, which are of one buffer and not none. No
// bound is null: the buffer's own stands in. They are not clamped to the buffer otherwise.
std::vector<Span> SpansOf(const std::vector<Access>& accesses, const Facts& facts);

struct Range {
  Expr min;
  Expr extent;
};

// A box around the same accesses that is simple rather than tight: where it can, each extent is a
// literal and each min is free of clamps, so it may reach outside the buffer (a tile's halo, an
// uneven tail). It is never larger than a buffer's literal dimension. A symbolic extent may be
// negative where nothing is accessed.
std::vector<Range> RegionOf(const std::vector<Access>& accesses, const Facts& facts);

// Some expressions over a domain.
struct IndexMap {
  Domain domain;
  std::vector<Expr> values;
};

// The same points under other variables, one for one, with splits and fusions undone, every loop
// from 0 and no unit loop. So (i0 * 8 + i1) // m and (i0 * 8 + i1) % m, if i0 * 8 + i1 < n * m,
// become two variables below n and m. The order of iterations is lost.
IndexMap Untile(IndexMap map, const Facts& facts);

// The box whose every point the map takes, if it takes no others and that can be shown.
std::optional<std::vector<Span>> ExactImage(const IndexMap& map, const Facts& facts);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_ANALYSIS_REGION_H_
