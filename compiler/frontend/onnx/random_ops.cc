// Random numbers. Each is a hash of the call, the node and the element's position, so it does not
// depend on threads or devices.

#include <bit>

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/routines.h"
#include "compiler/ir/formulas.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;

Expr Bits(uint64_t value) { return MakeInt(kUInt64, static_cast<int64_t>(value)); }

// In [0, 1), with as many digits as `type` has. `stream` tells apart those of one node.
Tensor Uniform(Op& op, const Shape& shape, DType type, int stream = 0) {
  const AttributeProto* seed = op.Find("seed");
  const uint64_t key = seed == nullptr      ? op.graph().nodes().size()
                       : seed->ints.empty() ? std::bit_cast<uint32_t>(op.Float("seed", 0))
                                            : seed->ints[0];
  const Expr start = Mixed(Mixed(Bits(key), op.sizes().Seed(seed != nullptr)), Index(stream));
  return op.graph().AddMap(shape, [&](const Indices& at) {
    return FractionOf(Mixed(start, graph::RowMajor(at, shape)), type);
  });
}

// Of the input, or else of the attributes.
std::pair<Shape, DType> WhatToDraw(Op& op) {
  const DType type = op.Find("dtype") != nullptr ? TypeOf(op.Int("dtype"))
                     : op.Has(0)                 ? op[0]->type
                                                 : kFloat32;
  if (!type.is_float()) Invalid("it draws floats, not ", TypeName(type));
  if (!op.Has(0) && !op.Ints("shape")) Invalid("it lacks a shape");
  return {op.Has(0) ? op[0]->shape : graph::ShapeOf(*op.Ints("shape")), type};
}

Tensor RandomUniform(Op& op) {
  const auto [shape, type] = WhatToDraw(op);
  const double low = op.Float("low", 0);
  return Elementwise(op.graph(), Uniform(op, shape, type), [&](const Expr& u) {
    return CastTo(type, Number(u, low) + u * Number(u, op.Float("high", 1) - low));
  });
}

Tensor RandomNormal(Op& op) {
  const auto [shape, type] = WhatToDraw(op);
  const DType wide = type == kFloat64 ? kFloat64 : kFloat32;
  return Elementwise(op.graph(), {Uniform(op, shape, wide), Uniform(op, shape, wide, 1)},
                     [&](const Elements& u) {
                       const Expr normal = NormalOf(u[0], u[1]);
                       return CastTo(type, Number(normal, op.Float("mean", 0)) +
                                               normal * Number(normal, op.Float("scale", 1)));
                     });
}

Tensor Bernoulli(Op& op) {
  const DType type = op.Find("dtype") != nullptr ? TypeOf(op.Int("dtype")) : op[0]->type;
  return Elementwise(
      op.graph(), {Uniform(op, op[0]->shape, op[0]->type == kFloat64 ? kFloat64 : kFloat32), op[0]},
      [&](const Elements& x) { return CastTo(type, Lt(x[0], CastTo(x[0].type(), x[1]))); });
}

Tensor Multinomial(Op& op) {
  Graph& graph = op.graph();
  const Tensor logits =
      Convert(graph, op.OfRank(0, 2, 2), op[0]->type == kFloat64 ? kFloat64 : kFloat32);
  const Expr& classes = logits->shape[1];
  op.sizes().Require(Lt(Index(0), classes), "it has no class");
  const Tensor sums = Scan(graph, kAdd, Softmax(graph, logits, {1}), 1);
  const Tensor draws =
      Uniform(op, {logits->shape[0], Index(op.Int("sample_size", 1))}, logits->type);
  const Tensor passed = graph.AddReduction(
      kAdd, draws->shape, {classes - 1}, [&](const Indices& at, const Indices& k) {
        return MakeCast(kInt32, Le(graph.At(sums, {at[0], k[0]}),
                                   graph.At(draws, at) * graph.At(sums, {at[0], classes - 1})));
      });
  constexpr int64_t kOnnxInt32 = 6;
  return Convert(graph, passed, TypeOf(op.Int("dtype", kOnnxInt32)));
}

Tensor Dropout(Op& op) {
  Graph& graph = op.graph();
  op.Ignore({"ratio", "seed"});
  const Expr ratio = op.Has(1) ? CastTo(kFloat32, op.ScalarAt(1)) : MakeFloat(kFloat32, 0.5);
  const Expr dropped = Simplify(
      Select(op.Has(2) ? CastTo(kBool, op.ScalarAt(2)) : False(), ratio, Number(ratio, 0)));
  if (IsLiteral(dropped) && dropped->float_value == 0) {
    op.SetOutput(1,
                 Filled(graph, op[0]->shape, Constant(op.opset() < 10 ? op[0]->type : kBool, 1)));
    return op[0];
  }
  const Tensor kept = Elementwise(graph, Uniform(op, op[0]->shape, kFloat32),
                                  [&](const Expr& u) { return Le(dropped, u); });
  op.SetOutput(1, kept);
  return Elementwise(graph, {op[0], kept}, [&](const Elements& x) {
    return x[0] *
           CastTo(x[0].type(), Quotient(MakeCast(kFloat32, x[1]), Number(dropped, 1) - dropped));
  });
}

using enum Takes;
constexpr Operator kOperators[] = {
    {"Bernoulli", kFloats, 1, Bernoulli},
    {"Dropout", kFloats, 3, Dropout},
    {"Multinomial", kFloats, 1, Multinomial},
    {"RandomNormal", kAnything, 0, RandomNormal},
    {"RandomNormalLike", kAnything, 1, RandomNormal},
    {"RandomUniform", kAnything, 0, RandomUniform},
    {"RandomUniformLike", kAnything, 1, RandomUniform},
};

}  // namespace

std::span<const Operator> RandomOperators() { return kOperators; }

}  // namespace tensorc::onnx
