// The attention operators that ONNX Runtime's optimiser writes.

#include "compiler/frontend/onnx/heads.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;

void RefuseInputsFrom(const Op& op, size_t first) {
  for (size_t input = first; input < op.num_inputs(); ++input) {
    if (op.Has(input)) Unsupported("its input ", input, " is not supported");
  }
}

// Whether the key takes part, by a mask of zeros and ones, or by each item's end and maybe start.
Expr IsUnmasked(Op& op, const Tensor& mask, const Shape& scores, const Indices& at) {
  Graph& graph = op.graph();
  if (RankOf(mask) == 1) {
    const auto bound = [&](const Expr& place) { return CastTo(kIndex, graph.At(mask, {place})); };
    const Expr has_starts = Eq(mask->shape[0], scores[0] * 2);
    op.sizes().Require(Or(has_starts, Eq(mask->shape[0], scores[0])),
                       "its mask has {} lengths for a batch of {}", {mask->shape[0], scores[0]});
    return And(Lt(at[3], bound(at[0])),
               Select(has_starts, Le(bound(at[0] + scores[0]), at[3]), True()));
  }
  if (RankOf(mask) > 3) Unsupported("a mask of rank ", RankOf(mask), " is not supported");
  const auto used = [&](const Indices& all) {
    return RankOf(mask) == 2 ? Indices{all[0], all[3]} : Without(all, 1);
  };
  RequireBroadcast(op.sizes(), mask, used(scores));
  return Lt(Constant(mask->type, 0), BroadcastAt(graph, mask, used(at)));
}

Tensor Attend(Op& op, const Tensor& queries, const Tensor& keys, const Tensor& values, size_t mask,
              size_t bias) {
  Graph& graph = op.graph();
  Tensor scores = Scores(graph, queries, keys, op.Float("scale", 0));
  if (op.Has(bias)) scores = Combine(graph, kAdd, scores, op[bias]);
  const float filter = op.Float("mask_filter_value", -10000);
  if (op.Has(mask)) {
    const Tensor open = graph.AddMap(scores->shape, [&](const Indices& at) {
      return IsUnmasked(op, op[mask], scores->shape, at);
    });
    scores = Elementwise(graph, {scores, open}, [&](const Elements& x) {
      return Select(x[1], x[0], x[0] + Number(x[0], filter));
    });
  }
  if (op.Flag("unidirectional")) {
    scores = Masked(graph, scores, [&](const Indices& at) {
      return Le(at[3], at[2] + keys->shape[2] - queries->shape[2]);
    });
  }
  return MergeHeads(graph, Weighted(graph, Softmax(graph, scores, {3}), values));
}

Tensor ProjectedAttention(Op& op) {
  Graph& graph = op.graph();
  RefuseInputsFrom(op, 6);
  if (op.Flag("do_rotary") || op.Flag("past_present_share_buffer"))
    Unsupported("rotation and shared caches are not supported");
  op.Ignore({"rotary_embedding_dim"});
  Tensor all = MatMul(graph, op.OfRank(0, 3, 3), op.OfRank(1, 2, 2));
  if (op.Has(2)) all = Combine(graph, kAdd, all, op[2]);
  const std::optional<std::vector<int64_t>> widths = op.Ints("qkv_hidden_sizes");
  if (widths && widths->size() != 3) Invalid("'qkv_hidden_sizes' needs 3 values");
  Tensors parts =
      graph::Split(graph, all, 2,
                   widths ? graph::ShapeOf(*widths) : Shape(3, FloorDiv(all->shape[2], Index(3))));
  for (Tensor& part : parts) part = SplitHeads(graph, part, Index(op.Int("num_heads")));
  if (op.Has(4))
    op.sizes().RequireEqual(op.OfRank(4, 5, 5)->shape[0], Index(2), "the parts of its past and 2");
  for (int64_t i = 1; i < 3 && op.Has(4); ++i) {
    parts[i] = Concatenate(graph, {Pick(graph, op[4], 0, Index(i - 1)), parts[i]}, 2);
  }
  if (op.Wants(1))
    op.SetResult(
        1, Concatenate(graph, {WithAxis(graph, parts[1], 0), WithAxis(graph, parts[2], 0)}, 0));
  return Attend(op, parts[0], parts[1], parts[2], 3, 5);
}

Tensor MultiHeadAttention(Op& op) {
  Graph& graph = op.graph();
  RefuseInputsFrom(op, 8);
  Tensors parts;
  Expr start = Index(0);
  for (int64_t i = 0; i < 3; ++i) {
    // A packed input is [batch, length, heads, parts, size].
    int64_t input = i;
    while (!op.Has(input) && input > 0) --input;
    const bool is_packed = RankOf(op[input]) == 5;
    if (!is_packed && input != i) Invalid("it lacks input ", i);
    if (is_packed)
      op.sizes().RequireEqual(op[input]->shape[3], Index(3 - input),
                              "the packed parts and those that it needs");
    Tensor part = is_packed ? MoveAxis(graph, Pick(graph, op[input], 3, Index(i - input)), 2, 1)
                            : SplitHeads(graph, op[i], Index(op.Int("num_heads")));
    const Expr width = part->shape[1] * part->shape[3];
    if (op.Has(3) && RankOf(op[input]) != 4) {
      op.sizes().Require(Le(start + width, op.OfRank(3, 1, 1)->shape[0]), "its bias is too short");
      part = Combine(graph, kAdd, part,
                     Reshape(graph, Slice(graph, op[3], 0, start, width),
                             {part->shape[1], Index(1), part->shape[3]}));
    }
    start = start + width;
    if (i > 0 && op.Has(5 + i)) part = Concatenate(graph, {op[5 + i], part}, 2);
    if (i > 0) op.SetResult(i, part);
    parts.push_back(part);
  }
  op.Ignore({"num_heads"});
  return Attend(op, parts[0], parts[1], parts[2], 4, 5);
}

// With the inputs from `tables` on, which have a row for each position.
Tensor RotatedByRows(Op& op, const Tensor& x, size_t tables, int64_t turned, bool is_interleaved,
                     absl::FunctionRef<Expr(const Indices&)> position) {
  const Shape& shape = op.OfRank(tables, 2, 2)->shape;
  op.RequireShape(tables + 1, shape);
  const Expr pairs = turned == 0 ? shape[1] : op.sizes().Extent(Index(turned / 2));
  op.sizes().Require(Le(pairs, shape[1]), "its tables have {} columns for {} pairs",
                     {shape[1], pairs});
  return Rotated(op.graph(), x, pairs, is_interleaved, [&](size_t which, const Indices& at) {
    return op.graph().At(
        op[tables + which],
        {MakeCheckedIndex(CastTo(kIndex, position({at[0], at[1]})), shape[0], "a position"),
         at[2]});
  });
}

Tensor RotaryEmbedding(Op& op) {
  Graph& graph = op.graph();
  op.Ignore({"scale"});  // ONNX Runtime does not apply it either.
  if (op.Flag("is_packed_batching")) Unsupported("packed batches are not supported");
  const int64_t heads = op.Int("num_heads", 0);
  const Tensor x =
      SplitHeads(graph, op[0],
                 heads > 0 ? Index(heads)
                           : FloorDiv(op.OfRank(0, 3)->shape[2], op.OfRank(2, 2, 2)->shape[1] * 2));
  if (RankOf(op[1]) == 2) RequireBroadcast(op.sizes(), op[1], {x->shape[0], x->shape[2]});
  const Tensor turned = RotatedByRows(
      op, x, 2, op.Int("rotary_embedding_dim", 0), op.Flag("interleaved"), [&](const Indices& at) {
        return RankOf(op[1]) == 2 ? BroadcastAt(graph, op[1], at)
                                  : CastTo(kIndex, op.ScalarAt(1)) + at[1];
      });
  return RankOf(op[0]) == 4 ? turned : MergeHeads(graph, turned);
}

// The queries, the keys and the values by heads.
Tensors GroupedParts(Op& op) {
  Graph& graph = op.graph();
  const Shape heads =
      graph::ShapeOf({op.Int("num_heads"), op.Int("kv_num_heads"), op.Int("kv_num_heads")});
  if (!op.Has(1))
    return graph::Split(
        graph, SplitHeads(graph, op.OfRank(0, 3, 3), heads[0] + heads[1] + heads[2]), 1, heads);
  Tensors parts;
  for (size_t i = 0; i < 3; ++i) parts.push_back(SplitHeads(graph, op.OfRank(i, 3, 3), heads[i]));
  for (size_t i = 1; i < 3; ++i)
    RequireBroadcast(op.sizes(), parts[i], With(parts[0]->shape, 1, heads[i]));
  return parts;
}

// A sink is one more score, which has no value.
Tensor SoftmaxWithSink(Op& op, const Tensor& scores) {
  Graph& graph = op.graph();
  if (op.Int("smooth_softmax", 0) != 1 && !op.Has(11))
    return Softmax(graph, scores, {3}, graph::MaskedRow::kZeros);
  op.RequireShape(11, {scores->shape[1]});
  const Tensor sink = graph.AddMap(With(scores->shape, 3, Index(1)), [&](const Indices& at) {
    return op.Has(11) ? graph.At(op[11], {at[1]}) : Constant(scores->type, 0);
  });
  return Slice(graph, Softmax(graph, Concatenate(graph, {scores, sink}, 3), {3}), 3, Index(0),
               scores->shape[3]);
}

Tensor GroupQueryAttention(Op& op) {
  Graph& graph = op.graph();
  RefuseInputsFrom(op, 12);
  if (op.Int("qk_output", 0) != 0) Unsupported("its scores are not supported as an output");
  Tensors parts = GroupedParts(op);
  const Expr length = parts[0]->shape[2];
  const Expr total = op.ExtentAt(6);
  op.sizes().Require(Le(length, total), "it has {} new tokens, but {} in all", {length, total});
  const Tensor lasts = Reshape(graph, op[5], {parts[0]->shape[0]});
  // How many tokens each item has in the cache. A first prompt may be padded at its end.
  const Tensor pasts = Elementwise(graph, lasts, [&](const Expr& last) {
    return Select(Eq(length, total), Index(0),
                  MakeCheckedIndex(CastTo(kIndex, last) + 1 - length, total - length + 1,
                                   "a sequence's past"));
  });
  const bool is_interleaved = op.Flag("rotary_interleaved");
  for (size_t i = 0; i < 2 && op.Flag("do_rotary"); ++i) {
    if (op.Has(9)) RequireBroadcast(op.sizes(), op[9], {parts[0]->shape[0], length});
    parts[i] = RotatedByRows(op, parts[i], 7, 0, is_interleaved, [&](const Indices& at) {
      return op.Has(9) ? BroadcastAt(graph, op[9], at) : graph.At(pasts, {at[0]}) + at[1];
    });
  }
  for (size_t i = 1; i < 3; ++i) {
    const Expr room = op.Has(2 + i) ? op.OfRank(2 + i, 4, 4)->shape[2] : Index(0);
    op.RequireShape(2 + i, With(parts[i]->shape, 2, room));
    const DType type = op.Narrow(0)->type;
    if (op.Has(2 + i)) graph::RequireSameType({op.Narrow(0), op.Narrow(2 + i)});
    const Tensor present =
        graph.AddMap(With(parts[i]->shape, 2, Max(total, room)), [&](const Indices& at) {
          const Expr past = graph.At(pasts, {at[0]});
          const Expr zero = Constant(type, 0);
          const Expr fresh =
              Select(Lt(at[2], past + length),
                     CastTo(type, graph.At(parts[i], With(at, 2, at[2] - past))), zero);
          return Select(
              Lt(at[2], total),
              Select(Lt(at[2], past), op.Has(2 + i) ? graph.At(op.Narrow(2 + i), at) : zero, fresh),
              zero);
        });
    op.SetOutput(i, present);
    parts[i] = Convert(graph, Slice(graph, present, 2, Index(0), total), parts[i]->type);
  }
  Tensor scores = Capped(graph, Scores(graph, parts[0], parts[1], op.Float("scale", 0)),
                         op.Float("softcap", 0));
  if (op.Has(10))
    scores = Combine(graph, kAdd, scores,
                     Resized(graph, op.OfRank(10, 4, 4), With(op[10]->shape, 3, total)));
  const int64_t window = op.Int("local_window_size", -1);
  const bool is_causal = op.Flag("causal", true);
  scores = Masked(graph, scores, [&](const Indices& at) {
    const Expr own = graph.At(pasts, {at[0]}) + at[2];
    return AllOf({Le(at[3], CastTo(kIndex, graph.At(lasts, {at[0]}))),
                  is_causal ? Le(at[3], own) : True(),
                  window < 0 ? True() : Lt(own - window, at[3])});
  });
  return MergeHeads(graph, Weighted(graph, SoftmaxWithSink(op, scores), parts[2]));
}

using enum Takes;
constexpr Operator kOperators[] = {
    {"com.microsoft.Attention", kWideFloats, 7, ProjectedAttention},
    {"com.microsoft.GroupQueryAttention", kWideFloats, 17, GroupQueryAttention},
    {"com.microsoft.MultiHeadAttention", kWideFloats, 10, MultiHeadAttention},
    {"com.microsoft.RotaryEmbedding", kWideFloats, 4, RotaryEmbedding},
};

}  // namespace

std::span<const Operator> FusedAttentionOperators() { return kOperators; }

}  // namespace tensorc::onnx
