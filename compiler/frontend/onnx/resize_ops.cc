// Resize and Upsample, one axis after another. Coordinates are computed in float32.

#include <span>

#include "compiler/frontend/onnx/op.h"
#include "compiler/ir/untyped.h"

namespace tensorc::onnx {
namespace {

Expr Real(const Expr& value) { return Simplify(CastTo(kFloat32, value)); }
Expr Real(double value) { return MakeFloat(kFloat32, value); }

struct ResizedAxis {
  int axis = 0;
  Expr from;
  Expr to;
  Expr scale;
  bool is_by_scale = false;  // So the length before rounding is not `to`.

  Expr ExactLength() const { return is_by_scale ? Real(from) * scale : Real(to); }
};

Expr ScaledExtent(const Expr& extent, double scale) {
  if (!(scale > 0 && scale < 0x1p20)) Invalid("a scale is ", scale);
  if (AsInt(extent)) return Simplify(MakeCast(kIndex, Real(extent) * Real(scale)));
  constexpr int64_t kFinest = 1024;
  if (scale * kFinest != std::trunc(scale * kFinest)) {
    Unfixed("the scale ", scale, " needs a dimension that is fixed");
  }
  return FloorDiv(extent * static_cast<int64_t>(scale * kFinest), Index(kFinest));
}

class Resizer {
 public:
  Resizer(Op& op, bool is_old) : op_(op), graph_(op.graph()), is_old_(is_old) {
    mode_ = op.Choice("mode", {"nearest", "linear", "cubic"});
    if (is_old) return;
    mapping_ = op.Choice("coordinate_transformation_mode",
                         {"half_pixel", "half_pixel_symmetric", "pytorch_half_pixel",
                          "align_corners", "asymmetric", "tf_half_pixel_for_nn"});
    rounding_ =
        op.Choice("nearest_mode", {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"});
    cubic_a_ = op.Float("cubic_coeff_a", -0.75F);
    excludes_outside_ = op.Flag("exclude_outside");
    op.Ignore({"extrapolation_value"});  // It concerns a mapping that is refused.
    if (op.Flag("antialias")) Unsupported("antialiasing is not supported");
  }

  Tensor Resize(Tensor x, const std::vector<ResizedAxis>& axes) const {
    if (mode_ != "nearest" && !x->type.is_float()) Unsupported("only floats are interpolated");
    for (const ResizedAxis& axis : axes) {
      const Expr scale = Simplify(axis.scale);
      if (op_.sizes().AreEqual(axis.from, axis.to) && mapping_ != "tf_half_pixel_for_nn" &&
          (!axis.is_by_scale || (IsLiteral(scale) && scale->float_value == 1))) {
        continue;
      }
      op_.sizes().Require(Or(Lt(Index(0), axis.from), Eq(axis.to, Index(0))), "its input is empty");
      x = graph_.AddMap(With(x->shape, axis.axis, axis.to), [&](const Indices& at) {
        return mode_ == "nearest" ? Nearest(x, axis, at) : Interpolated(x, axis, at);
      });
    }
    return x;
  }

 private:
  Expr Source(const ResizedAxis& axis, const Expr& position) const {
    const Expr x = Real(position);
    const Expr half = Real(0.5);
    const Expr is_long = Lt(Index(1), axis.to);
    if (mapping_ == "asymmetric") return Quotient(x, axis.scale);
    if (mapping_ == "tf_half_pixel_for_nn") return Quotient(x + half, axis.scale);
    if (mapping_ == "align_corners") {
      return Select(is_long, Quotient(x * Real(axis.from - 1), Real(axis.to - 1)), Real(0));
    }
    Expr centred = Quotient(x + half, axis.scale) - half;
    if (mapping_ == "pytorch_half_pixel") return Select(is_long, centred, Real(0));
    if (mapping_ == "half_pixel") return centred;
    return centred +
           Real(axis.from) * half * (Real(1) - Quotient(Real(axis.to), axis.ExactLength()));
  }

  Expr ElementAt(const Tensor& x, const ResizedAxis& axis, const Indices& at,
                 const Expr& position) const {
    return graph_.At(x, With(at, axis.axis, Min(Max(position, Index(0)), axis.from - 1)));
  }

  Expr Nearest(const Tensor& x, const ResizedAxis& axis, const Indices& at) const {
    const Expr source = Source(axis, at[axis.axis]);
    const Expr down = Math(MathFn::kFloor, source);
    const Expr up = Math(MathFn::kCeil, source);
    const Expr rounded = is_old_                ? Select(Lt(axis.scale, Real(1)), up, down)
                         : rounding_ == "floor" ? down
                         : rounding_ == "ceil"  ? up
                         : rounding_ == "round_prefer_ceil"
                             ? Math(MathFn::kFloor, source + Real(0.5))
                             : Math(MathFn::kCeil, source - Real(0.5));
    return ElementAt(x, axis, at, MakeCast(kIndex, rounded));
  }

  // Of the tap that is `offset` past the element before the source.
  Expr Weight(const Expr& fraction, int offset) const {
    const Expr d = offset <= 0 ? fraction - offset : Number(fraction, offset) - fraction;
    if (mode_ == "linear") return Number(d, 1) - d;
    const Expr a = Number(d, cubic_a_);
    if (offset == 0 || offset == 1) return ((a + 2) * d - (a + 3)) * d * d + 1;
    return (((d - 5) * d + 8) * d - 4) * a;
  }

  Expr Interpolated(const Tensor& x, const ResizedAxis& axis, const Indices& at) const {
    const Tensor sources =
        graph_.AddMap({axis.to}, [&](const Indices& i) { return Source(axis, i[0]); });
    const Expr source = graph_.At(sources, {at[axis.axis]});
    const Expr first = Math(MathFn::kFloor, source);
    const Expr fraction = CastTo(x->type, source - first);
    const int reach = mode_ == "linear" ? 1 : 2;
    Expr sum;
    Expr weights;
    for (int offset = 1 - reach; offset <= reach; ++offset) {
      const Expr position = MakeCast(kIndex, first) + offset;
      Expr weight = Weight(fraction, offset);
      if (excludes_outside_) {
        weight =
            Select(And(Le(Index(0), position), Lt(position, axis.from)), weight, Number(weight, 0));
      }
      const Expr term = weight * ElementAt(x, axis, at, position);
      sum = sum ? sum + term : term;
      weights = weights ? weights + weight : weight;
    }
    return excludes_outside_ ? Quotient(sum, weights) : sum;
  }

  Op& op_;
  Graph& graph_;
  bool is_old_;  // Upsample, or Resize of opset 10.
  Text mode_;
  Text mapping_ = "asymmetric";
  Text rounding_;
  float cubic_a_ = 0;
  bool excludes_outside_ = false;
};

std::vector<ResizedAxis> ByScales(Op& op, const Axes& axes, const std::vector<double>& scales) {
  if (scales.size() != axes.size()) Invalid("it needs a scale for each axis");
  std::vector<ResizedAxis> resized;
  for (size_t i = 0; i < axes.size(); ++i) {
    const Expr& from = op[0]->shape[axes[i]];
    resized.push_back(
        {axes[i], from, op.sizes().Extent(ScaledExtent(from, scales[i])), Real(scales[i]), true});
  }
  return resized;
}

std::vector<ResizedAxis> BySizes(Op& op, const Axes& axes, const Elements& sizes) {
  if (sizes.size() != axes.size()) Invalid("it needs a size for each axis");
  std::vector<ResizedAxis> resized;
  for (size_t i = 0; i < axes.size(); ++i) {
    const Expr& from = op[0]->shape[axes[i]];
    resized.push_back(
        {axes[i], from, op.sizes().Extent(sizes[i]), Quotient(Real(sizes[i]), Real(from))});
  }
  return resized;
}

Tensor Upsample(Op& op) {
  const AttributeProto* listed = op.Find("scales");
  const std::vector<double> scales =
      listed != nullptr ? std::vector<double>(listed->floats.begin(), listed->floats.end())
                        : op.KnownFloats(1);
  return Resizer(op, true).Resize(op[0],
                                  ByScales(op, graph::AxesBetween(0, RankOf(op[0])), scales));
}

Tensor Resize(Op& op) {
  if (op.opset() < 11) return Upsample(op);
  op.Choice("keep_aspect_ratio_policy", {"stretch"});
  const std::optional<std::vector<int64_t>> listed = op.Ints("axes");
  const Axes axes = listed ? AxesIn(*listed, RankOf(op[0])) : graph::AxesBetween(0, RankOf(op[0]));
  const bool has_sizes = op.Has(3) && graph::FixedCount(op[3]->shape) != 0;
  return Resizer(op, false).Resize(op[0], has_sizes ? BySizes(op, axes, op.KnownSizes(3))
                                                    : ByScales(op, axes, op.KnownFloats(2)));
}

constexpr Operator kOperators[] = {
    {"Resize", Takes::kWideNumbers, 4, Resize},
    {"Upsample", Takes::kWideNumbers, 2, Upsample},
};

}  // namespace

std::span<const Operator> ResizeOperators() { return kOperators; }

}  // namespace tensorc::onnx
