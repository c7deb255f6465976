#include "compiler/frontend/onnx/heads.h"

namespace tensorc::onnx {

Tensor SplitHeads(Graph& graph, const Tensor& x, const Expr& heads) {
  if (RankOf(x) == 4) return x;
  if (RankOf(x) != 3) Invalid("an input has ", RankOf(x), " dimensions, but needs 3 or 4");
  const Shape split = {x->shape[0], x->shape[1], heads, FloorDiv(x->shape[2], heads)};
  return MoveAxis(graph, Reshape(graph, x, split), 2, 1);
}

Tensor MergeHeads(Graph& graph, const Tensor& x) {
  const Shape& s = x->shape;
  return Reshape(graph, MoveAxis(graph, x, 1, 2), {s[0], s[2], s[1] * s[3]});
}

Tensor SharedAmong(Graph& graph, const Tensor& x, const Expr& heads) {
  graph.sizes().Require(And(Lt(Index(0), x->shape[1]), Eq(FloorMod(heads, x->shape[1]), Index(0))),
                        "{} heads cannot share {}", {heads, x->shape[1]});
  const Expr group = graph.sizes().Extent(FloorDiv(heads, x->shape[1]));
  return graph.AddMap(With(x->shape, 1, heads), [&](const Indices& at) {
    return graph.At(x, With(at, 1, FloorDiv(at[1], group)));
  });
}

Tensor Scaled(Graph& graph, const Tensor& x, float scale, const Expr& size) {
  return Elementwise(graph, x, [&](const Expr& e) {
    if (scale != 0) return e * Number(e, scale);
    return e * Simplify(graph::Reciprocal(Math(MathFn::kSqrt, MakeCast(e.type(), size))));
  });
}

Tensor Scores(Graph& graph, const Tensor& queries, const Tensor& keys, float scale) {
  const Tensor columns = MoveAxis(graph, SharedAmong(graph, keys, queries->shape[1]), 3, 2);
  return Scaled(graph, MatMul(graph, queries, columns), scale, queries->shape[3]);
}

Tensor Capped(Graph& graph, const Tensor& scores, float cap) {
  if (cap <= 0) return scores;
  return Elementwise(graph, scores, [&](const Expr& x) {
    return Number(x, cap) * Math(MathFn::kTanh, Quotient(x, Number(x, cap)));
  });
}

Tensor Masked(Graph& graph, const Tensor& scores,
              absl::FunctionRef<Expr(const Indices&)> is_visible) {
  return graph.AddMap(scores->shape, [&](const Indices& at) {
    return Select(is_visible(at), graph.At(scores, at), MakeFloat(scores->type, -INFINITY));
  });
}

Tensor Weighted(Graph& graph, const Tensor& weights, const Tensor& values) {
  return MatMul(graph, weights, SharedAmong(graph, values, weights->shape[1]));
}

Tensor Rotated(Graph& graph, const Tensor& x, const Expr& pairs, bool is_interleaved,
               absl::FunctionRef<Expr(size_t, const Indices&)> table) {
  graph.sizes().Require(Le(pairs * 2, x->shape[3]), "cannot rotate {} pairs of {} elements",
                        {pairs, x->shape[3]});
  return graph.AddMap(x->shape, [&](const Indices& at) {
    const Expr pair = is_interleaved ? FloorDiv(at[3], Index(2)) : FloorMod(at[3], pairs);
    const Expr cosine = CastTo(x->type, table(0, {at[0], at[2], pair}));
    const Expr sine = CastTo(x->type, table(1, {at[0], at[2], pair}));
    const Expr first = graph.At(x, With(at, 3, is_interleaved ? pair * 2 : pair));
    const Expr second = graph.At(x, With(at, 3, is_interleaved ? pair * 2 + 1 : pair + pairs));
    const Expr is_first = is_interleaved ? Eq(at[3], pair * 2) : Lt(at[3], pairs);
    return Select(Lt(at[3], pairs * 2),
                  Select(is_first, first * cosine - second * sine, first * sine + second * cosine),
                  graph.At(x, at));
  });
}

}  // namespace tensorc::onnx
