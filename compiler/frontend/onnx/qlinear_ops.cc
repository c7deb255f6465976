// The quantised operators of com.microsoft. Each is a float operator between DequantizeLinear and
// QuantizeLinear, which the graph turns into integer arithmetic where that pays.

#include "compiler/frontend/onnx/op.h"

namespace tensorc::onnx {
namespace {

using enum Takes;

// An input with its scale and its zero point.
Tensor Real(Op& op, size_t input, size_t scale, size_t zero, int64_t axis = 1) {
  return op.Apply("DequantizeLinear", {op[input], op[scale], op.ValueAt(zero)},
                  {{.name = "axis", .ints = {axis}}});
}
Tensor Real(Op& op, size_t input, int64_t axis = 1) {
  return Real(op, input, input + 1, input + 2, axis);
}

// By the scale and the zero point after it, or else as the input `like` is.
Tensor Counted(Op& op, const Tensor& real, size_t scale, size_t like = 0) {
  const Tensor zero =
      op.Has(scale + 1) ? op[scale + 1] : ScalarTensor(op.graph(), Constant(op[like]->type, 0));
  return op.Apply("QuantizeLinear", {real, op[scale], zero});
}

std::vector<AttributeProto> Passed(Op& op, std::initializer_list<Text> names) {
  std::vector<AttributeProto> attributes;
  for (const Text name : names) {
    if (const AttributeProto* attribute = op.Find(name)) attributes.push_back(*attribute);
  }
  return attributes;
}

Tensor WithChannelsFirst(Op& op, absl::FunctionRef<Tensor(const Tensor&)> layer, const Tensor& x) {
  if (!op.Flag("channels_last")) return layer(x);
  const int last = RankOf(op.OfRank(0, 3)) - 1;
  return MoveAxis(op.graph(), layer(MoveAxis(op.graph(), x, last, 1)), 1, last);
}

Tensor Binary(Op& op, Text name) {
  return Counted(op, op.Apply(name, {Real(op, 0), Real(op, 3)}), 6);
}

Tensor Unary(Op& op, Text name, std::initializer_list<Text> attributes = {}) {
  return Counted(op, op.Apply(name, {Real(op, 0)}, Passed(op, attributes)), 3);
}

Tensor Pool(Op& op, Text name, std::initializer_list<Text> attributes = {}) {
  const auto pool = [&](const Tensor& x) { return op.Apply(name, {x}, Passed(op, attributes)); };
  return Counted(op, WithChannelsFirst(op, pool, Real(op, 0)), 3);
}

Tensor QLinearAveragePool(Op& op) {
  return Pool(op, "AveragePool",
              {"auto_pad", "ceil_mode", "count_include_pad", "kernel_shape", "pads", "strides"});
}

Tensor QLinearConv(Op& op) {
  const auto convolve = [&](const Tensor& x) {
    Values inputs = {x};
    while (inputs.size() < op.num_inputs()) inputs.push_back(op.ValueAt(inputs.size()));
    return op.Apply(
        "QLinearConv", inputs,
        Passed(op, {"auto_pad", "dilations", "group", "kernel_shape", "pads", "strides"}));
  };
  return WithChannelsFirst(op, convolve, op[0]);
}

Tensor QLinearSoftmax(Op& op) {
  constexpr int64_t kAlongOneAxisSince = 13;
  if (op.Int("opset") >= kAlongOneAxisSince) return Unary(op, "Softmax", {"axis"});
  const Tensor rows =
      op.Apply("Flatten", {Real(op, 0)}, {{.name = "axis", .ints = {op.Int("axis", -1)}}});
  return Counted(op, Reshape(op.graph(), op.Apply("Softmax", {rows}), op[0]->shape), 3);
}

Tensor QLinearReduceMean(Op& op) {
  Values inputs = {Real(op, 0)};
  if (const auto axes = op.Ints("axes"))
    inputs.emplace_back(op.graph().AddElements(kInt64, {std::ssize(*axes)}, graph::ShapeOf(*axes)));
  return Counted(op, op.Apply("ReduceMean", inputs, Passed(op, {"keepdims"})), 3);
}

Tensor QLinearConcat(Op& op) {
  Values parts = {Real(op, 2)};
  for (size_t input = 5; input < op.num_inputs(); input += 3) parts.emplace_back(Real(op, input));
  return Counted(op, op.Apply("Concat", parts, Passed(op, {"axis"})), 0, 2);
}

Tensor QLinearWhere(Op& op) {
  return Counted(op, op.Apply("Where", {op[0], Real(op, 1), Real(op, 4)}), 7, 1);
}

Tensor QGemm(Op& op) {
  Graph& graph = op.graph();
  Tensor y = op.Apply("Gemm", {Real(op, 0), Real(op, 3, op.Flag("transB") ? 0 : 1)},
                      Passed(op, {"alpha", "transA", "transB"}));
  if (op.Has(6)) {
    y = Elementwise(graph, {y, op[6], op[1], op[4]}, [&](const Elements& x) {
      return x[0] + CastTo(kFloat32, x[1]) * x[2] * x[3] * Number(x[0], op.Float("alpha", 1));
    });
  }
  return op.Has(7) ? Counted(op, y, 7) : y;
}

Tensor ScaledProduct(Op& op, const Tensor& a, const Tensor& b, size_t bias) {
  const Tensor y = MatMul(op.graph(), a, b);
  return op.Has(bias) ? Combine(op.graph(), ExprKind::kAdd, y, op[bias]) : y;
}

Tensor MatMulIntegerToFloat(Op& op) {
  return ScaledProduct(op, Real(op, 0, 2, 4, -1), Real(op, 1, 3, 5, -1), 6);
}

Tensor DynamicQuantizeMatMul(Op& op) {
  const Tensors a = QuantizedByRange(op.graph(), op[0]);
  return ScaledProduct(op, op.Apply("DequantizeLinear", {a[0], a[1], a[2]}), Real(op, 1, -1), 4);
}

constexpr Operator kOperators[] = {
    {"com.microsoft.DynamicQuantizeMatMul", kFloats, 5, DynamicQuantizeMatMul},
    {"com.microsoft.MatMulIntegerToFloat", kIntegers, 7, MatMulIntegerToFloat},
    {"com.microsoft.QGemm", kIntegers, 9, QGemm},
    {"com.microsoft.QLinearAdd", kIntegers, 8, [](Op& op) { return Binary(op, "Add"); }},
    {"com.microsoft.QLinearAveragePool", kIntegers, 5, QLinearAveragePool},
    {"com.microsoft.QLinearConcat", kFloats, kAnyNumber, QLinearConcat},
    {"com.microsoft.QLinearConv", kIntegers, 9, QLinearConv},
    {"com.microsoft.QLinearGlobalAveragePool", kIntegers, 5,
     [](Op& op) { return Pool(op, "GlobalAveragePool"); }},
    {"com.microsoft.QLinearLeakyRelu", kIntegers, 5,
     [](Op& op) { return Unary(op, "LeakyRelu", {"alpha"}); }},
    {"com.microsoft.QLinearMul", kIntegers, 8, [](Op& op) { return Binary(op, "Mul"); }},
    {"com.microsoft.QLinearReduceMean", kIntegers, 5, QLinearReduceMean},
    {"com.microsoft.QLinearSigmoid", kIntegers, 5, [](Op& op) { return Unary(op, "Sigmoid"); }},
    {"com.microsoft.QLinearSoftmax", kIntegers, 5, QLinearSoftmax},
    {"com.microsoft.QLinearWhere", kBools, 9, QLinearWhere},
};

}  // namespace

std::span<const Operator> QLinearOperators() { return kOperators; }

}  // namespace tensorc::onnx
