// Reductions, and the softmaxes and norms that are made of them.

#include <algorithm>
#include <span>

#include "compiler/frontend/onnx/op.h"
#include "compiler/ir/untyped.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;
using enum Takes;
using graph::AxesBetween;
using graph::Reciprocal;

using Reducer = Tensor (*)(Graph&, const Tensor&, const Axes&);

Expr Square(const Expr& x) { return x * x; }

// Of integers too, by way of float64.
template <MathFn kFn>
Expr OfNumber(const Expr& x) {
  return CastTo(x.type(), Math(kFn, x.type().is_float() ? x : MakeCast(kFloat64, x)));
}

template <ExprKind kCombine>
Tensor Plain(Graph& graph, const Tensor& x, const Axes& axes) {
  if (!x->type.is_bool()) return Reduce(graph, kCombine, x, axes);
  const Tensor extreme = Reduce(graph, kCombine, Convert(graph, x, kUInt8), axes);
  return Convert(graph, extreme, kBool);
}

Tensor SumOfSquares(Graph& graph, const Tensor& x, const Axes& axes) {
  return Reduce(graph, kAdd, Elementwise(graph, x, Square), axes);
}

Tensor NormL1(Graph& graph, const Tensor& x, const Axes& axes) {
  return Reduce(graph, kAdd,
                Elementwise(graph, x, [](const Expr& e) { return Math(MathFn::kAbs, e); }), axes);
}

Tensor NormL2(Graph& graph, const Tensor& x, const Axes& axes) {
  return Elementwise(graph, SumOfSquares(graph, x, axes), OfNumber<MathFn::kSqrt>);
}

Tensor LogOfSum(Graph& graph, const Tensor& x, const Axes& axes) {
  return Elementwise(graph, Reduce(graph, kAdd, x, axes), OfNumber<MathFn::kLog>);
}

Tensor LogSumExp(Graph& graph, const Tensor& x, const Axes& axes) {
  const Tensor shift = Elementwise(graph, Reduce(graph, kMax, x, axes), [](const Expr& largest) {
    return Select(Math(MathFn::kIsFinite, largest), largest, Number(largest, 0));
  });
  const Tensor powers = Elementwise(graph, Combine(graph, kSub, x, shift), OfNumber<MathFn::kExp>);
  return Combine(graph, kAdd, LogOfSum(graph, powers, axes), shift);
}

// `kAxesAreInput` is the opset from which they are.
template <Reducer kReduce, int kAxesAreInput = 18>
Tensor Reduction(Op& op) {
  Axes axes =
      AxesIn(op.Ints("axes", kAxesAreInput, 1).value_or(std::vector<int64_t>()), RankOf(op[0]));
  if (!op.Flag("noop_with_empty_axes") && axes.empty()) axes = AxesBetween(0, RankOf(op[0]));
  std::ranges::sort(axes);
  const Tensor result = kReduce(op.graph(), op[0], axes);
  return op.Flag("keepdims", true) ? result : WithoutAxes(op.graph(), result, axes);
}

template <Reducer kReduce>
Tensor GlobalPool(Op& op) {
  return kReduce(op.graph(), op[0], AxesBetween(2, RankOf(op.OfRank(0, 2))));
}

// It keeps the axis. A NaN wins.
Tensor PositionOfExtreme(Op& op, ExprKind extreme, const Tensor& x, int axis, bool takes_last) {
  Graph& graph = op.graph();
  const Tensor best = Reduce(graph, extreme, x, {axis});
  const ExprKind choose = takes_last ? kMax : kMin;
  const Tensor places = graph.AddMap(x->shape, [&](const Indices& at) {
    const Expr value = graph.At(x, at);
    const Expr is_nan = x->type.is_float() ? Math(MathFn::kIsNan, value) : False();
    return Select(Or(Eq(value, BroadcastAt(graph, best, at)), is_nan), at[axis],
                  graph::IdentityOf(choose, kIndex));
  });
  return Reduce(graph, choose, places, {axis});
}

template <ExprKind kExtreme>
Tensor ArgExtreme(Op& op) {
  const int axis = AxisIn(op.Int("axis", 0), RankOf(op[0]));
  op.sizes().Require(Lt(Index(0), op[0]->shape[axis]), "its axis is empty");
  const Tensor result = PositionOfExtreme(op, kExtreme, op[0], axis, op.Flag("select_last_index"));
  return op.Flag("keepdims", true) ? result : WithoutAxes(op.graph(), result, {axis});
}

// Before opset 13, a row is all the axes from the given one on.
Axes RowAxes(Op& op) {
  const int rank = RankOf(op[0]);
  const int axis = AxisIn(op.Int("axis", op.opset() < 13 ? 1 : -1), rank);
  return AxesBetween(axis, op.opset() < 13 ? rank : axis + 1);
}

Tensor SoftmaxOfRows(Op& op) { return Softmax(op.graph(), op[0], RowAxes(op)); }

Tensor LogSoftmax(Op& op) {
  Graph& graph = op.graph();
  const Tensor shifted = Combine(graph, kSub, op[0], Reduce(graph, kMax, op[0], RowAxes(op)));
  const Tensor powers = Elementwise(graph, shifted, OfNumber<MathFn::kExp>);
  return Combine(graph, kSub, shifted, LogOfSum(graph, powers, RowAxes(op)));
}

Tensor Hardmax(Op& op) {
  Graph& graph = op.graph();
  const Axes axes = RowAxes(op);
  const Shape& shape = op[0]->shape;
  const Expr length = ProductOf(Part(shape, axes[0], axes.back() + 1));
  const Tensor rows =
      Reshape(graph, op[0],
              Joined(Joined(Part(shape, 0, axes[0]), {length}), From(shape, axes.back() + 1)));
  const Tensor place = PositionOfExtreme(op, kMax, rows, axes[0], false);
  const Tensor marks = graph.AddMap(rows->shape, [&](const Indices& at) {
    return MakeCast(rows->type, Eq(at[axes[0]], BroadcastAt(graph, place, at)));
  });
  return Reshape(graph, marks, shape);
}

Tensor InverseRoot(Op& op, const Tensor& variance) {
  return Elementwise(op.graph(), variance, [&](const Expr& v) {
    return Reciprocal(Math(MathFn::kSqrt, v + Number(v, op.Float("epsilon", 1e-5F))));
  });
}

struct Normalized {
  Tensor values;
  Tensor mean;
  Tensor variance;
  Tensor inverse_deviation;
};

Normalized Normalize(Op& op, const Tensor& x, const Axes& axes) {
  Graph& graph = op.graph();
  op.Ignore({"stash_type"});  // At least float32 is used.
  const Tensor mean = Mean(graph, x, axes);
  const Tensor centred = Combine(graph, kSub, x, mean);
  const Tensor variance = Mean(graph, Elementwise(graph, centred, Square), axes);
  const Tensor inverse = InverseRoot(op, variance);
  return {Combine(graph, kMul, centred, inverse), mean, variance, inverse};
}

// `bias` may be null.
Tensor Affine(Op& op, const Tensor& x, const Tensor& scale, const Tensor& bias) {
  Graph& graph = op.graph();
  RequireBroadcast(op.sizes(), scale, x->shape);
  const Tensor scaled = Combine(graph, kMul, x, Convert(graph, scale, x->type));
  if (!bias) return scaled;
  RequireBroadcast(op.sizes(), bias, x->shape);
  return Combine(graph, kAdd, scaled, Convert(graph, bias, x->type));
}

Axes TrailingAxes(Op& op) {
  return AxesBetween(AxisIn(op.Int("axis", -1), RankOf(op[0])), RankOf(op[0]));
}

Tensor LayerNormalization(Op& op) {
  const Normalized norm = Normalize(op, op[0], TrailingAxes(op));
  const DType stashed = TypeOf(op.Int("stash_type", 1));
  op.SetOutput(1, Convert(op.graph(), norm.mean, stashed));
  op.SetOutput(2, Convert(op.graph(), norm.inverse_deviation, stashed));
  return Affine(op, norm.values, op[1], op.Has(2) ? op[2] : Tensor());
}

Tensor RmsNormalization(Op& op) {
  Graph& graph = op.graph();
  op.Ignore({"stash_type"});
  const Tensor power = Mean(graph, Elementwise(graph, op[0], Square), TrailingAxes(op));
  return Affine(op, Combine(graph, kMul, op[0], InverseRoot(op, power)), op[1], {});
}

Tensor PerChannel(Op& op, size_t input, const Tensor& like) {
  return Convert(op.graph(), AlongAxis(op.graph(), op[input], like, 1), like->type);
}

Tensor InstanceNormalization(Op& op) {
  const Tensor& x = op.OfRank(0, 2);
  return Affine(op, Normalize(op, x, AxesBetween(2, RankOf(x))).values, PerChannel(op, 1, x),
                PerChannel(op, 2, x));
}

Tensor GroupNormalization(Op& op) {
  const Shape& shape = op.OfRank(0, 2)->shape;
  const Expr groups = op.sizes().Extent(Index(op.Int("num_groups")));
  const Tensor grouped = Reshape(
      op.graph(), op[0], Joined({shape[0], groups, FloorDiv(shape[1], groups)}, From(shape, 2)));
  Tensor values = Normalize(op, grouped, AxesBetween(2, RankOf(grouped))).values;
  // Before opset 21 the scale and the bias are for each group.
  if (op.opset() >= 21) values = Reshape(op.graph(), values, shape);
  return Reshape(op.graph(),
                 Affine(op, values, PerChannel(op, 1, values), PerChannel(op, 2, values)), shape);
}

// The four lists become two when compiling, which leaves one multiply-add for each element.
Tensor BatchNormalization(Op& op) {
  Graph& graph = op.graph();
  op.Ignore({"momentum"});
  const bool is_per_channel = op.Flag("spatial", true);
  const auto list = [&](size_t input) {
    return is_per_channel ? PerChannel(op, input, op[0]) : Convert(graph, op[input], op[0]->type);
  };
  if (op.Flag("training_mode")) {
    Axes axes = AxesBetween(0, RankOf(op.OfRank(0, 2)));
    axes.erase(axes.begin() + 1);
    const Normalized norm = Normalize(op, op[0], axes);
    const double kept = op.Float("momentum", 0.9F);
    for (const size_t i : {1, 2}) {
      const Tensor running = Elementwise(
          graph, {list(2 + i), i == 1 ? norm.mean : norm.variance}, [&](const Elements& x) {
            return CastTo(op[2 + i]->type,
                          x[0] * Number(x[0], kept) + x[1] * Number(x[1], 1 - kept));
          });
      op.SetOutput(i, Flat(graph, running));
    }
    return Affine(op, norm.values, list(1), list(2));
  }
  const Tensor scale = Combine(graph, kMul, list(1), InverseRoot(op, list(4)));
  return Affine(op, op[0], scale,
                Combine(graph, kSub, list(2), Combine(graph, kMul, list(3), scale)));
}

Tensor MeanVarianceNormalization(Op& op) {
  Graph& graph = op.graph();
  Axes axes = AxesIn(op.Ints("axes").value_or(std::vector<int64_t>{0, 2, 3}), RankOf(op[0]));
  if (axes.empty()) axes = AxesBetween(0, RankOf(op[0]));
  const Tensor centred = Combine(graph, kSub, op[0], Mean(graph, op[0], axes));
  const Tensor variance = Mean(graph, Elementwise(graph, centred, Square), axes);
  return Combine(
      graph, kMul, centred, Elementwise(graph, variance, [&](const Expr& v) {
        return Reciprocal(Math(MathFn::kSqrt, v) + Number(v, op.Float("epsilon", 1e-9F)));
      }));
}

Tensor LpNormalization(Op& op) {
  const int64_t p = op.Int("p", 2);
  if (p != 1 && p != 2) Invalid("'p' is ", p);
  const Axes axes = {AxisIn(op.Int("axis", -1), RankOf(op[0]))};
  return Elementwise(op.graph(), {op[0], (p == 1 ? NormL1 : NormL2)(op.graph(), op[0], axes)},
                     [](const Elements& x) {
                       return Select(Eq(x[1], Number(x[1], 0)), x[1], Quotient(x[0], x[1]));
                     });
}

Tensor LocalResponseNormalization(Op& op) {
  Graph& graph = op.graph();
  const Tensor& x = op.OfRank(0, 2);
  const int64_t size = op.Int("size");
  if (size < 1) Invalid("its size is ", size);
  const Tensor sums =
      graph.AddReduction(kAdd, x->shape, {Index(size)}, [&](const Indices& at, const Indices& k) {
        const Expr channel = at[1] + k[0] - (size - 1) / 2;
        return Select(And(Le(Index(0), channel), Lt(channel, x->shape[1])),
                      Square(graph.At(x, With(at, 1, channel))), Constant(x->type, 0));
      });
  return Elementwise(graph, {x, sums}, [&](const Elements& e) {
    const Expr base = Number(e[0], op.Float("bias", 1)) +
                      e[1] * Number(e[0], op.Float("alpha", 1e-4F) / static_cast<double>(size));
    return Quotient(e[0], MakeMath(MathFn::kPow, {base, Number(base, op.Float("beta", 0.75F))}));
  });
}

constexpr Operator kOperators[] = {
    {"ArgMax", kNumbers, 1, ArgExtreme<kMax>},
    {"ArgMin", kNumbers, 1, ArgExtreme<kMin>},
    {"BatchNormalization", kWideFloats, 5, BatchNormalization},
    {"GlobalAveragePool", kWideFloats, 1, GlobalPool<graph::Mean>},
    {"GlobalMaxPool", kFloats, 1, GlobalPool<Plain<kMax>>},
    {"GroupNormalization", kWideFloats, 3, GroupNormalization},
    {"Hardmax", kFloats, 1, Hardmax},
    {"InstanceNormalization", kWideFloats, 3, InstanceNormalization},
    {"LRN", kWideFloats, 1, LocalResponseNormalization},
    {"LayerNormalization", kWideFloats, 3, LayerNormalization},
    {"LogSoftmax", kWideFloats, 1, LogSoftmax},
    {"LpNormalization", kWideFloats, 1, LpNormalization},
    {"MeanVarianceNormalization", kWideFloats, 1, MeanVarianceNormalization},
    {"RMSNormalization", kWideFloats, 2, RmsNormalization},
    {"ReduceL1", kWideNumbers, 2, Reduction<NormL1>},
    {"ReduceL2", kWideNumbers, 2, Reduction<NormL2>},
    {"ReduceLogSum", kWideFloats, 2, Reduction<LogOfSum>},
    {"ReduceLogSumExp", kWideFloats, 2, Reduction<LogSumExp>},
    {"ReduceMax", kAnything, 2, Reduction<Plain<kMax>>},
    {"ReduceMean", kWideNumbers, 2, Reduction<graph::Mean>},
    {"ReduceMin", kAnything, 2, Reduction<Plain<kMin>>},
    {"ReduceProd", kWideNumbers, 2, Reduction<Plain<kMul>>},
    {"ReduceSum", kWideNumbers, 2, Reduction<Plain<kAdd>, 13>},
    {"ReduceSumSquare", kWideNumbers, 2, Reduction<SumOfSquares>},
    {"Softmax", kWideFloats, 1, SoftmaxOfRows},
};

}  // namespace

std::span<const Operator> ReductionOperators() { return kOperators; }

}  // namespace tensorc::onnx
