// The standard's operators for attention.

#include <array>

#include "compiler/frontend/onnx/heads.h"

namespace tensorc::onnx {
namespace {

Tensor ByHeads(Op& op, size_t input, Text count_of_heads) {
  op.Ignore({count_of_heads});
  const Tensor& x = op.OfRank(input, 3, 4);
  return RankOf(x) == 4 ? x : SplitHeads(op.graph(), x, Index(op.Int(count_of_heads)));
}

// Undoes that, if the first input needed it.
Tensor LikeFirstInput(Op& op, const Tensor& x) {
  return RankOf(op[0]) == 4 ? x : MergeHeads(op.graph(), x);
}

Tensor Widened(Op& op, const Tensor& x) {
  op.Ignore({"softmax_precision"});  // At least float32 is used.
  return Convert(op.graph(), x, op[0]->type == kFloat64 ? kFloat64 : kFloat32);
}

Tensor WithGivenMask(Op& op, const Tensor& scores) {
  Graph& graph = op.graph();
  // From opset 24 a mask may stop short of the last keys, which are then left out.
  Expr covered = scores->shape[3];
  if (RankOf(op[3]) > 0 && op.opset() >= 24) {
    covered = op[3]->shape.back();
    op.sizes().Require(Le(covered, scores->shape[3]), "its mask has {} columns for {} keys",
                       {covered, scores->shape[3]});
  }
  RequireBroadcast(op.sizes(), op[3], With(scores->shape, 3, covered));
  return graph.AddMap(scores->shape, [&](const Indices& at) {
    const Expr score = graph.At(scores, at);
    const Expr never = Number(score, -INFINITY);
    const Expr mask = BroadcastAt(graph, op[3], at);
    return Select(
        Lt(at[3], covered),
        mask.type().is_bool() ? Select(mask, score, never) : score + CastTo(score.type(), mask),
        never);
  });
}

Tensor WithPositionMask(Op& op, const Tensor& scores) {
  const int64_t left = std::min(op.Int("left_window_size", -1), kFar);
  int64_t right = std::min(op.Int("right_window_size", -1), kFar);
  if (op.Flag("is_causal")) right = 0;
  op.RequireShape(6, {scores->shape[0]});
  return Masked(op.graph(), scores, [&](const Indices& at) {
    const Expr valid = op.Has(6) ? CastTo(kIndex, op.graph().At(op[6], {at[0]})) : scores->shape[3];
    const Expr own = at[2] + (op.Has(4)   ? op[4]->shape[2]
                              : op.Has(6) ? valid - scores->shape[2]
                                          : Index(0));
    return AllOf({Lt(at[3], valid), left < 0 ? True() : Le(own - left, at[3]),
                  right < 0 ? True() : Le(at[3], own + right)});
  });
}

Tensor Attention(Op& op) {
  Graph& graph = op.graph();
  // The keys or the values, after those of the past.
  const auto remembered = [&](size_t input) {
    Tensor all = ByHeads(op, input, "kv_num_heads");
    if (op.Has(4) || op.Has(5)) all = Concatenate(graph, {op.OfRank(input + 3, 4, 4), all}, 2);
    op.SetOutput(input, all);
    return Widened(op, all);
  };
  const Tensor products = Scores(graph, Widened(op, ByHeads(op, 0, "q_num_heads")), remembered(1),
                                 op.Float("scale", 0));
  const Tensor capped = Capped(graph, products, op.Float("softcap", 0));
  const Tensor scores = WithPositionMask(op, op.Has(3) ? WithGivenMask(op, capped) : capped);
  const Tensor weights = Softmax(graph, scores, {3}, graph::MaskedRow::kZeros);
  const std::array steps = {products, capped, scores, weights};
  const int64_t shown = op.Int("qk_matmul_output_mode", 0);
  if (shown < 0 || shown >= std::ssize(steps)) Invalid("'qk_matmul_output_mode' is ", shown);
  op.SetOutput(3, Convert(graph, steps[shown], op[0]->type));
  return Convert(graph, LikeFirstInput(op, Weighted(graph, weights, remembered(2))), op[0]->type);
}

Tensor FlexAttention(Op& op) {
  Graph& graph = op.graph();
  const auto input = [&](size_t i) { return Widened(op, op.OfRank(i, 4, 4)); };
  const auto modified = [&](Text name, const Tensor& x) {
    if (op.Find(name) == nullptr) return x;
    const DType type =
        op.Find("softmax_precision") != nullptr ? TypeOf(op.Int("softmax_precision")) : x->type;
    const Values outputs = op.Run(name, {Convert(graph, x, type)});
    if (outputs.size() != 1 || RankOf(outputs[0].tensor()) != 4)
      Invalid(Quote(name), " must give one tensor of rank 4");
    return Widened(op, outputs[0].tensor());
  };
  const Tensor scores =
      modified("score_mod", Scores(graph, input(0), input(1), op.Float("scale", 0)));
  return Convert(graph,
                 Weighted(graph, modified("prob_mod", Softmax(graph, scores, {3})), input(2)),
                 op[0]->type);
}

Tensor RotaryEmbedding(Op& op) {
  Graph& graph = op.graph();
  const Tensor x = ByHeads(op, 0, "num_heads");
  const Shape& shape = x->shape;
  const int64_t asked = op.Int("rotary_embedding_dim", 0);
  const Expr turned = op.sizes().Extent(asked == 0 ? shape[3] : Index(asked));
  op.sizes().Require(Eq(FloorMod(turned, Index(2)), Index(0)), "cannot rotate {} elements in pairs",
                     {turned});
  const Expr pairs = op.sizes().Extent(FloorDiv(turned, Index(2)));
  const int rank = op.Has(3) ? 2 : 3;
  if (op.Has(3)) {
    if (!op[3]->type.is_integer()) Invalid("its positions must be integers");
    RequireBroadcast(op.sizes(), op[3], {shape[0], shape[2]});
  }
  for (const size_t input : {1, 2}) {
    const Tensor& table = op.OfRank(input, rank, rank);
    RequireBroadcast(op.sizes(), table,
                     op.Has(3) ? Shape{table->shape[0], pairs} : Shape{shape[0], shape[2], pairs});
  }
  return LikeFirstInput(
      op, Rotated(graph, x, pairs, op.Flag("interleaved"), [&](size_t which, const Indices& at) {
        const Tensor& table = op[1 + which];
        if (!op.Has(3)) return BroadcastAt(graph, table, at);
        const Expr position = CastTo(kIndex, BroadcastAt(graph, op[3], {at[0], at[1]}));
        return graph.At(table, {MakeCheckedIndex(position, table->shape[0], "a position"),
                                Min(at[2], table->shape[1] - 1)});
      }));
}

constexpr Operator kOperators[] = {
    {"Attention", Takes::kFloats, 7, Attention},
    {"RotaryEmbedding", Takes::kWideFloats, 4, RotaryEmbedding},
    {"ai.onnx.preview.FlexAttention", Takes::kFloats, 3, FlexAttention},
};

}  // namespace

std::span<const Operator> AttentionOperators() { return kOperators; }

}  // namespace tensorc::onnx
