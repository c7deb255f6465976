// Operators that make tensors from shapes and constants, and those that rearrange elements.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/data_sizes.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/untyped.h"

namespace tensorc::onnx {
namespace {

using enum Takes;

template <typename T>
Tensor ConstantOf(Op& op, DType type, const std::vector<T>& values, bool is_list) {
  const std::string bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  return op.graph().AddConstant(
      type, is_list ? std::vector<int64_t>{std::ssize(values)} : std::vector<int64_t>(),
      graph::Bytes::Owning(bytes));
}

Tensor ConstantValue(Op& op) {
  if (const auto* one = op.Find("value_int")) return ConstantOf(op, kInt64, one->ints, false);
  if (const auto* list = op.Find("value_ints")) return ConstantOf(op, kInt64, list->ints, true);
  if (const auto* one = op.Find("value_float")) return ConstantOf(op, kFloat32, one->floats, false);
  if (const auto* list = op.Find("value_floats"))
    return ConstantOf(op, kFloat32, list->floats, true);
  if (Tensor value = op.TensorNamed("value")) return value;
  Unsupported("only dense tensors of numbers are supported");
}

Tensor ConstantOfShape(Op& op) {
  Expr value = MakeFloat(kFloat32, 0);
  if (const Tensor given = op.TensorNamed("value")) {
    if (graph::FixedCount(given->shape) != 1) Invalid("its value must have one element");
    value = op.graph().NodeOf(given).elements->front();
  }
  return op.graph().AddMap(op.AsSizes(0), [&](const Indices&) { return value; });
}

Tensor ShapeOfInput(Op& op) {
  const int64_t rank = RankOf(op[0]);
  const auto clamped = [&](int64_t axis) {
    return static_cast<int>(std::clamp<int64_t>(axis < 0 ? axis + rank : axis, 0, rank));
  };
  const int start = clamped(op.Int("start", 0));
  const int end = std::max(start, clamped(op.Int("end", rank)));
  return op.graph().AddElements(kInt64, {end - start}, Part(op[0]->shape, start, end));
}

Tensor Size(Op& op) { return ScalarTensor(op.graph(), Simplify(ProductOf(op[0]->shape))); }

Tensor Range(Op& op) {
  op.Ignore({"stash_type"});
  graph::RequireSameType({op[0], op[1], op[2]});
  const Expr start = op.ScalarAt(0);
  const Expr limit = op.ScalarAt(1);
  const Expr delta = op.ScalarAt(2);
  Expr count;
  if (start.type().is_integer()) {
    const Expr span = op.AsSizes(1)[0] - op.AsSizes(0)[0];
    const Expr step = op.AsSizes(2)[0];
    op.sizes().Require(Ne(step, Index(0)), "its step is 0");
    count =
        Select(Lt(step, Index(0)), CeilDiv(Index(0) - span, Index(0) - step), CeilDiv(span, step));
  } else {
    const Expr steps = Quotient(CastTo(kFloat64, limit - start), CastTo(kFloat64, delta));
    op.sizes().Require(AsSize(op.graph(), Lt(Math(MathFn::kAbs, steps), Number(steps, kFar))),
                       "it has no end that can be reached");
    count = AsSize(op.graph(), MakeCast(kIndex, Math(MathFn::kCeil, steps)));
  }
  return op.graph().AddMap({Max(count, Index(0))}, [&](const Indices& at) {
    return start + CastTo(start.type(), at[0]) * delta;
  });
}

Tensor EyeLike(Op& op) {
  const Tensor& like = op.OfRank(0, 2, 2);
  const DType type = op.Find("dtype") != nullptr ? TypeOf(op.Int("dtype")) : like->type;
  const int64_t diagonal = std::clamp(op.Int("k", 0), -kFar, kFar);
  return op.graph().AddMap(
      like->shape, [&](const Indices& at) { return CastTo(type, Eq(at[0] + diagonal, at[1])); });
}

Tensor Trilu(Op& op) {
  const Tensor& x = op.OfRank(0, 2);
  const bool is_upper = op.Flag("upper", true);
  return op.graph().AddMap(x->shape, [&](const Indices& at) {
    const Expr diagonal = op.Has(1) ? CastTo(kIndex, op.ScalarAt(1)) : Index(0);
    const Expr offset = at.back() - at[at.size() - 2];
    return Select(is_upper ? Le(diagonal, offset) : Le(offset, diagonal), op.graph().At(x, at),
                  Constant(x->type, 0));
  });
}

// Where only the call can tell which extents are -1 or 0.
Shape ShapeFromData(Op& op, Shape to, bool zero_copies) {
  const Shape& from = op[0]->shape;
  Expr rest = Index(1);
  Expr count_inferred = Index(0);
  for (size_t i = 0; i < to.size(); ++i) {
    if (zero_copies && i < from.size()) to[i] = Select(Eq(to[i], Index(0)), from[i], to[i]);
    const Expr is_inferred = Eq(to[i], Index(-1));
    rest = rest * op.sizes().Extent(Select(is_inferred, Index(1), to[i]));
    count_inferred = count_inferred + Select(is_inferred, Index(1), Index(0));
  }
  op.sizes().Require(Le(count_inferred, Index(1)), "more than one dimension is -1");
  for (Expr& extent : to)
    extent = Select(Eq(extent, Index(-1)), FloorDiv(ProductOf(from), rest), extent);
  return to;
}

Tensor ReshapeAsAsked(Op& op) {
  const Shape& from = op[0]->shape;
  const bool zero_copies = !op.Flag("allowzero");
  Shape to = op.AsSizes(1);
  if (std::ranges::any_of(to, [&](const Expr& extent) {
        return op.sizes().DependsOnData(extent) && !op.sizes().CanProve(Le(Index(0), extent));
      })) {
    return Reshape(op.graph(), op[0], ShapeFromData(op, to, zero_copies));
  }
  int inferred = -1;
  for (int i = 0; i < std::ssize(to); ++i) {
    if (IsInt(to[i], -1)) {
      if (std::exchange(inferred, i) >= 0) Invalid("more than one dimension is -1");
    } else if (zero_copies && IsInt(to[i], 0)) {
      if (i >= std::ssize(from)) Invalid("there is no dimension ", i, " to copy");
      to[i] = from[i];
    } else if (zero_copies && i < std::ssize(from) && !op.sizes().AreEqual(to[i], from[i])) {
      op.sizes().Require(Or(Ne(to[i], Index(0)), Eq(from[i], Index(0))),
                         "a size of 0 stands for the input's {}; fix that size when compiling",
                         {from[i]});
    }
  }
  if (inferred >= 0) {
    to[inferred] =
        ExactQuotient(op.sizes(), ProductOf(from), ProductOf(With(to, inferred, Index(1))));
  }
  return Reshape(op.graph(), op[0], to);
}

Tensor Flatten(Op& op) {
  const Shape& shape = op[0]->shape;
  const int64_t given = op.Int("axis", 1);
  const int axis = given == RankOf(op[0]) ? RankOf(op[0]) : AxisIn(given, RankOf(op[0]));
  return Reshape(op.graph(), op[0],
                 {ProductOf(Part(shape, 0, axis)), ProductOf(From(shape, axis))});
}

Tensor Squeeze(Op& op) {
  const Shape& shape = op[0]->shape;
  Axes axes = AxesIn(op.Ints("axes", 13, 1).value_or(std::vector<int64_t>()), RankOf(op[0]));
  const bool takes_all = axes.empty();
  for (int i = 0; i < RankOf(op[0]) && takes_all; ++i) {
    if (IsInt(shape[i], 1)) axes.push_back(i);
    if (AsInt(shape[i])) continue;
    op.sizes().Require(Ne(shape[i], Index(1)),
                       "a size of 1 changes the rank; fix that size when compiling");
  }
  for (const int axis : axes) {
    op.sizes().Require(Eq(shape[axis], Index(1)), "cannot squeeze a dimension of {}",
                       {shape[axis]});
  }
  return WithoutAxes(op.graph(), op[0], axes);
}

Tensor Unsqueeze(Op& op) {
  const std::optional<std::vector<int64_t>> given = op.Ints("axes", 13, 1);
  if (!given || given->size() > kMaxRank) Invalid("it needs up to ", kMaxRank, " axes");
  Axes axes = AxesIn(*given, RankOf(op[0]) + static_cast<int>(given->size()));
  std::ranges::sort(axes);
  Shape shape = op[0]->shape;
  for (const int axis : axes) shape.insert(shape.begin() + axis, Index(1));
  return op.graph().AddMap(shape, [&](Indices at) {
    for (size_t i = axes.size(); i-- > 0;) at.erase(at.begin() + axes[i]);
    return op.graph().At(op[0], at);
  });
}

Tensor TransposeAsAsked(Op& op) {
  Axes order = graph::AxesBetween(0, RankOf(op[0]));
  std::ranges::reverse(order);
  if (const auto given = op.Ints("perm")) order = AxesIn(*given, RankOf(op[0]));
  if (std::ssize(order) != RankOf(op[0])) Invalid("'perm' must name every axis");
  return Transpose(op.graph(), op[0], order);
}

Tensor Expand(Op& op) {
  Shape asked = op.AsSizes(1);
  for (Expr& extent : asked) extent = op.sizes().Extent(extent);
  return op.graph().AddMap(BroadcastShapes(op.sizes(), op[0]->shape, asked),
                           [&](const Indices& at) { return BroadcastAt(op.graph(), op[0], at); });
}

Tensor Tile(Op& op) {
  const Shape& from = op[0]->shape;
  Shape shape = op.AsSizes(1);
  if (shape.size() != from.size()) Invalid("it needs a count for each axis");
  for (size_t i = 0; i < shape.size(); ++i) {
    shape[i] = op.sizes().Extent(shape[i]);
    if (AsInt(shape[i]) && AsInt(from[i]) && !graph::FixedCount({shape[i], from[i]})) {
      Invalid("its result is too large");
    }
    shape[i] = shape[i] * from[i];
  }
  return op.graph().AddMap(shape, [&](Indices at) {
    for (size_t i = 0; i < at.size(); ++i) at[i] = FloorMod(at[i], from[i]);
    return op.graph().At(op[0], at);
  });
}

Tensor Concat(Op& op) {
  return Concatenate(op.graph(), op.Inputs(), AxisIn(op.Int("axis"), RankOf(op[0])));
}

Tensor Split(Op& op) {
  const int axis = AxisIn(op.Int("axis", 0), RankOf(op[0]));
  const Expr& extent = op[0]->shape[axis];
  const auto count = static_cast<int64_t>(op.num_outputs());
  Shape lengths =
      op.Has(1) ? op.AsSizes(1) : graph::ShapeOf(op.Ints("split").value_or(std::vector<int64_t>()));
  if (lengths.empty() && count > 0 && op.Int("num_outputs", count) == count) {
    const Expr each = op.sizes().Extent(CeilDiv(extent, Index(count)));
    lengths.assign(count, each);
    if (op.opset() >= 18) lengths.back() = extent - each * (count - 1);
  }
  if (count == 0 || std::ssize(lengths) != count) Invalid("its parts and outputs differ in number");
  const Tensors parts = graph::Split(op.graph(), op[0], axis, lengths);
  for (size_t i = 0; i < parts.size(); ++i) op.SetOutput(i, parts[i]);
  return parts[0];
}

// A place that may count from the end, within [low, high].
Expr Clamped(const Expr& place, const Expr& extent, const Expr& low, const Expr& high) {
  if (AsInt(place).value_or(0) >= kFar) return high;
  if (AsInt(place).value_or(0) <= -kFar) return Min(low, high);
  return Min(Max(Select(Lt(place, Index(0)), place + extent, place), low), high);
}

Tensor SliceAsAsked(Op& op) {
  const auto places = [&](Text name, size_t input) {
    if (op.opset() >= 10) return op.AsSizes(input);
    return graph::ShapeOf(op.Ints(name).value_or(std::vector<int64_t>()));
  };
  const Elements starts = places("starts", 1);
  const Elements ends = places("ends", 2);
  std::vector<int64_t> first(starts.size());
  std::iota(first.begin(), first.end(), 0);
  const Axes axes = AxesIn(op.Ints("axes", 10, 3).value_or(first), RankOf(op[0]));
  const std::vector<int64_t> steps =
      op.Has(4) ? op.KnownInts(4) : std::vector<int64_t>(axes.size(), 1);
  if (ends.size() != starts.size() || axes.size() != starts.size() ||
      steps.size() != starts.size()) {
    Invalid("its starts, ends, axes and steps differ in number");
  }
  Tensor result = op[0];
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t step = std::clamp(steps[i], -kFar, kFar);
    if (step == 0) Invalid("a step is 0");
    const Expr& extent = op[0]->shape[axes[i]];
    const Expr last = step > 0 ? extent : extent - 1;
    const Expr start = Clamped(starts[i], extent, Index(0), last);
    const Expr end = Clamped(ends[i], extent, Index(step > 0 ? 0 : -1), last);
    const Expr count = CeilDiv(step > 0 ? end - start : start - end, Index(std::abs(step)));
    result = Slice(op.graph(), result, axes[i], start, Max(count, Index(0)), step);
  }
  return result;
}

// Where a position outside [0, extent) takes its element from.
Expr PaddingSource(Text mode, const Expr& position, const Expr& extent) {
  if (mode == "edge") return Min(Max(position, Index(0)), extent - 1);
  if (mode == "wrap") return FloorMod(position, extent);
  const Expr period = Max(extent * 2 - 2, Index(1));
  const Expr phase = FloorMod(position, period);
  return Min(phase, period - phase);
}

Tensor Pad(Op& op) {
  const Text mode = op.Choice("mode", {"constant", "reflect", "edge", "wrap"});
  const Elements pads = op.opset() >= 11
                            ? op.AsSizes(1)
                            : graph::ShapeOf(op.Ints("pads").value_or(std::vector<int64_t>()));
  const int rank = RankOf(op[0]);
  const Axes axes = op.Has(3) ? AxesIn(op.KnownInts(3), rank) : graph::AxesBetween(0, rank);
  if (pads.size() != 2 * axes.size()) Invalid("it needs two pads for each axis");
  Tensor x = op[0];
  Shape shape = x->shape;
  Elements before(rank, Index(0));
  for (size_t i = 0; i < axes.size(); ++i) {
    const int axis = axes[i];
    const Expr& after = pads[axes.size() + i];
    for (const Expr& pad : {pads[i], after}) {
      op.sizes().Require(And(Lt(Index(-kFar), pad), Lt(pad, Index(kFar))), "a pad is {}", {pad});
    }
    shape[axis] = shape[axis] + pads[i] + after;
    before[axis] = pads[i];
    if (mode == "constant") continue;
    // A negative pad cuts elements off before the others are repeated.
    before[axis] = Max(pads[i], Index(0));
    const Expr cut = before[axis] - pads[i];
    x = Slice(op.graph(), x, axis, cut, x->shape[axis] - cut + Min(after, Index(0)));
    op.sizes().Require(Or(Lt(Index(0), x->shape[axis]), Eq(shape[axis], Index(0))),
                       "an empty dimension has nothing to repeat");
  }
  const Expr filling = op.Has(2) ? CastTo(x->type, op.ScalarAt(2))
                                 : Number(Constant(x->type, 0), op.Float("value", 0));
  return op.graph().AddMap(shape, [&](Indices at) {
    Expr is_inside = True();
    for (const int axis : axes) {
      at[axis] = at[axis] - before[axis];
      if (mode == "constant") {
        is_inside = AllOf({is_inside, Le(Index(0), at[axis]), Lt(at[axis], x->shape[axis])});
      } else if (!op.sizes().AreEqual(shape[axis], x->shape[axis])) {
        at[axis] = PaddingSource(mode, at[axis], x->shape[axis]);
      }
    }
    return Select(is_inside, op.graph().At(x, at), filling);
  });
}

Tensor CenterCropPad(Op& op) {
  const int rank = RankOf(op[0]);
  const Axes axes = op.Ints("axes") ? AxesIn(*op.Ints("axes"), rank) : graph::AxesBetween(0, rank);
  const Shape extents = op.AsSizes(1);
  if (extents.size() != axes.size()) Invalid("it needs an extent for each axis");
  Shape shape = op[0]->shape;
  for (size_t i = 0; i < axes.size(); ++i) shape[axes[i]] = op.sizes().Extent(extents[i]);
  return op.graph().AddMap(shape, [&](Indices at) {
    Expr is_inside = True();
    for (const int axis : axes) {
      at[axis] = at[axis] + Quotient(op[0]->shape[axis] - shape[axis], Index(2));
      is_inside = And(is_inside, graph::IsWithin(at[axis], op[0]->shape[axis]));
    }
    return Select(is_inside, op.graph().At(op[0], at), Constant(op[0]->type, 0));
  });
}

Expr BlockSize(Op& op) {
  const int64_t size = op.Int("blocksize");
  if (size < 1 || size > 1 << 20) Invalid("its block size is ", size);
  return Index(size);
}

Tensor DepthToSpace(Op& op) {
  const Shape& s = op.OfRank(0, 4, 4)->shape;
  const Expr b = BlockSize(op);
  const Expr c = FloorDiv(s[1], b * b);
  const bool depth_first = op.Choice("mode", {"DCR", "CRD"}) == "DCR";
  const Tensor blocks =
      Reshape(op.graph(), op[0],
              depth_first ? Shape{s[0], b, b, c, s[2], s[3]} : Shape{s[0], c, b, b, s[2], s[3]});
  const Axes order = depth_first ? Axes{0, 3, 4, 1, 5, 2} : Axes{0, 1, 4, 2, 5, 3};
  return Reshape(op.graph(), Transpose(op.graph(), blocks, order), {s[0], c, s[2] * b, s[3] * b});
}

Tensor SpaceToDepth(Op& op) {
  const Shape& s = op.OfRank(0, 4, 4)->shape;
  const Expr b = BlockSize(op);
  const Expr height = FloorDiv(s[2], b);
  const Expr width = FloorDiv(s[3], b);
  const Tensor blocks = Reshape(op.graph(), op[0], {s[0], s[1], height, b, width, b});
  const Axes order =
      op.Choice("mode", {"DCR", "CRD"}) == "DCR" ? Axes{0, 3, 5, 1, 2, 4} : Axes{0, 1, 3, 5, 2, 4};
  return Reshape(op.graph(), Transpose(op.graph(), blocks, order),
                 {s[0], s[1] * b * b, height, width});
}

constexpr Operator kOperators[] = {
    {"CenterCropPad", kAnything, 2, CenterCropPad},
    {"Concat", kAnything, kAnyNumber, Concat},
    {"Constant", kAnything, 0, ConstantValue},
    {"ConstantOfShape", kIntegers, 1, ConstantOfShape},
    {"DepthToSpace", kAnything, 1, DepthToSpace},
    {"Expand", kAnything, 2, Expand},
    {"EyeLike", kAnything, 1, EyeLike},
    {"Flatten", kAnything, 1, Flatten},
    {"Pad", kAnything, 4, Pad},
    {"Range", kWideNumbers, 3, Range},
    {"Reshape", kAnything, 2, ReshapeAsAsked},
    {"Shape", kAnything, 1, ShapeOfInput},
    {"Size", kAnything, 1, Size},
    {"Slice", kAnything, 5, SliceAsAsked},
    {"SpaceToDepth", kAnything, 1, SpaceToDepth},
    {"Split", kAnything, 2, Split},
    {"Squeeze", kAnything, 2, Squeeze},
    {"Tile", kAnything, 2, Tile},
    {"Transpose", kAnything, 1, TransposeAsAsked},
    {"Trilu", kAnything, 2, Trilu},
    {"Unsqueeze", kAnything, 2, Unsqueeze},
};

}  // namespace

std::span<const Operator> ShapeOperators() { return kOperators; }

}  // namespace tensorc::onnx
