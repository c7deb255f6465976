#ifndef TENSORC_COMPILER_INTERP_ROUNDING_H_
#define TENSORC_COMPILER_INTERP_ROUNDING_H_

#include "compiler/ir/scalar.h"

namespace tensorc::interp {

// What the language allows a math function on the CPU.
inline constexpr double kCpuMathUlps = 4;

// How far a float may be from the interpreter's in code that fuses, reorders and approximates as
// the language allows. docs/c-api.md states the bound. All zero means exactly equal. An infinite
// bound allows anything, NaN too: another order would overflow elsewhere.
struct Rounding {
  double inherited = 0;  // From the operands, and from a last step that is not a sum.
  // Of a sum that is still open, whose terms may be added in any order:
  double additions = 0;
  double magnitude = 0;  // The sum of the terms' absolute values.
  double drift = 0;      // What the interpreter's own order has lost so far.

  double Bound(DType type) const;
};

// The rounding of `result`, which Apply gave for a node of a float type. A math function may be off
// by `math_ulps`.
Rounding RoundingOf(const ExprNode& node, const Scalar* operands, const Rounding* roundings,
                    Scalar result, double math_ulps);

}  // namespace tensorc::interp

#endif  // TENSORC_COMPILER_INTERP_ROUNDING_H_
