// Quantised tensors, by their definitions.

#include <span>

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/quantized.h"
#include "compiler/ir/untyped.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;
using enum Takes;

using graph::Quantized;

// One value, if it is a constant that holds no other.
Tensor WithoutRepeats(Graph& graph, const Tensor& tensor) {
  const graph::Node& node = graph.NodeOf(tensor);
  const std::string_view bytes = node.bytes.view;
  const size_t size = tensor->type.bytes();
  if (node.kind != graph::NodeKind::kConstant || bytes.size() <= size ||
      bytes.substr(size) != bytes.substr(0, bytes.size() - size))
    return tensor;
  return graph.AddConstant(tensor->type, {}, {bytes.substr(0, size), node.bytes.owner});
}

Tensor ZeroPoint(Op& op, size_t input, DType otherwise) {
  Tensor point = op.Has(input) ? op[input] : ScalarTensor(op.graph(), Constant(otherwise, 0));
  if (!point->type.is_integer() && op.Has(input) && op.CodeOf(input) == nullptr)
    Invalid("a zero point must be an integer");
  return WithoutRepeats(op.graph(), point);
}

// Scales or zero points: one, one for each position along the axis, or one for each block of it.
Tensor SpreadOverInput(Op& op, const Tensor& values) {
  const int64_t block = op.Int("block_size", 0);
  const int64_t given = op.Int("axis", 1);
  if (graph::FixedCount(values->shape) == 1) return Reshape(op.graph(), values, {});
  const int axis = AxisIn(given, RankOf(op[0]));
  if (block == 0) return AlongAxis(op.graph(), values, op[0], axis);
  if (block < 0 || block >> 40 != 0) Invalid("its block size is ", block);
  const Shape& shape = op[0]->shape;
  RequireBroadcast(op.sizes(), values, With(shape, axis, CeilDiv(shape[axis], Index(block))));
  return op.graph().AddMap(shape, [&](const Indices& at) {
    return BroadcastAt(op.graph(), values, With(at, axis, FloorDiv(at[axis], Index(block))));
  });
}

DType TypeOr(Op& op, Text attribute, DType otherwise) {
  if (const Code* code = FindCode(op.Int(attribute, 0))) return code->wide;
  return op.Int(attribute, 0) == 0 ? otherwise : TypeOf(op.Int(attribute));
}

Tensor QuantizeLinear(Op& op) {
  const Saturation saturation = op.SaturationAsAsked();
  const Code* code = op.Has(2) ? op.CodeOf(2) : FindCode(op.Int("output_dtype", 0));
  op.SetCode(code);
  const DType precision = TypeOr(op, "precision", op[1]->type.is_float() ? op[1]->type : kFloat64);
  if (!precision.is_float()) Invalid("its precision must be a float");
  const Tensor zero = ZeroPoint(op, 2, TypeOr(op, "output_dtype", kUInt8));
  Graph& graph = op.graph();
  const Tensor scales = SpreadOverInput(op, op[1]);
  const Tensor zeros = SpreadOverInput(op, zero);
  if (code == nullptr && RankOf(scales) == 0 && op[0]->type == kFloat32 && precision == kFloat32 &&
      FollowsIntegers(graph, op[0])) {
    if (const Expr scale = graph.At(scales, {}); IsLiteral(scale) && scale->float_value > 0x1p-60) {
      return graph.AddMap(op[0]->shape, [&](const Indices& at) {
        return Quantized(ScaledElement(graph, op[0], at, 1 / scale->float_value),
                         BroadcastAt(graph, zeros, at));
      });
    }
  }
  return Elementwise(graph, {op[0], scales, zeros}, [&](const Elements& x) {
    const Expr scaled = Quotient(CastTo(precision, x[0]), CastTo(precision, x[1]));
    const Expr wide = precision.bits == 16 ? MakeCast(kFloat32, scaled) : scaled;
    if (code == nullptr) return Quantized(wide, x[2]);
    if (code->wide.is_float())
      return NearestIn(*code, wide + CastTo(wide.type(), x[2]), saturation);
    return Quantized(wide, x[2], code->lowest_integer(), code->highest_integer());
  });
}

Tensor DequantizeLinear(Op& op) {
  const DType type = TypeOr(op, "output_dtype", op[1]->type);
  const Tensor zero = ZeroPoint(op, 2, op[0]->type);
  return Elementwise(op.graph(), {op[0], SpreadOverInput(op, op[1]), SpreadOverInput(op, zero)},
                     [&](const Elements& x) {
                       const DType exact = x[0].type().is_float() ? kFloat32 : kInt32;
                       const Expr steps = CastTo(exact, x[0]) - CastTo(exact, x[2]);
                       return CastTo(type, CastTo(kFloat32, steps) * CastTo(kFloat32, x[1]));
                     });
}

Tensor DynamicQuantizeLinear(Op& op) {
  const Tensors results = QuantizedByRange(op.graph(), op[0]);
  op.SetOutput(1, results[1]);
  op.SetOutput(2, results[2]);
  return results[0];
}

// A list goes along `axis`; anything else is broadcast as it is.
Tensor ForOperand(Op& op, const Tensor& values, const Tensor& operand, int axis) {
  Tensor spread = RankOf(values) == 1 ? AlongAxis(op.graph(), values, operand, axis) : values;
  RequireBroadcast(op.sizes(), spread, operand->shape);
  return spread;
}

Tensor Centred(Op& op, size_t input, size_t zero_point, int axis) {
  Graph& graph = op.graph();
  if (!op[input]->type.is_integer()) Invalid("input ", input, " must hold integers");
  const Tensor zero = ForOperand(op, ZeroPoint(op, zero_point, kInt32), op[input], axis);
  return Elementwise(graph, {op[input], zero},
                     [](const Elements& x) { return CastTo(kInt32, x[0]) - CastTo(kInt32, x[1]); });
}

Tensor MatMulInteger(Op& op) {
  return MatMul(op.graph(), Centred(op, 0, 2, -2), Centred(op, 1, 3, -1));
}
Tensor ConvInteger(Op& op) {
  return ConvolveAsAsked(op, Centred(op, 0, 2, 1), Centred(op, 1, 3, 0));
}

// The inputs of both QLinear operators are two triples, then the result's scale and zero point.
Tensor Requantized(Op& op, const Tensor& sums, int first_axis, int second_axis) {
  Graph& graph = op.graph();
  const Tensor factors = Elementwise(
      graph,
      {ForOperand(op, op[1], sums, first_axis), ForOperand(op, op[4], sums, second_axis),
       Reshape(graph, op[6], {})},
      [](const Elements& x) {
        return Quotient(CastTo(kFloat32, x[0]) * CastTo(kFloat32, x[1]), CastTo(kFloat32, x[2]));
      });
  return Elementwise(
      graph, {sums, factors, Reshape(graph, ZeroPoint(op, 7, kUInt8), {})},
      [](const Elements& x) { return Quantized(CastTo(kFloat32, x[0]) * x[1], x[2]); });
}

Tensor QLinearMatMul(Op& op) {
  return Requantized(op, MatMul(op.graph(), Centred(op, 0, 2, -2), Centred(op, 3, 5, -1)), -2, -1);
}

Tensor QLinearConv(Op& op) {
  Tensor sums = ConvolveAsAsked(op, Centred(op, 0, 2, 1), Centred(op, 3, 5, 0));
  if (op.Has(8)) sums = Combine(op.graph(), kAdd, sums, AlongAxis(op.graph(), op[8], sums, 1));
  return Requantized(op, sums, 1, 1);
}

constexpr Operator kOperators[] = {
    {"com.microsoft.DequantizeLinear", kIntegers, 3, DequantizeLinear},
    {"com.microsoft.QuantizeLinear", kNumbers, 3, QuantizeLinear},
    {"ConvInteger", kIntegers, 4, ConvInteger},
    {"DequantizeLinear", kIntegers, 3, DequantizeLinear},
    {"DynamicQuantizeLinear", kFloats, 1, DynamicQuantizeLinear},
    {"MatMulInteger", kIntegers, 4, MatMulInteger},
    {"QLinearConv", kIntegers, 9, QLinearConv},
    {"QLinearMatMul", kIntegers, 8, QLinearMatMul},
    {"QuantizeLinear", kNumbers, 3, QuantizeLinear},
};

}  // namespace

Tensors QuantizedByRange(Graph& graph, const Tensor& input) {
  const Axes all = graph::AxesBetween(0, RankOf(input));
  const auto extreme = [&](ExprKind kind) {
    return Elementwise(graph, WithoutAxes(graph, Reduce(graph, kind, input, all), all),
                       [&](const Expr& x) { return MakeBinary(kind, x, Number(x, 0)); });
  };
  const Tensor least = extreme(kMin);
  const Tensor scale =
      Elementwise(graph, Combine(graph, kSub, extreme(kMax), least), [](const Expr& range) {
        return Select(Eq(range, Number(range, 0)), Number(range, 1),
                      Quotient(range, Number(range, 255)));
      });
  const Tensor zero = Elementwise(graph, {least, scale}, [](const Elements& x) {
    return Quantized(Quotient(MakeUnary(kNeg, x[0]), x[1]), Constant(kUInt8, 0));
  });
  const Tensor counts = Elementwise(graph, {input, scale, zero}, [](const Elements& x) {
    return Quantized(Quotient(x[0], x[1]), x[2]);
  });
  return {counts, scale, zero};
}

std::span<const Operator> QuantizedOperators() { return kOperators; }

}  // namespace tensorc::onnx
