// Small codes side by side in words. A group of codes is one number, whose digits they are.

#include <bit>

#include "compiler/frontend/onnx/op.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;

struct Coding {
  int64_t radix;
  int64_t group;  // Of codes.
  int64_t width;  // Of a group, in bits.
  Tensor places;  // The value of each digit.
};

Coding CodingOf(Op& op) {
  const bool has_bits = op.Find("bits") != nullptr;
  const int64_t radix =
      has_bits ? int64_t{1} << std::clamp<int64_t>(op.Int("bits"), 0, 9) : op.Int("radix");
  const int64_t group = has_bits ? 1 : op.Int("group_size");
  if (radix < 2 || radix > 256 || group < 1) Invalid("its codes must have from 2 to 256 values");
  Elements places;
  int64_t count = 1;
  for (int64_t digit = 0; digit < group; ++digit) {
    places.push_back(Index(count));
    if (__builtin_mul_overflow(count, radix, &count))
      Invalid("a group of its codes does not fit 63 bits");
  }
  return {radix, group, static_cast<int64_t>(std::bit_width<uint64_t>(count - 1)),
          op.graph().AddElements(kInt64, {group}, places)};
}

// The same bits along `axis`, as `count` int64 numbers of `to` bits in place of those of `from`.
Tensor Regrouped(Graph& graph, const Tensor& x, int axis, int64_t from, int64_t to,
                 const Expr& count) {
  return graph.AddReduction(
      kAdd, With(x->shape, axis, count), {Index(to)}, [&](const Indices& at, const Indices& k) {
        const Expr position = at[axis] * to + k[0];
        const Expr number = FloorDiv(position, Index(from));
        const Expr shifted =
            MakeBinary(kShiftRight, CastTo(kInt64, graph.At(x, With(at, axis, number))),
                       FloorMod(position, Index(from)));
        return Select(Lt(number, x->shape[axis]),
                      MakeBinary(kShiftLeft, MakeBinary(kBitAnd, shifted, Index(1)), k[0]),
                      Index(0));
      });
}

DType WordType(DType type) {
  if (type != kUInt8 && type != kUInt32) Invalid("its words must be uint8 or uint32");
  return type;
}

Tensor Pack(Op& op) {
  Graph& graph = op.graph();
  const Coding coding = CodingOf(op);
  constexpr int64_t kOnnxUInt8 = 2;
  const DType word = WordType(TypeOf(op.Int("output_type", kOnnxUInt8)));
  const int axis = AxisIn(op.Int("axis", -1), RankOf(op[0]));
  const Expr count = op.sizes().Extent(CeilDiv(op[0]->shape[axis], Index(coding.group)));
  const Tensor codes = Resized(graph, op[0], With(op[0]->shape, axis, count * coding.group));
  const Tensor groups = graph.AddReduction(
      kAdd, With(codes->shape, axis, count), {Index(coding.group)},
      [&](const Indices& at, const Indices& k) {
        return CastTo(kInt64, graph.At(codes, With(at, axis, at[axis] * coding.group + k[0]))) *
               graph.At(coding.places, k);
      });
  return Convert(graph,
                 Regrouped(graph, groups, axis, coding.width, word.bits,
                           CeilDiv(count * coding.width, Index(word.bits))),
                 word);
}

Tensor Unpack(Op& op) {
  Graph& graph = op.graph();
  const Coding coding = CodingOf(op);
  const int64_t bits = WordType(op[0]->type).bits;
  const int axis = AxisIn(op.Int("axis", -1), RankOf(op[0]));
  const Expr length = op.ExtentAt(1);
  const Expr count = op.sizes().Extent(CeilDiv(length, Index(coding.group)));
  op.sizes().Require(Eq(op[0]->shape[axis], CeilDiv(count * coding.width, Index(bits))),
                     "{} words do not hold {} codes", {op[0]->shape[axis], length});
  const Tensor groups = Regrouped(graph, op[0], axis, bits, coding.width, count);
  return graph.AddMap(With(op[0]->shape, axis, length), [&](const Indices& at) {
    const Expr number = graph.At(groups, With(at, axis, FloorDiv(at[axis], Index(coding.group))));
    return MakeCast(kUInt8,
                    FloorMod(FloorDiv(number, graph.At(coding.places,
                                                       {FloorMod(at[axis], Index(coding.group))})),
                             Index(coding.radix)));
  });
}

constexpr Operator kOperators[] = {
    {"Pack", Takes::kIntegers, 1, Pack},
    {"Unpack", Takes::kIntegers, 2, Unpack},
};

}  // namespace

std::span<const Operator> PackingOperators() { return kOperators; }

}  // namespace tensorc::onnx
