// Quantised tensors, by their definitions.

#include <span>

#include "compiler/frontend/onnx/op.h"
#include "compiler/ir/untyped.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;
using enum Takes;

Expr Quantized(const Expr& scaled, const Expr& zero_point) {
  // The cast saturates.
  return MakeCast(zero_point.type(),
                  Math(MathFn::kRound, scaled) + MakeCast(scaled.type(), zero_point));
}

Tensor ZeroPoint(Op& op, size_t input, DType otherwise) {
  Tensor point = op.Has(input) ? op[input] : ScalarTensor(op.graph(), Constant(otherwise, 0));
  if (!point->type.is_integer()) Invalid("a zero point must be an integer");
  return point;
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
  return op.Int(attribute, 0) == 0 ? otherwise : TypeOf(op.Int(attribute));
}

Tensor QuantizeLinear(Op& op) {
  op.Ignore({"saturate"});  // It concerns floats of 8 bits.
  const DType precision = TypeOr(op, "precision", op[1]->type.is_float() ? op[1]->type : kFloat64);
  if (!precision.is_float()) Invalid("its precision must be a float");
  const Tensor zero = ZeroPoint(op, 2, TypeOr(op, "output_dtype", kUInt8));
  return Elementwise(
      op.graph(), {op[0], SpreadOverInput(op, op[1]), SpreadOverInput(op, zero)},
      [&](const Elements& x) {
        const Expr scaled = Quotient(CastTo(precision, x[0]), CastTo(precision, x[1]));
        return Quantized(precision.bits == 16 ? MakeCast(kFloat32, scaled) : scaled, x[2]);
      });
}

Tensor DequantizeLinear(Op& op) {
  const DType type = TypeOr(op, "output_dtype", op[1]->type);
  const Tensor zero = ZeroPoint(op, 2, op[0]->type);
  return Elementwise(op.graph(), {op[0], SpreadOverInput(op, op[1]), SpreadOverInput(op, zero)},
                     [&](const Elements& x) {
                       const Expr steps = CastTo(kInt32, x[0]) - CastTo(kInt32, x[2]);
                       return CastTo(type, MakeCast(kFloat32, steps) * CastTo(kFloat32, x[1]));
                     });
}

Tensor DynamicQuantizeLinear(Op& op) {
  Graph& graph = op.graph();
  const Axes all = graph::AxesBetween(0, RankOf(op[0]));
  const auto extreme = [&](ExprKind kind) {
    return Elementwise(graph, WithoutAxes(graph, Reduce(graph, kind, op[0], all), all),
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
  op.SetOutput(1, scale);
  op.SetOutput(2, zero);
  return Elementwise(graph, {op[0], scale, zero},
                     [](const Elements& x) { return Quantized(Quotient(x[0], x[1]), x[2]); });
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
  return Combine(graph, kSub, Convert(graph, op[input], kInt32), Convert(graph, zero, kInt32));
}

Tensor MatMulInteger(Op& op) {
  return MatMul(op.graph(), Centred(op, 0, 2, -2), Centred(op, 1, 3, -1));
}
Tensor ConvInteger(Op& op) {
  return ConvolveAsAsked(op, Centred(op, 0, 2, 1), Centred(op, 1, 3, 0));
}

// The inputs of both QLinear operators are two triples, then the result's scale and zero point.
Tensor Requantized(Op& op, const Tensor& sums, int first_axis, int second_axis) {
  return Elementwise(
      op.graph(),
      {sums, ForOperand(op, op[1], sums, first_axis), ForOperand(op, op[4], sums, second_axis),
       Reshape(op.graph(), op[6], {}), Reshape(op.graph(), ZeroPoint(op, 7, kUInt8), {})},
      [](const Elements& x) {
        const auto real = [&](size_t i) { return CastTo(kFloat32, x[i]); };
        return Quantized(real(0) * Quotient(real(1) * real(2), real(3)), x[4]);
      });
}

Tensor QLinearMatMul(Op& op) {
  return Requantized(op, MatMul(op.graph(), Centred(op, 0, 2, -2), Centred(op, 3, 5, -1)), -2, -1);
}

Tensor QLinearConv(Op& op) {
  Tensor sums = ConvolveAsAsked(op, Centred(op, 0, 2, 1), Centred(op, 3, 5, 0));
  if (op.Has(8)) sums = Combine(op.graph(), kAdd, sums, AlongAxis(op.graph(), op[8], sums, 1));
  return Requantized(op, sums, 1, 1);
}

// Weights of 4 or 8 bits, with a scale for each block along the depth. They stay as narrow as they
// came, and are widened where they are multiplied.
Tensor MatMulNBits(Op& op) {
  Graph& graph = op.graph();
  op.Ignore({"accuracy_level"});  // It permits less precision, which is not taken up.
  const int64_t bits = op.Int("bits", 4);
  const int64_t block = op.Int("block_size");
  if (bits != 4 && bits != 8) Unsupported("weights of ", bits, " bits are not supported");
  if (block < 16 || block > 1 << 20 || block % 16 != 0) Invalid("its block size is ", block);
  if (op.Has(4)) Unsupported("reordered groups are not supported");
  if (op[1]->type != kUInt8) Invalid("its weights must be uint8");
  const Tensor& x = op.OfRank(0, 1);
  const Expr depth =
      op.sizes().RequireEqual(x->shape.back(), Index(op.Int("K")), "its input's depth and 'K'");
  const Expr columns = op.sizes().Extent(Index(op.Int("N")));
  const Expr blocks = op.sizes().Extent(CeilDiv(depth, Index(block)));
  const int64_t per_byte = 8 / bits;
  const Tensor weights = Reshape(graph, op[1], {columns, blocks, Index(block / per_byte)});
  const Tensor scales = Convert(graph, Reshape(graph, op[2], {columns, blocks}), x->type);
  const bool packs_zeros = op.Has(3) && op[3]->type == kUInt8;
  const Tensor zeros =
      op.Has(3)
          ? Reshape(graph, op[3], {columns, CeilDiv(blocks, Index(packs_zeros ? per_byte : 1))})
          : Tensor();
  const auto field = [&](const Expr& byte, const Expr& place) {
    const Expr shifted =
        MakeBinary(kShiftRight, MakeCast(kInt32, byte), CastTo(kInt32, place * bits));
    return MakeCast(x->type, MakeBinary(kBitAnd, shifted, Constant(kInt32, (1 << bits) - 1)));
  };
  const auto zero_point = [&](const Expr& column, const Expr& k) {
    if (!zeros) return Constant(x->type, 1 << (bits - 1));
    if (!packs_zeros) return CastTo(x->type, graph.At(zeros, {column, k}));
    return field(graph.At(zeros, {column, FloorDiv(k, Index(per_byte))}),
                 FloorMod(k, Index(per_byte)));
  };
  const auto terms_of_byte = [&](const Indices& at, const Indices& k) {
    Expr sum;
    for (int64_t place = 0; place < per_byte; ++place) {
      const Expr row = k[0] * block + k[1] * per_byte + place;
      const Expr weight = field(graph.At(weights, {at.back(), k[0], k[1]}), Index(place)) -
                          zero_point(at.back(), k[0]);
      const Expr term =
          Select(Lt(row, depth), graph.At(x, With(at, RankOf(x) - 1, row)), Constant(x->type, 0)) *
          weight;
      sum = sum ? sum + term : term;
    }
    return sum * graph.At(scales, {at.back(), k[0]});
  };
  Tensor product =
      graph.AddReduction(kAdd, With(x->shape, RankOf(x) - 1, columns), From(weights->shape, 1),
                         terms_of_byte, graph::AxisOrder::kAsWritten);
  return op.Has(5) ? Combine(graph, kAdd, product, Reshape(graph, op[5], {columns})) : product;
}

constexpr Operator kOperators[] = {
    {"com.microsoft.MatMulNBits", kWideFloats, 6, MatMulNBits},
    {"ConvInteger", kIntegers, 4, ConvInteger},
    {"DequantizeLinear", kIntegers, 3, DequantizeLinear},
    {"DynamicQuantizeLinear", kFloats, 1, DynamicQuantizeLinear},
    {"MatMulInteger", kIntegers, 4, MatMulInteger},
    {"QLinearConv", kIntegers, 9, QLinearConv},
    {"QLinearMatMul", kIntegers, 8, QLinearMatMul},
    {"QuantizeLinear", kNumbers, 3, QuantizeLinear},
};

}  // namespace

std::span<const Operator> QuantizedOperators() { return kOperators; }

}  // namespace tensorc::onnx
