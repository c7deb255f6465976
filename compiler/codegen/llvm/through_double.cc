// With the spare digits and range of float64, the textbook's formulas are exact enough for float32.
#include <limits>
#include <numbers>

#include "compiler/codegen/llvm/float_parts.h"
#include "compiler/codegen/llvm/inline_math.h"
#include "compiler/codegen/llvm/instructions.h"

namespace tensorc::llvm_ir {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

Value InDouble(MathFn fn, const std::vector<Value>& args, const RuntimeTable& runtime) {
  const Value x = Convert(args[0], kFloat64);
  const Value a = Abs(x);
  const Value square = x * x;
  const auto of = [&](MathFn part, Value argument) {
    return InlineDoubleMath(part, argument, runtime);
  };
  const auto odd = [&](Value magnitude) { return Apply("copysign", {magnitude, x}); };
  switch (fn) {
    case MathFn::kExp10:
      return of(MathFn::kExp, x * std::numbers::ln10);
    case MathFn::kSinh: {
      const Value m = of(MathFn::kExpm1, AtMost(a, 100));
      return odd((m / (m + 1) + m) * 0.5);
    }
    case MathFn::kCosh: {
      const Value e = of(MathFn::kExp, a);
      return MulAdd(e, 0.5, x.builder->Float(x.type, 0.5) / e);
    }
    case MathFn::kAsinh: {
      const Value beyond = square / (Apply("sqrt", {square + 1}) + 1);
      return Select(Lt(a, kInfinity), odd(of(MathFn::kLog1p, a + beyond)), x);
    }
    case MathFn::kAcosh:
      // The root of a large negative number would cancel it, and give no NaN.
      return of(MathFn::kLog, Select(Ge(x, 1), x + Apply("sqrt", {square - 1}), kNan));
    case MathFn::kAtanh: {
      const Value doubled = a + a;
      return odd(of(MathFn::kLog1p, doubled / (-a + 1)) * 0.5);
    }
    case MathFn::kCbrt:
      return odd(of(MathFn::kExp, of(MathFn::kLog, a) * (1.0 / 3)));
    case MathFn::kTan: {
      const Value sine = of(MathFn::kSin, x);
      return sine / of(MathFn::kCos, x);
    }
    case MathFn::kHypot: {
      const Value y = Convert(args[1], kFloat64);
      const Value length = Apply("sqrt", {MulAdd(y, y, square)});
      const Value is_finite = Ne(a, kInfinity);
      return Select(is_finite & Ne(Abs(y), kInfinity), length, kInfinity);
    }
    default:
      return {};
  }
}

}  // namespace

Value InlineThroughDouble(MathFn fn, const std::vector<Value>& args, const RuntimeTable& runtime) {
  const Value result = InDouble(fn, args, runtime);
  return result ? Convert(result, kFloat32) : result;
}

}  // namespace tensorc::llvm_ir
