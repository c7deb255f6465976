// The operators that stand for whole parts of a transformer.

#include <array>

#include "compiler/frontend/onnx/op.h"
#include "compiler/ir/untyped.h"

namespace tensorc::onnx {
namespace {

// [batch, heads, length, size], from that or from [batch, length, heads * size].
Tensor ByHeads(Op& op, size_t input, Text count_of_heads) {
  const Tensor& x = op.OfRank(input, 3, 4);
  op.Ignore({count_of_heads});
  if (RankOf(x) == 4) return x;
  const Expr heads = op.sizes().Extent(Index(op.Int(count_of_heads)));
  const Shape split = {x->shape[0], x->shape[1], heads, FloorDiv(x->shape[2], heads)};
  return MoveAxis(op.graph(), Reshape(op.graph(), x, split), 2, 1);
}

// Undoes that, if the first input needed it.
Tensor LikeFirstInput(Op& op, const Tensor& x) {
  if (RankOf(op[0]) == 4) return x;
  const Shape& s = x->shape;
  return Reshape(op.graph(), MoveAxis(op.graph(), x, 1, 2), {s[0], s[2], s[1] * s[3]});
}

// A view in which neighbouring heads share one of `x`.
Tensor SharedAmong(Op& op, const Tensor& x, const Expr& heads) {
  op.sizes().Require(And(Lt(Index(0), x->shape[1]), Eq(FloorMod(heads, x->shape[1]), Index(0))),
                     "{} heads cannot share {}", {heads, x->shape[1]});
  const Expr group = op.sizes().Extent(FloorDiv(heads, x->shape[1]));
  return op.graph().AddMap(With(x->shape, 1, heads), [&](const Indices& at) {
    return op.graph().At(x, With(at, 1, FloorDiv(at[1], group)));
  });
}

Tensor Masked(Op& op, const Tensor& scores, const Expr& past) {
  Graph& graph = op.graph();
  const bool is_causal = op.Flag("is_causal");
  if (!is_causal && !op.Has(3)) return scores;
  const Expr never = graph::IdentityOf(ExprKind::kMax, scores->type);
  // From opset 24 a mask may stop short of the last keys, which are then left out.
  Expr covered = scores->shape[3];
  if (op.Has(3) && RankOf(op[3]) > 0 && op.opset() >= 24) {
    covered = op[3]->shape.back();
    op.sizes().Require(Le(covered, scores->shape[3]), "its mask has {} columns for {} keys",
                       {covered, scores->shape[3]});
  }
  if (op.Has(3)) RequireBroadcast(op.sizes(), op[3], With(scores->shape, 3, covered));
  return graph.AddMap(scores->shape, [&](const Indices& at) {
    Expr score = graph.At(scores, at);
    if (op.Has(3)) {
      const Expr mask = BroadcastAt(graph, op[3], at);
      score =
          mask.type().is_bool() ? Select(mask, score, never) : score + CastTo(score.type(), mask);
    }
    return Select(And(Lt(at[3], covered), is_causal ? Le(at[3], at[2] + past) : True()), score,
                  never);
  });
}

Tensor Attention(Op& op) {
  Graph& graph = op.graph();
  if (op.Has(6)) Unsupported("the lengths of a padded cache are not supported");
  op.Ignore({"softmax_precision"});  // At least float32 is used.
  const DType type = op[0]->type == kFloat64 ? kFloat64 : kFloat32;
  const Tensor queries = Convert(graph, ByHeads(op, 0, "q_num_heads"), type);
  // The keys or the values, after those of the past.
  const auto remembered = [&](size_t input) {
    Tensor all = ByHeads(op, input, "kv_num_heads");
    if (op.Has(4) || op.Has(5)) all = Concatenate(graph, {op.OfRank(input + 3, 4, 4), all}, 2);
    op.SetOutput(input, all);
    return SharedAmong(op, Convert(graph, all, type), queries->shape[1]);
  };
  const Tensor keys = remembered(1);
  const Tensor values = remembered(2);

  const Tensor products =
      Elementwise(graph, MatMul(graph, queries, MoveAxis(graph, keys, 3, 2)), [&](const Expr& x) {
        if (op.Find("scale") != nullptr) return x * Number(x, op.Float("scale", 1));
        return x *
               Simplify(graph::Reciprocal(Math(MathFn::kSqrt, MakeCast(type, queries->shape[3]))));
      });
  const float cap = op.Float("softcap", 0);
  const Tensor capped = cap <= 0 ? products : Elementwise(graph, products, [&](const Expr& x) {
    return Number(x, cap) * Math(MathFn::kTanh, Quotient(x, Number(x, cap)));
  });
  const Tensor scores = Masked(op, capped, op.Has(4) ? op[4]->shape[2] : Index(0));
  const Tensor weights = Softmax(graph, scores, {3}, graph::MaskedRow::kZeros);
  const std::array steps = {products, capped, scores, weights};
  const int64_t shown = op.Int("qk_matmul_output_mode", 0);
  if (shown < 0 || shown >= std::ssize(steps)) Invalid("'qk_matmul_output_mode' is ", shown);
  op.SetOutput(3, Convert(graph, steps[shown], op[0]->type));
  return Convert(graph, LikeFirstInput(op, MatMul(graph, weights, values)), op[0]->type);
}

Tensor RotaryEmbedding(Op& op) {
  Graph& graph = op.graph();
  const Tensor x = ByHeads(op, 0, "num_heads");
  const Shape& shape = x->shape;
  const int64_t asked = op.Int("rotary_embedding_dim", 0);
  const Expr turned = op.sizes().Extent(asked == 0 ? shape[3] : Index(asked));
  op.sizes().Require(And(Le(turned, shape[3]), Eq(FloorMod(turned, Index(2)), Index(0))),
                     "cannot rotate {} of {} elements in pairs", {turned, shape[3]});
  const Expr pairs = op.sizes().Extent(FloorDiv(turned, Index(2)));
  const int rank = op.Has(3) ? 2 : 3;
  if (op.Has(3)) {
    if (!op[3]->type.is_integer()) Invalid("its positions must be integers");
    RequireBroadcast(op.sizes(), op[3], {shape[0], shape[2]});
  }
  for (const size_t input : {1, 2}) {
    const Tensor& table = op.OfRank(input, rank, rank);
    graph::RequireSameType({x, table});
    RequireBroadcast(op.sizes(), table,
                     op.Has(3) ? Shape{table->shape[0], pairs} : Shape{shape[0], shape[2], pairs});
  }
  const bool is_interleaved = op.Flag("interleaved");
  return LikeFirstInput(op, graph.AddMap(shape, [&](const Indices& at) {
    const Expr pair = is_interleaved ? FloorDiv(at[3], Index(2)) : FloorMod(at[3], pairs);
    const auto table = [&](size_t input) {
      if (!op.Has(3)) return BroadcastAt(graph, op[input], {at[0], at[2], pair});
      const Expr position = CastTo(kIndex, BroadcastAt(graph, op[3], {at[0], at[2]}));
      return graph.At(op[input], {MakeCheckedIndex(position, op[input]->shape[0], "a position"),
                                  Min(pair, op[input]->shape[1] - 1)});
    };
    const Expr first = graph.At(x, With(at, 3, is_interleaved ? pair * 2 : pair));
    const Expr second = graph.At(x, With(at, 3, is_interleaved ? pair * 2 + 1 : pair + pairs));
    const Expr is_first = is_interleaved ? Eq(at[3], pair * 2) : Lt(at[3], pairs);
    return Select(Lt(at[3], turned),
                  Select(is_first, first * table(1) - second * table(2),
                         first * table(2) + second * table(1)),
                  graph.At(x, at));
  }));
}

constexpr Operator kOperators[] = {
    {"Attention", Takes::kFloats, 7, Attention},
    {"RotaryEmbedding", Takes::kWideFloats, 4, RotaryEmbedding},
};

}  // namespace

std::span<const Operator> AttentionOperators() { return kOperators; }

}  // namespace tensorc::onnx
