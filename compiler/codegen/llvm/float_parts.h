#ifndef TENSORC_COMPILER_CODEGEN_LLVM_FLOAT_PARTS_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_FLOAT_PARTS_H_

#include <span>

#include "compiler/codegen/llvm/builder.h"
#include "compiler/codegen/llvm/runtime_table.h"
#include "compiler/ir/math_fn.h"

// What the inline math functions of float32 and of float64 are both made of.
namespace tensorc::llvm_ir {

// Adding this rounds a small float64 to an integer, and leaves that in the sum's low bits.
inline constexpr double kDoubleRounder = 0x1.8p52;

// The constant term comes first.
Value Polynomial(Value x, std::span<const double> coefficients);
Value Clamp(Value x, double low, double high);
Value Abs(Value x);

// An integer n of up to twice the type's largest exponent, kept as the sum that rounded it.
class Exponent {
 public:
  // Of x * factor.
  Exponent(Value x, double factor);

  Value value() const;
  // x * 2^n, rounded once.
  Value Scale(Value x) const;
  // 2^n, which is a normal number.
  Value Power() const;

 private:
  Value ScaleWithAvx512(Value x) const;

  double offset_;
  Value sum_;
};

// A positive number as 2^exponent * mantissa, the mantissa between sqrt(1/2) and sqrt(2).
struct Parts {
  Value exponent;
  Value mantissa;
};

Parts Split(Value x);

// A logarithm, of which `usual` is right for a positive, finite `x`.
Value WithLogEdges(Value x, Value usual);

// log(1 + x), from the logarithm of the rounded sum.
Value Log1pFrom(Value x, Value sum, Value log_of_sum);

// e^x - 1, from e^r - 1 where x = r + n ln(2).
Value Expm1From(Value x, const Exponent& n, Value expm1_of_r);

// The hyperbolic tangent of `x`, from e^r - 1 where 2x = r + n ln(2).
Value TanhFrom(Value x, const Exponent& n, Value expm1_of_r);

// The logistic function of `x`, from e^-|x|. That keeps the subnormal results that 1 / (1 + e^-x)
// loses.
Value SigmoidFrom(Value x, Value exp_of_minus_magnitude);

// A sine or cosine, of which `usual` is right up to 2^20. The rare larger argument goes to libm.
Value WithLargeAngles(MathFn fn, Value x, Value usual, const RuntimeTable& runtime);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_FLOAT_PARTS_H_
