// The weights with which a value between samples is made from those around it.

#ifndef TENSORC_COMPILER_GRAPH_INTERPOLATION_H_
#define TENSORC_COMPILER_GRAPH_INTERPOLATION_H_

#include "compiler/graph/arithmetic.h"

namespace tensorc::graph {

struct Filter {
  int64_t reach = 1;  // To each side: 1 for a line, 2 for a cubic, and 0 for the nearest sample.
  double cubic_a = -0.75;

  // Of a sample at this distance, which may be negative or beyond the reach.
  Expr Weight(const Expr& distance) const {
    const Expr d = Min(Math(MathFn::kAbs, distance), Number(distance, static_cast<double>(reach)));
    if (reach == 1) return Number(d, 1) - d;
    const Expr a = Number(d, cubic_a);
    return Select(Le(d, Number(d, 1)), ((a + 2) * d - (a + 3)) * d * d + 1,
                  (((d - 5) * d + 8) * d - 4) * a);
  }
};

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_INTERPOLATION_H_
