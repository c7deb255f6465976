// Operators whose positions come from data, and those that go along an axis in order.

#include <algorithm>
#include <span>

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/routines.h"
#include "compiler/ir/untyped.h"

namespace tensorc::onnx {
namespace {

using enum Takes;

// The indices that an operator takes as its second input.
class Lookup {
 public:
  explicit Lookup(Op& op) : op_(op), indices_(op[1]) {
    if (!indices_->type.is_integer()) Invalid("its indices must be integers");
    std::vector<std::string> names;
    for (const Tensor& input : op.graph().InputsBehind(indices_, kNearby)) {
      names.push_back(Quote(input->name));
    }
    what_ = names.size() == 1 ? "the input " + names[0] : "a computed index";
  }

  const Shape& shape() const { return indices_->shape; }
  int rank() const { return RankOf(indices_); }

  // The index at `at` as a checked position in `extent`. A negative one counts from the end.
  Expr Position(const Indices& at, const Expr& extent) const {
    const Expr index = Simplify(CastTo(kIndex, op_.graph().At(indices_, at)));
    const Expr is_from_end = And(Lt(index, Index(0)), Le(Index(0), index + extent));
    Expr position = Select(is_from_end, index + extent, index);
    if (index->reads_memory || !std::ranges::all_of(VarsOf(index), graph::IsSize)) {
      return MakeCheckedIndex(position, extent, what_);
    }
    op_.sizes().Require(And(Le(Index(0), index + extent), Lt(index, extent)),
                        "index {} is outside the extent {}", {index, extent});
    return position;
  }

  // For indices whose last axis holds a position along each of several axes of `tensor`.
  int TupleLength(const Tensor& tensor, int64_t first_axis) const {
    if (rank() == 0 || first_axis < 0 || first_axis >= rank()) Invalid("its indices lack an axis");
    const std::optional<int64_t> length = AsInt(shape().back());
    if (!length) Unfixed("the last dimension of its indices is not fixed");
    if (*length > RankOf(tensor) - first_axis) Invalid("its indices name too many axes");
    return static_cast<int>(*length);
  }

  Indices Tuple(const Indices& at, const Shape& extents) const {
    Indices positions;
    for (const Expr& extent : extents) {
      positions.push_back(Position(Joined(at, {Index(std::ssize(positions))}), extent));
    }
    return positions;
  }

  // For indices with one position for each of their own elements.
  void RequireWithin(const Tensor& tensor, int axis) const {
    if (rank() != RankOf(tensor)) Invalid("its data and its indices differ in rank");
    for (int i = 0; i < rank(); ++i) {
      if (i == axis) continue;
      op_.sizes().Require(Le(shape()[i], tensor->shape[i]),
                          "a dimension of its indices is {}, past {}",
                          {shape()[i], tensor->shape[i]});
    }
  }

 private:
  // How many nodes back a message looks for the input that is to blame.
  static constexpr size_t kNearby = 8;

  Op& op_;
  Tensor indices_;
  std::string what_;
};

Tensor Gather(Op& op) {
  const Shape& shape = op[0]->shape;
  const int axis = AxisIn(op.Int("axis", 0), RankOf(op[0]));
  const Lookup lookup(op);
  const int end = axis + lookup.rank();
  return op.graph().AddMap(
      Joined(Joined(Part(shape, 0, axis), lookup.shape()), From(shape, axis + 1)),
      [&](const Indices& at) {
        const Expr position = lookup.Position(Part(at, axis, end), shape[axis]);
        return op.graph().At(op[0], Joined(Joined(Part(at, 0, axis), {position}), From(at, end)));
      });
}

Tensor GatherElements(Op& op) {
  const int axis = AxisIn(op.Int("axis", 0), RankOf(op[0]));
  const Lookup lookup(op);
  lookup.RequireWithin(op[0], axis);
  return op.graph().AddMap(lookup.shape(), [&](const Indices& at) {
    return op.graph().At(op[0], With(at, axis, lookup.Position(at, op[0]->shape[axis])));
  });
}

Tensor GatherNd(Op& op) {
  const Shape& shape = op[0]->shape;
  const Lookup lookup(op);
  const int length = lookup.TupleLength(op[0], op.Int("batch_dims", 0));
  const int batch = static_cast<int>(op.Int("batch_dims", 0));
  for (int i = 0; i < batch; ++i) {
    op.sizes().RequireEqual(shape[i], lookup.shape()[i], "the batch dimensions");
  }
  const int outer = lookup.rank() - 1;
  return op.graph().AddMap(
      Joined(Part(lookup.shape(), 0, outer), From(shape, batch + length)), [&](const Indices& at) {
        const Indices tuple = lookup.Tuple(Part(at, 0, outer), Part(shape, batch, batch + length));
        return op.graph().At(op[0], Joined(Joined(Part(at, 0, batch), tuple), From(at, outer)));
      });
}

Tensor ScatterAsAsked(Op& op, const Shape& shape_of_updates,
                      absl::FunctionRef<Indices(const Indices&)> target) {
  Graph& graph = op.graph();
  if (RankOf(op[2]) != std::ssize(shape_of_updates)) Invalid("its updates have the wrong rank");
  for (int i = 0; i < RankOf(op[2]); ++i) {
    op.sizes().RequireEqual(op[2]->shape[i], shape_of_updates[i], "the updates and their places");
  }
  const Text name = op.Choice("reduction", {"none", "add", "mul", "min", "max", "mean"});
  if (name == "none") return Scatter(graph, op[0], op[2], {}, target);
  if (name != "mean") {
    const ExprKind combine = name == "add"   ? ExprKind::kAdd
                             : name == "mul" ? ExprKind::kMul
                             : name == "min" ? ExprKind::kMin
                                             : ExprKind::kMax;
    return Scatter(graph, op[0], op[2], combine, target);
  }
  // The sum must not overflow where the mean does not.
  const DType type = op[0]->type;
  const DType wide = type.is_float() ? kFloat64 : type.is_signed() ? kInt64 : kUInt64;
  const auto ones = [&](size_t input) {
    return Filled(graph, op[input]->shape, Constant(wide, 1));
  };
  const Tensor sums = Scatter(graph, Convert(graph, op[0], wide), Convert(graph, op[2], wide),
                              ExprKind::kAdd, target);
  const Tensor counts = Scatter(graph, ones(0), ones(2), ExprKind::kAdd, target);
  return Convert(
      graph, Combine(graph, type.is_float() ? ExprKind::kDiv : ExprKind::kFloorDiv, sums, counts),
      type);
}

Tensor TensorScatter(Op& op) {
  Graph& graph = op.graph();
  const int axis = AxisIn(op.Int("axis", -2), RankOf(op[0]));
  if (axis == 0) Invalid("its axis is that of the batch");
  const Shape& shape = op[0]->shape;
  op.RequireShape(1, With(shape, axis, op.OfRank(1, RankOf(op[0]), RankOf(op[0]))->shape[axis]));
  op.RequireShape(2, {shape[0]});
  const bool is_circular = op.Choice("mode", {"linear", "circular"}) == "circular";
  return Scatter(graph, op[0], op[1], {}, [&](const Indices& at) {
    const Expr place = at[axis] + (op.Has(2) ? CastTo(kIndex, graph.At(op[2], {at[0]})) : Index(0));
    return With(at, axis,
                MakeCheckedIndex(is_circular ? FloorMod(place, shape[axis]) : place, shape[axis],
                                 "a place in the cache"));
  });
}

Tensor ScatterElements(Op& op) {
  const int axis = AxisIn(op.Int("axis", 0), RankOf(op[0]));
  const Lookup lookup(op);
  lookup.RequireWithin(op[0], axis);
  return ScatterAsAsked(op, lookup.shape(), [&](const Indices& at) {
    return With(at, axis, lookup.Position(at, op[0]->shape[axis]));
  });
}

Tensor ScatterNd(Op& op) {
  const Shape& shape = op[0]->shape;
  const Lookup lookup(op);
  const int length = lookup.TupleLength(op[0], 0);
  const int outer = lookup.rank() - 1;
  const Shape updated = Joined(Part(lookup.shape(), 0, outer), From(shape, length));
  return ScatterAsAsked(op, updated, [&](const Indices& at) {
    return Joined(lookup.Tuple(Part(at, 0, outer), Part(shape, 0, length)), From(at, outer));
  });
}

Tensor OneHot(Op& op) {
  const int axis = AxisIn(op.Int("axis", -1), RankOf(op[0]) + 1);
  const Expr depth = op.ExtentAt(1);
  op.sizes().RequireEqual(op.OfRank(2, 1, 1)->shape[0], Index(2), "its values and 2");
  Shape shape = op[0]->shape;
  shape.insert(shape.begin() + axis, depth);
  return op.graph().AddMap(shape, [&](const Indices& at) {
    Expr index =
        CastTo(kIndex, op.graph().At(op[0], Joined(Part(at, 0, axis), From(at, axis + 1))));
    if (op.opset() >= 11) index = Select(Lt(index, Index(0)), index + depth, index);
    return Select(Eq(index, at[axis]), op.graph().At(op[2], {Index(1)}),
                  op.graph().At(op[2], {Index(0)}));
  });
}

template <ExprKind kCombine>
Tensor Cumulative(Op& op) {
  return Scan(op.graph(), kCombine, op[0], AxisIn(op.KnownInt(1), RankOf(op[0])),
              {.is_exclusive = op.Flag("exclusive"), .is_reversed = op.Flag("reverse")});
}

Tensor LogCumSumExp(Op& op) {
  const auto add = [](const Expr& a, const Expr& b) {
    return MakeMath(MathFn::kLogAddExp, {a, b});
  };
  return Scan(op.graph(), add, MakeFloat(op[0]->type, -INFINITY), op[0],
              AxisIn(op.Int("axis", 0), RankOf(op[0])));
}

Tensor TopK(Op& op) {
  op.Ignore({"sorted"});
  const int axis = AxisIn(op.Int("axis", -1), RankOf(op[0]));
  const Elements count = op.opset() >= 10 ? op.AsSizes(1) : Elements{Index(op.Int("k"))};
  if (count.size() != 1) Invalid("it needs one count");
  op.sizes().Require(Le(count[0], op[0]->shape[axis]), "cannot take {} of {} elements",
                     {count[0], op[0]->shape[axis]});
  const Tensor positions =
      TopPositions(op.graph(), op[0], axis, count[0], op.Flag("largest", true));
  op.SetOutput(1, positions);
  return op.graph().AddMap(positions->shape, [&](const Indices& at) {
    return op.graph().At(op[0], With(at, axis, op.graph().At(positions, at)));
  });
}

constexpr Operator kOperators[] = {
    {"CumProd", kWideNumbers, 2, Cumulative<ExprKind::kMul>},
    {"CumSum", kWideNumbers, 2, Cumulative<ExprKind::kAdd>},
    {"Gather", kAnything, 2, Gather},
    {"GatherElements", kAnything, 2, GatherElements},
    {"GatherND", kAnything, 2, GatherNd},
    {"LogCumSumExp", kWideFloats, 1, LogCumSumExp},
    {"OneHot", kNumbers, 3, OneHot},
    {"Scatter", kAnything, 3, ScatterElements},
    {"ScatterElements", kAnything, 3, ScatterElements},
    {"ScatterND", kAnything, 3, ScatterNd},
    {"TensorScatter", kAnything, 3, TensorScatter},
    {"TopK", kNumbers, 2, TopK},
};

}  // namespace

std::span<const Operator> IndexingOperators() { return kOperators; }

}  // namespace tensorc::onnx
