// Operators that work element by element, with broadcasting.

#include <cmath>
#include <numbers>
#include <span>

#include "compiler/frontend/onnx/op.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;
using enum Takes;
using graph::Reciprocal;

Tensor Map(Op& op, absl::FunctionRef<Expr(const Expr&)> value) {
  return Elementwise(op.graph(), op[0], value);
}

Tensor MapBoth(Op& op, absl::FunctionRef<Expr(const Expr&, const Expr&)> value) {
  graph::RequireSameType({op[0], op[1]});
  return Elementwise(op.graph(), {op[0], op[1]},
                     [&](const Elements& x) { return value(x[0], x[1]); });
}

template <Expr (*kFormula)(const Expr&)>
Tensor Formula(Op& op) {
  return Map(op, kFormula);
}

template <MathFn kFn>
Tensor Function(Op& op) {
  return Map(op, [](const Expr& x) { return Math(kFn, x); });
}

template <ExprKind kKind>
Tensor Unary(Op& op) {
  return Map(op, [](const Expr& x) { return MakeUnary(kKind, x); });
}

template <ExprKind kKind>
Tensor Binary(Op& op) {
  return Combine(op.graph(), kKind, op[0], op[1]);
}

template <ExprKind kKind>
Tensor Swapped(Op& op) {
  return Combine(op.graph(), kKind, op[1], op[0]);
}

template <ExprKind kKind>
Tensor Chain(Op& op) {
  const std::vector<Tensor> inputs = op.Inputs();
  Tensor result = inputs[0];
  for (size_t i = 1; i < inputs.size(); ++i) result = Combine(op.graph(), kKind, result, inputs[i]);
  return result;
}

Tensor MeanOfInputs(Op& op) {
  const auto count = static_cast<double>(op.Inputs().size());
  return Elementwise(op.graph(), Chain<kAdd>(op),
                     [&](const Expr& sum) { return Quotient(sum, Number(sum, count)); });
}

Expr Zero(const Expr& like) { return Number(like, 0); }
Expr IsNegative(const Expr& x) { return Lt(x, Zero(x)); }
Expr Clamp(const Expr& x, const Expr& low, const Expr& high) { return Min(Max(x, low), high); }

Expr Sign(const Expr& x) {
  return Select(Lt(Zero(x), x), Number(x, 1), Select(IsNegative(x), Number(x, -1), x));
}

Expr Relu(const Expr& x) { return Max(x, Zero(x)); }
Expr Softsign(const Expr& x) { return Quotient(x, Math(MathFn::kAbs, x) + 1); }

Expr Softplus(const Expr& x) {
  return Relu(x) + Math(MathFn::kLog1p, Math(MathFn::kExp, Zero(x) - Math(MathFn::kAbs, x)));
}

Expr Mish(const Expr& x) { return x * Math(MathFn::kTanh, Softplus(x)); }

Expr Ramp(const Expr& x, double slope, double offset) {
  return Clamp(x * Number(x, slope) + Number(x, offset), Zero(x), Number(x, 1));
}

Expr HardSwish(const Expr& x) { return x * Ramp(x, 1.0 / 6, 0.5); }

Tensor HardSigmoid(Op& op) {
  return Map(
      op, [&](const Expr& x) { return Ramp(x, op.Float("alpha", 0.2F), op.Float("beta", 0.5F)); });
}

Tensor LeakyRelu(Op& op) {
  return Map(op, [&](const Expr& x) {
    return Select(IsNegative(x), x * Number(x, op.Float("alpha", 0.01F)), x);
  });
}

Tensor PRelu(Op& op) {
  RequireBroadcast(op.sizes(), op[1], op[0]->shape);
  return MapBoth(
      op, [](const Expr& x, const Expr& slope) { return Select(IsNegative(x), x * slope, x); });
}

Expr ExponentialBelowZero(const Expr& x, const Expr& exponent, double alpha) {
  return Select(IsNegative(x), Math(MathFn::kExpm1, exponent) * Number(x, alpha), x);
}

Tensor Elu(Op& op) {
  return Map(op, [&](const Expr& x) { return ExponentialBelowZero(x, x, op.Float("alpha", 1)); });
}

Tensor Celu(Op& op) {
  const float alpha = op.Float("alpha", 1);
  return Map(op, [&](const Expr& x) {
    return ExponentialBelowZero(x, Quotient(x, Number(x, alpha)), alpha);
  });
}

Tensor Selu(Op& op) {
  return Map(op, [&](const Expr& x) {
    return ExponentialBelowZero(x, x, op.Float("alpha", 1.67326319217681884765625F)) *
           Number(x, op.Float("gamma", 1.05070102214813232421875F));
  });
}

Tensor ThresholdedRelu(Op& op) {
  return Map(op, [&](const Expr& x) {
    return Select(Lt(Number(x, op.Float("alpha", 1)), x), x, Zero(x));
  });
}

Tensor Shrink(Op& op) {
  return Map(op, [&](const Expr& given) {
    const Expr x = given.type().is_float() ? given : MakeCast(kFloat64, given);
    const Expr bias = Number(x, op.Float("bias", 0));
    const float limit = op.Float("lambd", 0.5F);
    return CastTo(given.type(), Select(Lt(x, Number(x, -limit)), x + bias,
                                       Select(Lt(Number(x, limit), x), x - bias, Zero(x))));
  });
}

Tensor Gelu(Op& op) {
  const bool is_exact = op.Choice("approximate", {"none", "tanh"}) == "none";
  return Map(op, [&](const Expr& x) {
    const Expr step = is_exact
                          ? Math(MathFn::kErf, x * Number(x, std::numbers::sqrt2 / 2))
                          : Math(MathFn::kTanh, (x + x * x * x * Number(x, 0.044715)) *
                                                    Number(x, std::sqrt(2 / std::numbers::pi)));
    return x * Number(x, 0.5) * (step + 1);
  });
}

Tensor Swish(Op& op) {
  return Map(op, [&](const Expr& x) {
    return x * Math(MathFn::kSigmoid, x * Number(x, op.Float("alpha", 1)));
  });
}

template <Tensor (*kGate)(Op&)>
Tensor Gated(Op& op) {
  return Combine(op.graph(), kMul, kGate(op), op[1]);
}

Tensor Clip(Op& op) {
  if (op.opset() < 11) {
    constexpr float kLargest = std::numeric_limits<float>::max();
    return Map(op, [&](const Expr& x) {
      return Clamp(x, Number(x, op.Float("min", -kLargest)), Number(x, op.Float("max", kLargest)));
    });
  }
  return Map(op, [&](Expr x) {
    if (op.Has(1)) x = Max(x, CastTo(x.type(), op.ScalarAt(1)));
    return op.Has(2) ? Min(x, CastTo(x.type(), op.ScalarAt(2))) : x;
  });
}

Tensor IsInf(Op& op) {
  return Map(op, [&](const Expr& x) {
    return Or(op.Flag("detect_positive", true) ? Eq(x, Number(x, INFINITY)) : False(),
              op.Flag("detect_negative", true) ? Eq(x, Number(x, -INFINITY)) : False());
  });
}

Tensor Erf(Op& op) {
  // Exporters write a GELU with a division, whose rounding a smooth function has no use for.
  const graph::Node& node = op.graph().NodeOf(op[0]);
  if (node.kind == graph::NodeKind::kMap && node.value.kind() == kDiv && IsLiteral(node.value[1]) &&
      op[0]->type == kFloat32 &&
      std::isnormal(static_cast<float>(1 / node.value[1]->float_value))) {
    return op.graph().AddMap(op[0]->shape, [&](const Indices& at) {
      return Math(MathFn::kErf,
                  node.At(node.value[0], at) * Number(node.value, 1 / node.value[1]->float_value));
    });
  }
  return Map(op, [](const Expr& x) {
    return CastTo(x.type(), Math(MathFn::kErf, x.type().is_float() ? x : MakeCast(kFloat64, x)));
  });
}

Tensor Divide(Op& op) { return MapBoth(op, Quotient); }

Tensor Mod(Op& op) {
  const bool truncates = op.Flag("fmod");
  return MapBoth(op, [&](const Expr& a, const Expr& b) {
    if (!a.type().is_float()) return MakeBinary(truncates ? kTruncMod : kFloorMod, a, b);
    Expr rest = MakeMath(MathFn::kFmod, {a, b});
    if (truncates) return rest;
    return Select(Eq(rest, Zero(a)), MakeMath(MathFn::kCopysign, {Zero(a), b}),
                  Select(Ne(IsNegative(rest), IsNegative(b)), rest + b, rest));
  });
}

Tensor Pow(Op& op) {
  return Elementwise(op.graph(), {op[0], op[1]}, [](const Elements& x) {
    const Expr exponent = Simplify(CastTo(kFloat64, x[1]));
    if (IsLiteral(exponent) && exponent->float_value == 2) return x[0] * x[0];
    if (IsLiteral(exponent) && exponent->float_value == 3) return x[0] * x[0] * x[0];
    const DType type = x[0].type() == kFloat32 && x[1].type() != kFloat64 ? kFloat32 : kFloat64;
    return CastTo(x[0].type(), MakeMath(MathFn::kPow, {CastTo(type, x[0]), CastTo(type, x[1])}));
  });
}

Tensor BitShift(Op& op) {
  if (op.Find("direction") == nullptr) Invalid("it lacks a direction");
  const bool is_left = op.Choice("direction", {"LEFT", "RIGHT"}) == "LEFT";
  return Combine(op.graph(), is_left ? kShiftLeft : kShiftRight, op[0], op[1]);
}

Tensor Where(Op& op) {
  graph::RequireSameType({op[1], op[2]});
  return Elementwise(op.graph(), op.Inputs(),
                     [](const Elements& x) { return Select(x[0], x[1], x[2]); });
}

Tensor CastToType(Op& op, const Code* code, DType type) {
  op.Ignore({"round_mode"});  // It concerns float8e8m0.
  const Saturation saturation = op.SaturationAsAsked();
  op.SetCode(code);
  if (code == nullptr) return Convert(op.graph(), op[0], type);
  return Map(op, [&](const Expr& x) { return NearestIn(*code, x, saturation); });
}

Tensor Cast(Op& op) {
  const Code* code = FindCode(op.Int("to"));
  return CastToType(op, code, code != nullptr ? code->wide : TypeOf(op.Int("to")));
}
Tensor CastLike(Op& op) { return CastToType(op, op.CodeOf(1), op[1]->type); }

Tensor BitCast(Op& op) {
  const DType type = TypeOf(op.Int("to"));
  if (type.bits != op[0]->type.bits) Invalid("the two types differ in width");
  if (type.is_bool()) Unsupported("bits cannot be taken for a bool");
  return Map(op, [&](const Expr& x) {
    return MakeReinterpret(type, x.type().is_bool() ? MakeCast(kUInt8, x) : x);
  });
}

constexpr Operator kOperators[] = {
    {"Abs", kNumbers, 1, Function<MathFn::kAbs>},
    {"Acos", kFloats, 1, Function<MathFn::kAcos>},
    {"Acosh", kFloats, 1, Function<MathFn::kAcosh>},
    {"Add", kNumbers, 2, Binary<kAdd>},
    {"And", kBools, 2, Binary<kAnd>},
    {"Asin", kFloats, 1, Function<MathFn::kAsin>},
    {"Asinh", kFloats, 1, Function<MathFn::kAsinh>},
    {"Atan", kFloats, 1, Function<MathFn::kAtan>},
    {"Atanh", kFloats, 1, Function<MathFn::kAtanh>},
    {"BitCast", kAnything, 1, BitCast},
    {"BitShift", kIntegers, 2, BitShift},
    {"BitwiseAnd", kIntegers, 2, Binary<kBitAnd>},
    {"BitwiseNot", kIntegers, 1, Unary<kBitNot>},
    {"BitwiseOr", kIntegers, 2, Binary<kBitOr>},
    {"BitwiseXor", kIntegers, 2, Binary<kBitXor>},
    {"Cast", kAnything, 1, Cast},
    {"CastLike", kAnything, 2, CastLike},
    {"Ceil", kFloats, 1, Function<MathFn::kCeil>},
    {"Celu", kWideFloats, 1, Celu},
    {"Clip", kNumbers, 3, Clip},
    {"Cos", kFloats, 1, Function<MathFn::kCos>},
    {"Cosh", kFloats, 1, Function<MathFn::kCosh>},
    {"Div", kNumbers, 2, Divide},
    {"Elu", kWideFloats, 1, Elu},
    {"Equal", kAnything, 2, Binary<kEq>},
    {"Erf", kNumbers, 1, Erf},
    {"Exp", kFloats, 1, Function<MathFn::kExp>},
    {"Expm1", kFloats, 1, Function<MathFn::kExpm1>},
    {"Floor", kFloats, 1, Function<MathFn::kFloor>},
    {"GeGLU", kWideFloats, 2, Gated<Gelu>},
    {"Gelu", kWideFloats, 1, Gelu},
    {"Greater", kNumbers, 2, Swapped<kLt>},
    {"GreaterOrEqual", kNumbers, 2, Swapped<kLe>},
    {"HardSigmoid", kWideFloats, 1, HardSigmoid},
    {"HardSwish", kWideFloats, 1, Formula<HardSwish>},
    {"IsInf", kFloats, 1, IsInf},
    {"IsNaN", kFloats, 1, Function<MathFn::kIsNan>},
    {"LeakyRelu", kFloats, 1, LeakyRelu},
    {"Less", kNumbers, 2, Binary<kLt>},
    {"LessOrEqual", kNumbers, 2, Binary<kLe>},
    {"Log", kFloats, 1, Function<MathFn::kLog>},
    {"Log1p", kFloats, 1, Function<MathFn::kLog1p>},
    {"Max", kNumbers, kAnyNumber, Chain<kMax>},
    {"Mean", kWideFloats, kAnyNumber, MeanOfInputs},
    {"Min", kNumbers, kAnyNumber, Chain<kMin>},
    {"Mish", kWideFloats, 1, Formula<Mish>},
    {"Mod", kNumbers, 2, Mod},
    {"Mul", kNumbers, 2, Binary<kMul>},
    {"Neg", kNumbers, 1, Unary<kNeg>},
    {"Not", kBools, 1, Unary<kNot>},
    {"Or", kBools, 2, Binary<kOr>},
    {"PRelu", kNumbers, 2, PRelu},
    {"Pow", kWideNumbers, 2, Pow},
    {"Reciprocal", kFloats, 1, Formula<Reciprocal>},
    {"Relu", kNumbers, 1, Formula<Relu>},
    {"Round", kFloats, 1, Function<MathFn::kRound>},
    {"Selu", kWideFloats, 1, Selu},
    {"Shrink", kNumbers, 1, Shrink},
    {"Sigmoid", kFloats, 1, Function<MathFn::kSigmoid>},
    {"Sign", kNumbers, 1, Formula<Sign>},
    {"Sin", kFloats, 1, Function<MathFn::kSin>},
    {"Sinh", kFloats, 1, Function<MathFn::kSinh>},
    {"Softplus", kWideFloats, 1, Formula<Softplus>},
    {"Softsign", kWideFloats, 1, Formula<Softsign>},
    {"Sqrt", kFloats, 1, Function<MathFn::kSqrt>},
    {"Sub", kNumbers, 2, Binary<kSub>},
    {"Sum", kWideFloats, kAnyNumber, Chain<kAdd>},
    {"SwiGLU", kWideFloats, 2, Gated<Swish>},
    {"Swish", kWideFloats, 1, Swish},
    {"Tan", kFloats, 1, Function<MathFn::kTan>},
    {"Tanh", kFloats, 1, Function<MathFn::kTanh>},
    {"ThresholdedRelu", kFloats, 1, ThresholdedRelu},
    {"Where", kBools, 3, Where},
    {"Xor", kBools, 2, Binary<kNe>},
};

}  // namespace

std::span<const Operator> ElementwiseOperators() { return kOperators; }

}  // namespace tensorc::onnx
