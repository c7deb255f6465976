// Resize and Upsample, one axis after another. Coordinates are computed in float32.

#include <span>

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/data_sizes.h"
#include "compiler/graph/interpolation.h"

namespace tensorc::onnx {
namespace {

using graph::ClampedTo;

Expr Real(const Expr& value) { return Simplify(CastTo(kFloat32, value)); }
Expr Real(double value) { return MakeFloat(kFloat32, value); }

struct ResizedAxis {
  int axis = 0;
  Expr from;
  Expr to;
  Expr scale;
  bool is_by_scale = false;  // So the length before rounding is not `to`.
  // The region of interest.
  Expr start = Real(0);
  Expr end = Real(1);

  Expr ExactLength() const { return is_by_scale ? Real(from) * scale : Real(to); }
};

Expr ScaledExtent(Graph& graph, const Expr& extent, const Expr& scale) {
  graph.sizes().Require(AsSize(graph, And(Lt(Real(0), scale), Lt(scale, Real(0x1p20)))),
                        "a scale is not positive, or is too large");
  // Where it can, it stays integer arithmetic, which the runtime works out before the call.
  constexpr int64_t kFinest = 1024;
  const double fraction = IsLiteral(scale) ? scale->float_value * kFinest : 0.5;
  if (fraction == std::trunc(fraction))
    return FloorDiv(extent * static_cast<int64_t>(fraction), Index(kFinest));
  return AsSize(graph, MakeCast(kIndex, Real(extent) * scale));
}

class Resizer {
 public:
  Resizer(Op& op, bool is_old) : op_(op), graph_(op.graph()), is_old_(is_old) {
    const Text mode = op.Choice("mode", {"nearest", "linear", "bilinear", "cubic"});
    filter_.reach = mode == "nearest" ? 0 : mode == "cubic" ? 2 : 1;
    if (is_old) return;
    mapping_ =
        op.Choice("coordinate_transformation_mode",
                  {"half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners",
                   "asymmetric", "tf_half_pixel_for_nn", "tf_crop_and_resize"});
    rounding_ =
        op.Choice("nearest_mode", {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"});
    filter_.cubic_a = op.Float("cubic_coeff_a", -0.75F);
    excludes_outside_ = op.Flag("exclude_outside");
    extrapolation_ = op.Float("extrapolation_value", 0);
    is_antialiased_ = op.Flag("antialias");
  }

  Tensor Resize(std::vector<ResizedAxis> axes) const {
    const bool crops = mapping_ == "tf_crop_and_resize";
    if (crops) {
      const Elements roi = op_.ListAt(1, 2 * axes.size());
      for (size_t i = 0; i < axes.size(); ++i) {
        axes[i].start = Real(roi[i]);
        axes[i].end = Real(roi[axes.size() + i]);
      }
    }
    std::erase_if(axes, [&](const ResizedAxis& axis) { return IsUnchanged(axis); });
    Tensor x =
        filter_.reach == 0 || op_[0]->type.is_float() ? op_[0] : Convert(graph_, op_[0], kFloat32);
    for (const ResizedAxis& axis : axes) {
      op_.sizes().Require(Or(Lt(Index(0), axis.from), Eq(axis.to, Index(0))), "its input is empty");
      x = filter_.reach == 0 ? Nearest(x, axis) : Interpolated(x, axis);
    }
    if (crops) x = Extrapolated(x, axes);
    if (x->type == op_[0]->type) return x;
    return Elementwise(
        graph_, x, [&](const Expr& e) { return MakeCast(op_[0]->type, Math(MathFn::kRound, e)); });
  }

 private:
  bool IsUnchanged(const ResizedAxis& axis) const {
    const auto is = [](const Expr& e, double value) {
      return IsLiteral(e) && e->float_value == value;
    };
    return op_.sizes().AreEqual(axis.from, axis.to) && mapping_ != "tf_half_pixel_for_nn" &&
           (!axis.is_by_scale || is(Simplify(axis.scale), 1)) && is(axis.start, 0) &&
           is(axis.end, 1);
  }

  Expr Source(const ResizedAxis& axis, const Expr& position) const {
    const Expr x = Real(position);
    const Expr half = Real(0.5);
    const Expr is_long = Lt(Index(1), axis.to);
    const Expr last = Real(axis.from - 1);
    if (mapping_ == "asymmetric") return Quotient(x, axis.scale);
    if (mapping_ == "tf_half_pixel_for_nn") return Quotient(x + half, axis.scale);
    if (mapping_ == "align_corners")
      return Select(is_long, Quotient(x * last, Real(axis.to - 1)), Real(0));
    if (mapping_ == "tf_crop_and_resize") {
      return Select(
          is_long,
          axis.start * last + Quotient(x * (axis.end - axis.start) * last, Real(axis.to - 1)),
          half * (axis.start + axis.end) * last);
    }
    Expr centred = Quotient(x + half, axis.scale) - half;
    if (mapping_ == "pytorch_half_pixel") return Select(is_long, centred, Real(0));
    if (mapping_ == "half_pixel") return centred;
    return centred +
           Real(axis.from) * half * (Real(1) - Quotient(Real(axis.to), axis.ExactLength()));
  }

  Expr NearestPosition(const ResizedAxis& axis, const Expr& position) const {
    const Expr scale = Simplify(axis.scale);
    const bool repeats = mapping_ == "asymmetric"
                             ? is_old_ || rounding_ == "floor"
                             : mapping_.ends_with("half_pixel") && rounding_.starts_with("round");
    if (repeats && IsLiteral(scale) && scale->float_value == std::trunc(scale->float_value)) {
      return FloorDiv(position, Index(static_cast<int64_t>(scale->float_value)));
    }
    const Expr source = Source(axis, position);
    const Expr down = Math(MathFn::kFloor, source);
    const Expr up = Math(MathFn::kCeil, source);
    const Expr rounded = is_old_                ? Select(Lt(scale, Real(1)), up, down)
                         : rounding_ == "floor" ? down
                         : rounding_ == "ceil"  ? up
                         : rounding_ == "round_prefer_ceil"
                             ? Math(MathFn::kFloor, source + Real(0.5))
                             : Math(MathFn::kCeil, source - Real(0.5));
    return ClampedTo(MakeCast(kIndex, rounded), axis.from);
  }

  Tensor Nearest(const Tensor& x, const ResizedAxis& axis) const {
    return Take(graph_, x, axis.axis, graph_.AddMap({axis.to}, [&](const Indices& at) {
      return NearestPosition(axis, at[0]);
    }));
  }

  Tensor Interpolated(const Tensor& x, const ResizedAxis& axis) const {
    // Against aliasing, the filter is as much wider as the result is shorter.
    const Expr narrowing = is_antialiased_ ? Simplify(Min(axis.scale, Real(1))) : Real(1);
    const Expr reach = op_.sizes().Extent(AsSize(
        graph_,
        MakeCast(kIndex, Math(MathFn::kCeil, Quotient(Real(Index(filter_.reach)), narrowing)))));
    const Tensor firsts = graph_.AddMap({axis.to}, [&](const Indices& at) {
      return MakeCast(kIndex, Math(MathFn::kFloor, Source(axis, at[0]))) + 1 - reach;
    });
    Tensor weights = graph_.AddMap({axis.to, reach * 2}, [&](const Indices& at) {
      const Expr position = graph_.At(firsts, {at[0]}) + at[1];
      const Expr weight =
          filter_.Weight(CastTo(x->type, (Source(axis, at[0]) - Real(position)) * narrowing));
      return excludes_outside_
                 ? Select(graph::IsWithin(position, axis.from), weight, Number(weight, 0))
                 : weight;
    });
    if (excludes_outside_ || is_antialiased_) {
      weights =
          Combine(graph_, ExprKind::kDiv, weights, Reduce(graph_, ExprKind::kAdd, weights, {1}));
    }
    const auto term = [&](const Indices& at, const Indices& tap) {
      const Expr position = ClampedTo(graph_.At(firsts, {at[axis.axis]}) + tap[0], axis.from);
      return graph_.At(weights, {at[axis.axis], tap[0]}) *
             graph_.At(x, With(at, axis.axis, position));
    };
    const Shape shape = With(x->shape, axis.axis, axis.to);
    if (is_antialiased_) return graph_.AddReduction(ExprKind::kAdd, shape, {reach * 2}, term);
    return graph_.AddMap(shape, [&](const Indices& at) {
      Expr sum = term(at, {Index(0)});
      for (int64_t tap = 1; tap < 2 * filter_.reach; ++tap) sum = sum + term(at, {Index(tap)});
      return sum;
    });
  }

  Tensor Extrapolated(const Tensor& x, const std::vector<ResizedAxis>& axes) const {
    return graph_.AddMap(x->shape, [&](const Indices& at) {
      Expr is_inside = True();
      for (const ResizedAxis& axis : axes) {
        const Expr source = Source(axis, at[axis.axis]);
        is_inside = AllOf({is_inside, Le(Real(0), source), Le(source, Real(axis.from - 1))});
      }
      const Expr value = graph_.At(x, at);
      return Select(is_inside, value, Number(value, extrapolation_));
    });
  }

  Op& op_;
  Graph& graph_;
  bool is_old_;  // Upsample, or Resize of opset 10.
  graph::Filter filter_;
  Text mapping_ = "asymmetric";
  Text rounding_;
  bool excludes_outside_ = false;
  bool is_antialiased_ = false;
  float extrapolation_ = 0;
};

std::vector<ResizedAxis> ByScales(Op& op, const Axes& axes, const Elements& scales) {
  if (scales.size() != axes.size()) Invalid("it needs a scale for each axis");
  std::vector<ResizedAxis> resized;
  for (size_t i = 0; i < axes.size(); ++i) {
    const Expr& from = op[0]->shape[axes[i]];
    const Expr scale = Real(scales[i]);
    resized.push_back(
        {axes[i], from, op.sizes().Extent(ScaledExtent(op.graph(), from, scale)), scale, true});
  }
  return resized;
}

std::vector<ResizedAxis> BySizes(Op& op, const Axes& axes, const Elements& sizes, Text policy) {
  if (sizes.size() != axes.size()) Invalid("it needs a size for each axis");
  std::vector<ResizedAxis> resized;
  Expr common;
  for (size_t i = 0; i < axes.size(); ++i) {
    const Expr& from = op[0]->shape[axes[i]];
    const Expr scale = Quotient(Real(sizes[i]), Real(from));
    resized.push_back({axes[i], from, op.sizes().Extent(sizes[i]), scale});
    common = !common ? scale : policy == "not_larger" ? Min(common, scale) : Max(common, scale);
  }
  if (policy == "stretch") return resized;
  for (ResizedAxis& axis : resized) {
    const Expr to = AsSize(op.graph(), MakeCast(kIndex, common * Real(axis.from) + Real(0.5)));
    axis = {axis.axis, axis.from, op.sizes().Extent(to), common, true};
  }
  return resized;
}

Tensor Upsample(Op& op) {
  Elements scales;
  if (const AttributeProto* listed = op.Find("scales")) {
    for (const float scale : listed->floats) scales.push_back(Real(scale));
  } else {
    scales = op.ListAt(1, RankOf(op[0]));
  }
  return Resizer(op, true).Resize(ByScales(op, graph::AxesBetween(0, RankOf(op[0])), scales));
}

Tensor Resize(Op& op) {
  if (op.opset() < 11) return Upsample(op);
  const Text policy =
      op.Choice("keep_aspect_ratio_policy", {"stretch", "not_larger", "not_smaller"});
  const std::optional<std::vector<int64_t>> listed = op.Ints("axes");
  const Axes axes = listed ? AxesIn(*listed, RankOf(op[0])) : graph::AxesBetween(0, RankOf(op[0]));
  const bool has_sizes = op.Has(3) && graph::FixedCount(op[3]->shape) != 0;
  return Resizer(op, false).Resize(has_sizes ? BySizes(op, axes, op.AsSizes(3), policy)
                                             : ByScales(op, axes, op.ListAt(2, axes.size())));
}

constexpr Operator kOperators[] = {
    {"Resize", Takes::kWideAnything, 4, Resize},
    {"Upsample", Takes::kWideAnything, 2, Upsample},
};

}  // namespace

std::span<const Operator> ResizeOperators() { return kOperators; }

}  // namespace tensorc::onnx
