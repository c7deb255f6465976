#include "compiler/codegen/llvm/math_functions.h"

#include <cmath>
#include <limits>

#include "compiler/codegen/llvm/casts.h"
#include "compiler/codegen/llvm/inline_math.h"
#include "compiler/codegen/llvm/instructions.h"

namespace tensorc::llvm_ir {
namespace {

Value MathOfInteger(MathFn fn, Value x) {
  if (fn == MathFn::kPopcount) return Apply("ctpop", {x});
  // The flag makes the lowest value, or zero, well defined.
  const Value may_be_poison = x.builder->Zero(kBool);
  if (fn == MathFn::kClz) return Apply("ctlz", {x, may_be_poison});
  return x.type.is_signed() ? Apply("abs", {x, may_be_poison}) : x;
}

// `fn` is kRound, kFloor, kCeil or kTrunc.
Value RoundToInteger(MathFn fn, Value x) {
  if (!x.builder->is_x86() || x.builder->cpu().Has("sse4.1")) {
    return Apply(fn == MathFn::kRound ? "roundeven" : MathName(fn), {x});
  }
  // From here on every number is an integer, so adding this rounds.
  const double whole = x.type.bits == 32 ? 0x1p23 : 0x1p52;
  const Value magnitude = Apply("fabs", {x});
  const Value nearest = Apply("copysign", {(magnitude + whole) - whole, x});
  Value result = nearest;
  if (fn == MathFn::kFloor) result = nearest - Convert(Gt(nearest, x), x.type);
  if (fn == MathFn::kCeil) result = nearest + Convert(Lt(nearest, x), x.type);
  if (fn == MathFn::kTrunc) result = RoundToInteger(MathFn::kFloor, magnitude);
  const Value with_sign = Apply("copysign", {result, x});
  return Select(Lt(magnitude, whole), with_sign, x);
}

Value MathOfFloats(MathFn fn, const std::vector<Value>& args, const RuntimeTable& runtime) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const Value x = args[0];
  const Value one = x.builder->Float(x.type, 1);
  switch (fn) {
    case MathFn::kAbs:
      return Apply("fabs", args);
    case MathFn::kCopysign:
    case MathFn::kSqrt:
      return Apply(MathName(fn), args);
    case MathFn::kRsqrt:
      return one / Apply("sqrt", args);
    case MathFn::kFma:
      if (x.builder->is_x86() && !x.builder->cpu().Has("fma")) return runtime.CallMath("fma", args);
      return Apply("fma", args);
    case MathFn::kIsNan:
      return IsNan(x);
    case MathFn::kIsInf:
      return Eq(Apply("fabs", args), kInfinity);
    case MathFn::kIsFinite:
      return Lt(Apply("fabs", args), kInfinity);
    case MathFn::kRound:
    case MathFn::kFloor:
    case MathFn::kCeil:
    case MathFn::kTrunc:
      return RoundToInteger(fn, x);
    case MathFn::kRoundAway: {
      // A full half would carry the number just below one half up to 1.
      const double almost_half = x.type.bits == 32 ? 0.5 - 0x1p-25 : 0.5 - 0x1p-54;
      const Value step = Apply("copysign", {x.builder->Float(x.type, almost_half), x});
      return RoundToInteger(MathFn::kTrunc, x + step);
    }
    default:
      break;
  }
  if (fn == MathFn::kPow && args[1].ref == x.builder->Float(x.type, 2).ref) return x * x;
  if (const Value result = x.type.bits == 32 ? InlineSingleMath(fn, args, runtime)
                                             : InlineDoubleMath(fn, x, runtime)) {
    return result;
  }
  // The float32 forms of these are further off than 4 ULP in some C libraries.
  if (x.type.bits == 32 &&
      (fn == MathFn::kLgamma || fn == MathFn::kTgamma || fn == MathFn::kErfc)) {
    return Convert(runtime.CallMath(MathName(fn), {Convert(x, kFloat64)}), kFloat32);
  }
  return runtime.CallMath(MathName(fn), args);
}

}  // namespace

Value Math(MathFn fn, std::vector<Value> args, const RuntimeTable& runtime) {
  const DType type = args[0].type;
  if (!type.is_float()) return MathOfInteger(fn, args[0]);
  for (Value& arg : args) arg = Widened(arg);
  const Value result = MathOfFloats(fn, args, runtime);
  return MathGivesBool(fn) ? result : Cast(result, type);
}

}  // namespace tensorc::llvm_ir
