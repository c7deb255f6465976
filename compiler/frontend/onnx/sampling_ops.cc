// Operators that read an image between its pixels, at places that data gives.

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/interpolation.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;
using graph::ClampedTo;
using graph::IsWithin;

// Of the tap `tap` of those that `filter` has around `place`.
struct Tap {
  Expr position;
  Expr weight;
};

Tap TapAround(const Expr& place, const Expr& tap, graph::Filter filter) {
  // Far outside every image, and far from overflow.
  const Expr near = Min(Max(place, Number(place, -0x1p40)), Number(place, 0x1p40));
  if (filter.reach == 0) return {MakeCast(kIndex, Math(MathFn::kRound, near)), Number(place, 1)};
  const Expr floor = Math(MathFn::kFloor, near);
  const Expr offset = tap - (filter.reach - 1);
  return {MakeCast(kIndex, floor) + offset,
          filter.Weight(near - floor - CastTo(place.type(), offset))};
}

// image[batch, channel, positions...] times the weights, or zero outside.
Expr Weighed(Graph& graph, const Tensor& image, Indices at, const std::vector<Tap>& taps) {
  Expr is_inside = True();
  Expr weight = Number(taps[0].weight, 1);
  for (const Tap& tap : taps) {
    const Expr& extent = image->shape[at.size()];
    is_inside = And(is_inside, IsWithin(tap.position, extent));
    at.push_back(ClampedTo(tap.position, extent));
    weight = weight * tap.weight;
  }
  return Select(is_inside, CastTo(weight.type(), graph.At(image, at)) * weight, Number(weight, 0));
}

Tensor GridSample(Op& op) {
  Graph& graph = op.graph();
  const Tensor& x = op.OfRank(0, 3);
  const int rank = RankOf(x) - 2;
  const Shape positions = Part(op.OfRank(1, RankOf(x), RankOf(x))->shape, 1, rank + 1);
  op.RequireShape(1, Joined(Joined({x->shape[0]}, positions), {Index(rank)}));
  const Text mode = op.Choice("mode", {"linear", "bilinear", "nearest", "cubic", "bicubic"});
  const Text padding = op.Choice("padding_mode", {"zeros", "border", "reflection"});
  const bool aligns_corners = op.Flag("align_corners");
  const graph::Filter filter{mode == "nearest" ? 0 : mode.ends_with("linear") ? 1 : 2};
  const DType type = x->type == kFloat64 ? kFloat64 : kFloat32;
  const auto term = [&](const Indices& at, const Indices& k) {
    std::vector<Tap> taps;
    for (int i = 0; i < rank; ++i) {
      const Expr& extent = x->shape[i + 2];
      const Expr given =
          CastTo(type, graph.At(op[1], Joined(Without(at, 1), {Index(rank - 1 - i)}))) + 1;
      const Expr twice =
          aligns_corners ? given * CastTo(type, extent - 1) : given * CastTo(type, extent) - 1;
      Tap& tap = taps.emplace_back(TapAround(twice * Number(twice, 0.5), k[i], filter));
      if (padding == "border") tap.position = ClampedTo(tap.position, extent);
      if (padding != "reflection") continue;
      const Expr period = Max(aligns_corners ? extent * 2 - 2 : extent * 2, Index(1));
      const Expr phase = FloorMod(tap.position, period);
      tap.position = Min(phase, period - phase - (aligns_corners ? 0 : 1));
    }
    return Weighed(graph, x, Part(at, 0, 2), taps);
  };
  const Shape taps(rank, Index(std::max<int64_t>(2 * filter.reach, 1)));
  return Convert(graph,
                 graph.AddReduction(kAdd, Joined(Part(x->shape, 0, 2), positions), taps, term),
                 x->type);
}

Tensor AffineGrid(Op& op) {
  Graph& graph = op.graph();
  const Shape size = op.AsSizes(1);
  const int rank = static_cast<int>(size.size()) - 2;
  if (rank != 2 && rank != 3) Invalid("its size needs 4 or 5 values");
  op.RequireShape(0, {size[0], Index(rank), Index(rank + 1)});
  const bool aligns_corners = op.Flag("align_corners");
  const DType type = op[0]->type;
  return graph.AddMap(
      Joined(With(From(size, 1), 0, op[0]->shape[0]), {Index(rank)}), [&](const Indices& at) {
        Expr sum = graph.At(op[0], {at[0], at.back(), Index(rank)});
        for (int i = 0; i < rank; ++i) {
          const Expr& extent = size[i + 2];
          const Expr place =
              aligns_corners
                  ? Quotient(CastTo(type, at[i + 1] * 2), CastTo(type, Max(extent - 1, Index(1))))
                  : Quotient(CastTo(type, at[i + 1] * 2 + 1), CastTo(type, extent));
          sum = sum + (place - 1) * graph.At(op[0], {at[0], at.back(), Index(rank - 1 - i)});
        }
        return sum;
      });
}

Expr ItemOfBatch(const Expr& index, const Tensor& images) {
  return MakeCheckedIndex(CastTo(kIndex, index), images->shape[0], "the image of a region");
}

Tensor RoiAlign(Op& op) {
  Graph& graph = op.graph();
  const Tensor& x = op.OfRank(0, 4, 4);
  const Expr count = op.OfRank(2, 1, 1)->shape[0];
  op.RequireShape(1, {count, Index(4)});
  const Shape bins = graph::ShapeOf({op.Int("output_height", 1), op.Int("output_width", 1)});
  const bool is_centred =
      op.opset() >= 16 && op.Choice("coordinate_transformation_mode",
                                    {"half_pixel", "output_half_pixel"}) == "half_pixel";
  const auto edge = [&](const Expr& region, const Expr& column) {
    const Expr given = CastTo(x->type, graph.At(op[1], {region, column}));
    return given * Number(given, op.Float("spatial_scale", 1)) -
           Number(given, is_centred ? 0.5 : 0);
  };
  // These two are [regions, axis], with the height first.
  const Tensor lengths = graph.AddMap({count, Index(2)}, [&](const Indices& at) {
    const Expr whole = edge(at[0], Index(3) - at[1]) - edge(at[0], Index(1) - at[1]);
    return Quotient(is_centred ? whole : Max(whole, Number(whole, 1)),
                    CastTo(x->type, Select(Eq(at[1], Index(0)), bins[0], bins[1])));
  });
  const int64_t ratio = op.Int("sampling_ratio", 0);
  const Tensor samples = Elementwise(graph, lengths, [&](const Expr& length) {
    return ratio > 0 ? Index(ratio) : Max(MakeCast(kIndex, Math(MathFn::kCeil, length)), Index(0));
  });
  const Tensor most = Reduce(graph, kMax, samples, {0});
  Shape reduced = {Index(2), Index(2)};
  for (const int64_t axis : {0, 1}) {
    reduced.push_back(ratio > 0 ? Index(ratio)
                                : graph.AddSize(graph.At(most, {Index(0), Index(axis)}), false));
  }
  const bool averages = op.Choice("mode", {"avg", "max"}) == "avg";
  const auto term = [&](const Indices& at, const Indices& k) {
    std::vector<Tap> taps;
    Expr exists = True();
    for (const int64_t axis : {0, 1}) {
      const Expr length = graph.At(lengths, {at[0], Index(axis)});
      const Expr own = graph.At(samples, {at[0], Index(axis)});
      const Expr within = Quotient((CastTo(x->type, k[axis + 2]) + Number(length, 0.5)) * length,
                                   CastTo(x->type, own));
      const Expr place =
          edge(at[0], Index(1 - axis)) + CastTo(x->type, at[axis + 2]) * length + within;
      const Expr extent = CastTo(x->type, x->shape[axis + 2]);
      Tap& tap =
          taps.emplace_back(TapAround(Min(Max(place, Number(place, 0)), extent - 1), k[axis], {1}));
      tap.weight = Select(And(Le(Number(place, -1), place), Le(place, extent)), tap.weight,
                          Number(place, 0));
      exists = And(exists, Lt(k[axis + 2], own));
    }
    return Select(exists,
                  Weighed(graph, x, {ItemOfBatch(graph.At(op[2], {at[0]}), x), at[1]}, taps),
                  graph::IdentityOf(averages ? kAdd : kMax, x->type));
  };
  const Tensor pooled = graph.AddReduction(averages ? kAdd : kMax,
                                           {count, x->shape[1], bins[0], bins[1]}, reduced, term);
  return graph.AddMap(pooled->shape, [&](const Indices& at) {
    const Expr taken = graph.At(samples, {at[0], Index(0)}) * graph.At(samples, {at[0], Index(1)});
    const Expr value = graph.At(pooled, at);
    return Select(Eq(taken, Index(0)), Number(value, 0),
                  averages ? Quotient(value, CastTo(x->type, taken)) : value);
  });
}

Tensor MaxRoiPool(Op& op) {
  Graph& graph = op.graph();
  const Tensor& x = op.OfRank(0, 4, 4);
  const Expr count = op.OfRank(1, 2, 2)->shape[0];
  op.RequireShape(1, {count, Index(5)});
  const Shape bins = graph::ShapeOf(op.Ints("pooled_shape").value_or(std::vector<int64_t>()));
  if (bins.size() != 2) Invalid("'pooled_shape' needs 2 values");
  // The first pixel of a bin, and how many it has.
  const auto span = [&](const Indices& at, int64_t axis) {
    const auto edge = [&](int64_t column) {
      const Expr given = CastTo(kFloat32, graph.At(op[1], {at[0], Index(column)}));
      return Math(MathFn::kRoundAway, given * Number(given, op.Float("spatial_scale", 1)));
    };
    const Expr start = edge(2 - axis);
    const Expr each =
        Quotient(Max(edge(4 - axis) - start + 1, Number(start, 1)), CastTo(kFloat32, bins[axis]));
    const auto bound = [&](MathFn round, const Expr& bin) {
      return ClampedTo(MakeCast(kIndex, Math(round, CastTo(kFloat32, bin) * each) + start),
                       x->shape[axis + 2] + 1);
    };
    const Expr first = bound(MathFn::kFloor, at[axis + 2]);
    return std::pair(first, bound(MathFn::kCeil, at[axis + 2] + 1) - first);
  };
  const Shape shape = {count, x->shape[1], bins[0], bins[1]};
  Shape reduced;
  for (const int64_t axis : {0, 1}) {
    const Tensor most = graph.AddReduction(
        kMax, {}, With(shape, 1, Index(1)),
        [&](const Indices&, const Indices& at) { return span(at, axis).second; });
    reduced.push_back(graph.AddSize(graph.At(most, {}), false));
  }
  const Tensor pooled =
      graph.AddReduction(kMax, shape, reduced, [&](const Indices& at, const Indices& k) {
        const auto [top, height] = span(at, 0);
        const auto [left, width] = span(at, 1);
        return Select(And(Lt(k[0], height), Lt(k[1], width)),
                      graph.At(x, {ItemOfBatch(graph.At(op[1], {at[0], Index(0)}), x), at[1],
                                   top + k[0], left + k[1]}),
                      graph::IdentityOf(kMax, x->type));
      });
  return graph.AddMap(shape, [&](const Indices& at) {
    return Select(Lt(Index(0), Min(span(at, 0).second, span(at, 1).second)), graph.At(pooled, at),
                  Constant(x->type, 0));
  });
}

// The samples of each window, and then a product with the weights.
Tensor DeformConv(Op& op) {
  Graph& graph = op.graph();
  const Tensor& x = op[0];
  const Tensor& weights = op[1];
  graph::RequireSameType({x, weights, op[2]});
  const graph::Window window = WindowAsAsked(op, x, weights);
  const int rank = static_cast<int>(window.size());
  const Shape taps = From(weights->shape, 2);
  const Expr offset_groups = op.sizes().Extent(Index(op.Int("offset_group", 1)));
  Shape shape = {x->shape[0], offset_groups * ProductOf(taps)};
  for (const graph::WindowAxis& axis : window) shape.push_back(axis.count);
  op.RequireShape(2, With(shape, 1, shape[1] * rank));
  op.RequireShape(4, shape);
  const auto term = [&](const Indices& at, const Indices& corner) {
    const Indices tap = Part(at, 2, 2 + rank);
    const Indices position = From(at, 2 + rank);
    const Expr row = FloorDiv(at[1], FloorDiv(x->shape[1], offset_groups)) * ProductOf(taps) +
                     graph::RowMajor(tap, taps);
    std::vector<Tap> around;
    for (int i = 0; i < rank; ++i) {
      const Expr offset = graph.At(op[2], Joined({at[0], row * rank + i}, position));
      around.push_back(TapAround(CastTo(x->type, window[i].Position(position[i], tap[i])) + offset,
                                 corner[i], {1}));
    }
    const Expr sample = Weighed(graph, x, Part(at, 0, 2), around);
    return op.Has(4) ? sample * CastTo(x->type, graph.At(op[4], Joined({at[0], row}, position)))
                     : sample;
  };
  const Tensor samples =
      graph.AddReduction(kAdd, Joined(Joined(Part(x->shape, 0, 2), taps), From(shape, 2)),
                         Shape(rank, Index(2)), term);
  const Expr groups = op.sizes().Extent(Index(op.Int("group", 1)));
  const Expr depth = ProductOf(From(weights->shape, 1));
  Tensor sums =
      MatMul(graph, Reshape(graph, weights, {groups, FloorDiv(weights->shape[0], groups), depth}),
             Reshape(graph, samples, {shape[0], groups, depth, ProductOf(From(shape, 2))}));
  sums = Reshape(graph, sums, With(shape, 1, weights->shape[0]));
  return op.Has(3) ? Combine(graph, kAdd, sums, AlongAxis(graph, op[3], sums, 1)) : sums;
}

using enum Takes;
constexpr Operator kOperators[] = {
    {"AffineGrid", kWideFloats, 2, AffineGrid},  {"DeformConv", kWideFloats, 5, DeformConv},
    {"GridSample", kWideNumbers, 2, GridSample}, {"MaxRoiPool", kFloats, 2, MaxRoiPool},
    {"RoiAlign", kWideFloats, 3, RoiAlign},
};

}  // namespace

std::span<const Operator> SamplingOperators() { return kOperators; }

}  // namespace tensorc::onnx
