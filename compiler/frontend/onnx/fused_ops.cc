// The norms, activations and products that ONNX Runtime's optimiser writes, each as the standard's
// operators that it stands for.

#include "compiler/frontend/onnx/op.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;

Tensor Plus(Op& op, const Tensor& x, size_t input) {
  return op.Has(input) ? Combine(op.graph(), kAdd, x, op[input]) : x;
}

AttributeProto Epsilon(Op& op) {
  return {.name = "epsilon", .floats = {op.Float("epsilon", 1e-12F)}};
}

Tensor SkipLayerNormalization(Op& op) {
  const Tensor sum = Plus(op, Plus(op, op[0], 1), 4);
  op.SetResult(3, sum);
  return op.Apply("LayerNormalization", {sum, op[2], op.ValueAt(3)}, {Epsilon(op)});
}

Tensor SkipSimplifiedLayerNormalization(Op& op) {
  const Tensor sum = Plus(op, Plus(op, op[0], 1), 3);
  op.SetResult(3, sum);
  return op.Apply("RMSNormalization", {sum, op[2]}, {Epsilon(op)});
}

Tensor EmbedLayerNormalization(Op& op) {
  Graph& graph = op.graph();
  op.Ignore({"mask_index_type"});
  const Shape& tokens = op.OfRank(0, 2, 2)->shape;
  Tensor sum = Combine(graph, kAdd, op.Apply("Gather", {op[2], op[0]}),
                       op.Apply("Gather", {op[3], op.Has(8) ? op[8] : Iota(graph, tokens[1])}));
  if (op.Has(1)) sum = Combine(graph, kAdd, sum, op.Apply("Gather", {op[4], op[1]}));
  const Tensor mask = op.Has(7) ? op.OfRank(7, 2, 2) : Filled(graph, tokens, Constant(kInt32, 0));
  const Tensor ones =
      Elementwise(graph, mask, [](const Expr& e) { return MakeCast(kInt32, Eq(e, Number(e, 1))); });
  op.SetOutput(1, Flat(graph, Reduce(graph, kAdd, ones, {1})));
  op.SetOutput(2, sum);
  return op.Apply("LayerNormalization", {sum, op[5], op[6]}, {Epsilon(op)});
}

Tensor BiasGelu(Op& op) { return op.Apply("Gelu", {Plus(op, op[0], 1)}); }
Tensor FastGelu(Op& op) {
  return op.Apply("Gelu", {Plus(op, op[0], 1)}, {{.name = "approximate", .text = "tanh"}});
}
Tensor QuickGelu(Op& op) {
  return op.Apply("Swish", {op[0]}, {{.name = "alpha", .floats = {op.Float("alpha", 1.702F)}}});
}
Tensor BiasAdd(Op& op) { return Plus(op, Plus(op, op[0], 1), 2); }

Tensor BiasSplitGelu(Op& op) {
  const Tensor x = Plus(op, op.OfRank(0, 1), 1);
  const Tensors halves =
      graph::Split(op.graph(), x, RankOf(x) - 1, Shape(2, FloorDiv(x->shape.back(), Index(2))));
  return Combine(op.graph(), kMul, halves[0], op.Apply("Gelu", {halves[1]}));
}

Tensor FusedMatMul(Op& op) {
  const auto operand = [&](size_t input, Text transposes_batch, Text transposes) {
    Tensor x = op[input];
    const int last = RankOf(x) - 1;
    if (op.Flag(transposes_batch) && last > 0) x = MoveAxis(op.graph(), x, 0, last - 1);
    return op.Flag(transposes) && last > 0 ? MoveAxis(op.graph(), x, last, last - 1) : x;
  };
  const Tensor product =
      MatMul(op.graph(), operand(0, "transBatchA", "transA"), operand(1, "transBatchB", "transB"));
  return Elementwise(op.graph(), product,
                     [&](const Expr& x) { return x * Number(x, op.Float("alpha", 1)); });
}

// `numbers` are its alpha and its beta, as far as it has them.
Tensor Activated(Op& op, const Tensor& x, const std::vector<float>& numbers) {
  const Text name = op.Choice(
      "activation", {"", "Relu", "Tanh", "Sigmoid", "LeakyRelu", "HardSigmoid", "HardSwish", "Elu",
                     "Softplus", "Softsign", "ThresholdedRelu", "Clip"});
  if (name.empty()) return x;
  Values inputs = {x};
  std::vector<AttributeProto> attributes;
  for (size_t i = 0; i < std::min<size_t>(numbers.size(), 2); ++i) {
    if (name == "Clip")
      inputs.emplace_back(ScalarTensor(op.graph(), MakeFloat(x->type, numbers[i])));
    attributes.push_back({.name = i == 0 ? "alpha" : "beta", .floats = {numbers[i]}});
  }
  return op.Apply(name, inputs, attributes);
}

Tensor FusedGemm(Op& op) {
  std::vector<float> numbers;
  for (const Text name : {"activation_alpha", "activation_beta"}) {
    if (op.Find(name) != nullptr) numbers.push_back(op.Float(name, 0));
  }
  return Activated(op, FindOperator("Gemm")->translate(op), numbers);
}

Tensor FusedConv(Op& op) {
  const AttributeProto* numbers = op.Find("activation_params");
  return Activated(op, Plus(op, FindOperator("Conv")->translate(op), 3),
                   numbers != nullptr ? numbers->floats : std::vector<float>());
}

Tensor SimplifiedLayerNormalization(Op& op) {
  return FindOperator("RMSNormalization")->translate(op);
}

using enum Takes;
constexpr Operator kOperators[] = {
    {"SimplifiedLayerNormalization", kWideFloats, 2, SimplifiedLayerNormalization},
    {"com.microsoft.BiasAdd", kWideFloats, 3, BiasAdd},
    {"com.microsoft.BiasGelu", kWideFloats, 2, BiasGelu},
    {"com.microsoft.BiasSplitGelu", kWideFloats, 2, BiasSplitGelu},
    {"com.microsoft.EmbedLayerNormalization", kIntegers, 9, EmbedLayerNormalization},
    {"com.microsoft.FastGelu", kWideFloats, 2, FastGelu},
    {"com.microsoft.FusedConv", kWideFloats, 4, FusedConv},
    {"com.microsoft.FusedGemm", kWideFloats, 3, FusedGemm},
    {"com.microsoft.FusedMatMul", kWideFloats, 2, FusedMatMul},
    {"com.microsoft.Gelu", kWideFloats, 1, BiasGelu},
    {"com.microsoft.QuickGelu", kWideFloats, 1, QuickGelu},
    {"com.microsoft.SkipLayerNormalization", kWideFloats, 5, SkipLayerNormalization},
    {"com.microsoft.SkipSimplifiedLayerNormalization", kWideFloats, 4,
     SkipSimplifiedLayerNormalization},
};

}  // namespace

std::span<const Operator> FusedOperators() { return kOperators; }

}  // namespace tensorc::onnx
