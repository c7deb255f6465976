// Weights of a few bits, with a scale for each block. They stay as narrow as they came, and are
// widened where they are used.

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/quantized.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;
using graph::AxisOrder;

Expr WideFieldOf(const Expr& byte, const Expr& place, int64_t bits) {
  return MakeCast(kInt32, FieldOf(byte, place, bits));
}

int64_t BitsOf(Op& op) {
  const int64_t bits = op.Int("bits", 4);
  if (bits != 2 && bits != 4 && bits != 8)
    Unsupported("weights of ", bits, " bits are not supported");
  return bits;
}

int64_t BlockSizeOf(Op& op, std::optional<int64_t> otherwise = {}) {
  const int64_t block = op.Int("block_size", otherwise);
  if (block < 16 || block > 1 << 20 || block % 16 != 0) Invalid("its block size is ", block);
  return block;
}

class BlockwiseProduct {
 public:
  explicit BlockwiseProduct(Op& op)
      : graph_(op.graph()),
        x_(op.OfRank(0, 1)),
        last_(RankOf(x_) - 1),
        bits_(BitsOf(op)),
        per_byte_(8 / bits_),
        block_(BlockSizeOf(op)) {
    if (op.Has(4)) Unsupported("reordered groups are not supported");
    if (op[1]->type != kUInt8) Invalid("its weights must be uint8");
    depth_ =
        op.sizes().RequireEqual(x_->shape.back(), Index(op.Int("K")), "its input's depth and 'K'");
    columns_ = op.sizes().Extent(Index(op.Int("N")));
    blocks_ = op.sizes().Extent(CeilDiv(depth_, Index(block_)));
    weights_ = Reshape(graph_, op[1], {columns_, blocks_, Index(block_ / per_byte_)});
    scales_ = Reshape(graph_, op[2], {columns_, blocks_});
    if (!op.Has(3)) return;
    zeros_ = Reshape(graph_, op[3],
                     {columns_, CeilDiv(blocks_, Index(op[3]->type == kUInt8 ? per_byte_ : 1))});
  }

  const Expr& columns() const { return columns_; }
  bool can_sum_integers() const {
    return x_->type == kFloat32 && (!zeros_ || zeros_->type == kUInt8) &&
           graph::FitsSum(Index(block_));
  }

  Tensor InFloats() const {
    const auto terms_of_byte = [&](const Indices& at, const Indices& k) {
      Expr sum;
      for (int64_t place = 0; place < per_byte_; ++place) {
        const Expr weight = MakeCast(x_->type, Weight(at.back(), k[0], k[1], Index(place))) -
                            CastTo(x_->type, Zero(at.back(), k[0]));
        const Expr term = Input(Part(at, 0, last_), k[0], k[1] * per_byte_ + place) * weight;
        sum = sum ? sum + term : term;
      }
      return sum * Scale(at.back(), k[0]);
    };
    return graph_.AddReduction(kAdd, With(x_->shape, last_, columns_), From(weights_->shape, 1),
                               terms_of_byte, AxisOrder::kAsWritten);
  }

  // With the input in 8 bits, by the same blocks.
  Tensor InIntegers() const {
    constexpr int64_t kMostSteps = 127;
    const Shape by_block = With(x_->shape, last_, blocks_);
    const Tensor largest = graph_.AddReduction(
        kMax, by_block, {Index(block_)},
        [&](const Indices& at, const Indices& k) {
          return Math(MathFn::kAbs, Input(Part(at, 0, last_), at.back(), k[0]));
        },
        AxisOrder::kAsWritten);
    const Tensor step =
        Elementwise(graph_, largest, [](const Expr& x) { return x * Number(x, 1.0 / kMostSteps); });
    // The inputs that meet one field of successive bytes lie side by side.
    const Shape in_block = {Index(per_byte_), weights_->shape[2]};
    const Tensor counts = graph_.AddMap(
        Joined(by_block, in_block),
        [&](const Indices& at) {
          const Expr x =
              Input(Part(at, 0, last_), at[last_], at.back() * per_byte_ + at[last_ + 1]);
          return graph::Quantized(Quotient(x, graph_.At(step, Part(at, 0, last_ + 1))),
                                  Constant(kInt8, 0), -kMostSteps, kMostSteps);
        },
        AxisOrder::kAsWritten);
    const Tensor sums = graph_.AddReduction(
        kAdd, Joined(by_block, {columns_}), in_block,
        [&](const Indices& at, const Indices& k) {
          return MakeCast(kInt32, graph_.At(counts, Joined(Part(at, 0, last_ + 1), k))) *
                 (Weight(at.back(), at[last_], k[1], k[0]) - Zero(at.back(), at[last_]));
        },
        AxisOrder::kAsWritten);
    graph_.Keep(sums, graph::Keeping::kWithReader);
    return graph_.AddReduction(
        kAdd, With(x_->shape, last_, columns_), {blocks_},
        [&](const Indices& at, const Indices& k) {
          const Indices block = With(at, last_, k[0]);
          return MakeCast(kFloat32, graph_.At(sums, Joined(block, {at.back()}))) *
                 Scale(at.back(), k[0]) * graph_.At(step, block);
        },
        AxisOrder::kAsWritten);
  }

 private:
  Expr Input(const Indices& row, const Expr& block, const Expr& place) const {
    const Expr k = block * block_ + place;
    return Select(Lt(k, depth_), graph_.At(x_, Joined(row, {k})), Constant(x_->type, 0));
  }
  Expr Weight(const Expr& column, const Expr& block, const Expr& byte, const Expr& place) const {
    return WideFieldOf(graph_.At(weights_, {column, block, byte}), place, bits_);
  }
  Expr Scale(const Expr& column, const Expr& block) const {
    return CastTo(x_->type, graph_.At(scales_, {column, block}));
  }
  Expr Zero(const Expr& column, const Expr& block) const {
    if (!zeros_) return Constant(kInt32, 1 << (bits_ - 1));
    if (zeros_->type != kUInt8) return graph_.At(zeros_, {column, block});
    return WideFieldOf(graph_.At(zeros_, {column, FloorDiv(block, Index(per_byte_))}),
                       FloorMod(block, Index(per_byte_)), bits_);
  }

  Graph& graph_;
  const Tensor x_;
  const int last_;
  const int64_t bits_;
  const int64_t per_byte_;
  const int64_t block_;
  Expr depth_;
  Expr columns_;
  Expr blocks_;
  Tensor weights_;
  Tensor scales_;
  Tensor zeros_;
};

Tensor MatMulNBits(Op& op) {
  constexpr int64_t kAllowsInt8 = 4;
  const BlockwiseProduct product(op);
  const Tensor y = op.Int("accuracy_level", 0) == kAllowsInt8 && product.can_sum_integers()
                       ? product.InIntegers()
                       : product.InFloats();
  return op.Has(5) ? Combine(op.graph(), kAdd, y, Reshape(op.graph(), op[5], {product.columns()}))
                   : y;
}

// Gathers first, so that only what is picked is widened.
Tensor GatherBlockQuantized(Op& op) {
  Graph& graph = op.graph();
  const int64_t bits = BitsOf(op);
  const int64_t block = BlockSizeOf(op, 128);
  const int rank = RankOf(op.OfRank(0, 1));
  const int picked = AxisIn(op.Int("gather_axis", 0), rank);
  const int blocked = AxisIn(op.Int("quantize_axis", 1), rank);
  // Otherwise the elements have a type of 4 bits, and each is a value.
  const bool is_packed = op.CodeOf(0) == nullptr;
  if (is_packed && (op[0]->type != kUInt8 || blocked != rank - 1))
    Invalid("bytes of weights must be uint8, with blocks along the last axis");
  const int64_t per_byte = is_packed ? 8 / bits : 1;
  const Shape shape =
      With(op[0]->shape, blocked, op.sizes().Extent(op[0]->shape[blocked] * per_byte));
  const Expr blocks = op.sizes().Extent(CeilDiv(shape[blocked], Index(block)));
  op.RequireShape(2, With(shape, blocked, blocks));
  op.RequireShape(3, With(shape, blocked, CeilDiv(blocks, Index(per_byte))));
  const auto field = [&](const Tensor& fields, const Indices& at) {
    if (!is_packed) return CastTo(kInt32, graph.At(fields, at));
    return WideFieldOf(graph.At(fields, With(at, blocked, FloorDiv(at[blocked], Index(per_byte)))),
                       FloorMod(at[blocked], Index(per_byte)), bits);
  };
  const int count = RankOf(op[1]);
  return graph.AddMap(
      Joined(Joined(Part(shape, 0, picked), op[1]->shape), From(shape, picked + 1)),
      [&](const Indices& at) {
        const Expr index = CastTo(kIndex, graph.At(op[1], Part(at, picked, picked + count)));
        const Expr row = MakeCheckedIndex(Select(Lt(index, Index(0)), index + shape[picked], index),
                                          shape[picked], graph.label());
        const Indices place = Joined(Joined(Part(at, 0, picked), {row}), From(at, picked + count));
        const Indices of_block = With(place, blocked, FloorDiv(place[blocked], Index(block)));
        const Expr zero =
            op.Has(3) ? field(op[3], of_block) : Constant(kInt32, is_packed ? 1 << (bits - 1) : 0);
        return CastTo(op[2]->type, MakeCast(kFloat32, field(op[0], place) - zero) *
                                       CastTo(kFloat32, graph.At(op[2], of_block)));
      },
      AxisOrder::kAsWritten);
}

constexpr Operator kOperators[] = {
    {"com.microsoft.GatherBlockQuantized", Takes::kIntegers, 4, GatherBlockQuantized},
    {"com.microsoft.MatMulNBits", Takes::kWideFloats, 6, MatMulNBits},
};

}  // namespace

std::span<const Operator> BlockwiseOperators() { return kOperators; }

}  // namespace tensorc::onnx
