// Operators whose data decides how many results there are.

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/data_sizes.h"
#include "compiler/graph/routines.h"
#include "compiler/graph/statements.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;
using graph::ForEachIndex;

// The index along `axis` of the element at `position` in row-major order.
Expr IndexAlong(const Shape& shape, const Expr& axis, const Expr& position) {
  Expr index = Index(0);
  for (int i = 0; i < std::ssize(shape); ++i) {
    index = Select(Eq(axis, Index(i)),
                   FloorMod(FloorDiv(position, ProductOf(From(shape, i + 1))), shape[i]), index);
  }
  return index;
}

Tensor NonZero(Op& op) {
  Graph& graph = op.graph();
  const Tensor positions = TruePositions(graph, Flat(graph, Convert(graph, op[0], kBool)));
  return graph.AddMap({Index(RankOf(op[0])), positions->shape[0]}, [&](const Indices& at) {
    return IndexAlong(op[0]->shape, at[0], graph.At(positions, {at[1]}));
  });
}

// The input and its axis, or else all its elements as a list.
std::pair<Tensor, int> AlongOptionalAxis(Op& op) {
  if (op.Find("axis") == nullptr) return {Flat(op.graph(), op[0]), 0};
  return {op[0], AxisIn(op.Int("axis"), RankOf(op[0]))};
}

Tensor Compress(Op& op) {
  Graph& graph = op.graph();
  const auto [x, axis] = AlongOptionalAxis(op);
  const Tensor wanted = Convert(graph, op.OfRank(1, 1, 1), kBool);
  return Take(graph, x, axis,
              TruePositions(
                  graph, Slice(graph, wanted, 0, Index(0), Min(wanted->shape[0], x->shape[axis]))));
}

Tensor Ascending(Graph& graph, const Tensor& list) {
  return TopPositions(graph, list, 0, list->shape[0], false);
}

// The list that has `values[i]` at `places[i]`, which are all different.
Tensor Placed(Graph& graph, const Tensor& values, const Tensor& places) {
  return Scatter(graph, values, values, {},
                 [&](const Indices& at) { return Indices{graph.At(places, at)}; });
}

// By stable sorts, from the last column to the first.
Tensor LexicalOrder(Graph& graph, const Tensor& rows) {
  const Expr& columns = rows->shape[1];
  if (IsInt(columns, 1)) return Ascending(graph, Flat(graph, rows));
  const auto by_column = [&](const Expr& done, const Tensors& order) {
    const Tensor keys = Take(graph, Pick(graph, rows, 1, columns - 1 - done), 0, order[0]);
    return graph::Step{{Take(graph, order[0], 0, Ascending(graph, keys))}};
  };
  return graph::Loop(graph, columns, True(), {Iota(graph, rows->shape[0])}, by_column).carried[0];
}

Tensor Unique(Op& op) {
  Graph& graph = op.graph();
  const auto [x, axis] = AlongOptionalAxis(op);
  const Expr& length = x->shape[axis];
  Tensor rows =
      Reshape(graph, MoveAxis(graph, x, axis, 0), {length, ProductOf(Without(x->shape, axis))});
  if (rows->type.is_bool()) rows = Convert(graph, rows, kUInt8);
  const Tensor order = LexicalOrder(graph, rows);
  const Tensor sorted = Take(graph, rows, 0, order);
  const Tensor changes = graph.AddReduction(
      kAdd, {length}, {rows->shape[1]}, [&](const Indices& at, const Indices& k) {
        const Expr a = graph.At(sorted, {Max(at[0] - 1, Index(0)), k[0]});
        const Expr b = graph.At(sorted, {at[0], k[0]});
        return MakeCast(kIndex, And(Ne(a, b), Or(Eq(a, a), Eq(b, b))));
      });
  const Tensor is_first = graph.AddMap({length}, [&](const Indices& at) {
    return Or(Eq(at[0], Index(0)), Ne(graph.At(changes, at), Index(0)));
  });
  const Tensor starts = TruePositions(graph, is_first);
  const Expr& count = starts->shape[0];
  Tensor firsts = Take(graph, order, 0, starts);
  Tensor counts = graph.AddMap({count}, [&](const Indices& at) {
    return Select(Lt(at[0] + 1, count), graph.At(starts, {at[0] + 1}), length) -
           graph.At(starts, at);
  });
  Tensor groups = Elementwise(graph, Scan(graph, kAdd, Convert(graph, is_first, kIndex), 0),
                              [](const Expr& seen) { return seen - 1; });
  if (!op.Flag("sorted", true)) {
    const Tensor by_appearance = Ascending(graph, firsts);
    firsts = Take(graph, firsts, 0, by_appearance);
    counts = Take(graph, counts, 0, by_appearance);
    groups = Take(graph, Placed(graph, Iota(graph, count), by_appearance), 0, groups);
  }
  op.SetOutput(1, firsts);
  op.SetOutput(2, Placed(graph, groups, order));
  op.SetOutput(3, counts);
  return Take(graph, x, axis, firsts);
}

// [batch, boxes, 2 axes, low and high]
Tensor Corners(Op& op) {
  Graph& graph = op.graph();
  const Tensor& boxes = op.OfRank(0, 3, 3);
  op.sizes().RequireEqual(boxes->shape[2], Index(4), "the coordinates of a box and 4");
  const bool is_centred = op.Flag("center_point_box");
  return graph.AddMap({boxes->shape[0], boxes->shape[1], Index(2), Index(2)},
                      [&](const Indices& at) {
                        const Expr a = graph.At(boxes, {at[0], at[1], at[2]});
                        const Expr b = graph.At(boxes, {at[0], at[1], at[2] + 2});
                        const Expr half = b * Number(b, 0.5);
                        return Select(Eq(at[3], Index(0)), is_centred ? a - half : Min(a, b),
                                      is_centred ? a + half : Max(a, b));
                      });
}

Expr OverlapsMoreThan(Graph& graph, const Tensor& corners, const Expr& batch, const Expr& a,
                      const Expr& b, const Expr& limit) {
  const auto shared_area = [&](const Expr& first, const Expr& second) {
    Expr area = Number(limit, 1);
    for (const int64_t axis : {0, 1}) {
      const auto edge = [&](const Expr& box, int64_t end) {
        return graph.At(corners, {batch, box, Index(axis), Index(end)});
      };
      area = area * Max(Min(edge(first, 1), edge(second, 1)) - Max(edge(first, 0), edge(second, 0)),
                        Number(limit, 0));
    }
    return area;
  };
  return Lt(limit,
            Quotient(shared_area(a, b), shared_area(a, a) + shared_area(b, b) - shared_area(a, b)));
}

Tensor NonMaxSuppression(Op& op) {
  Graph& graph = op.graph();
  const Tensor corners = Corners(op);
  const Tensor& scores = op.OfRank(1, 3, 3);
  graph::RequireSameType({corners, scores});
  op.sizes().RequireEqual(scores->shape[0], corners->shape[0],
                          "the batches of the boxes and the scores");
  op.sizes().RequireEqual(scores->shape[2], corners->shape[1],
                          "the numbers of boxes and of scores");
  const Expr limit = op.Has(3) ? CastTo(scores->type, op.ScalarAt(3)) : Constant(scores->type, 0);
  const Tensor passes = Elementwise(graph, scores, [&](const Expr& score) {
    return op.Has(4) ? Lt(CastTo(score.type(), op.ScalarAt(4)), score) : True();
  });
  // Only as many are sorted as pass in some class.
  const Tensor most =
      Reduce(graph, kMax, Reduce(graph, kAdd, Convert(graph, passes, kIndex), {2}), {0, 1});
  const Expr candidates = op.sizes().Extent(
      Min(graph.AddSize(graph.At(most, Indices(3, Index(0))), false), scores->shape[2]));
  const Expr wanted = op.Has(2) ? AsSize(graph, CastTo(kIndex, op.ScalarAt(2))) : Index(0);
  const Tensor order = TopPositions(
      graph,
      Elementwise(graph, {passes, scores},
                  [](const Elements& x) { return Select(x[0], x[1], Number(x[1], -INFINITY)); }),
      2, candidates, true);
  // For each class the boxes that it keeps, and then -1.
  const Shape shape =
      With(scores->shape, 2, op.sizes().Extent(Max(Min(wanted, candidates), Index(0))));
  const Tensor kept = graph.AddRoutine(kIndex, shape, [&](const Tensor& result) {
    const auto in_class = [&](const Indices& row) {
      const Local count("count");
      const Local rival("rival");
      const auto consider = [&](const Indices& k) {
        const Expr box = graph.At(order, Joined(row, k));
        const Expr is_beaten = OverlapsMoreThan(graph, corners, row[0], box,
                                                MakeLoad(result, Joined(row, {*rival})), limit);
        const Stmt keep =
            MakeSeq({MakeStore(result, Joined(row, {*count}), box), count.Set(*count + 1)});
        return MakeIf(And(Lt(*count, shape[2]), graph.At(passes, Joined(row, {box}))),
                      MakeSeq({rival.Declare(Index(0)),
                               MakeStmt(While{And(Lt(*rival, *count), Not(is_beaten)),
                                              rival.Set(*rival + 1)}),
                               MakeIf(Eq(*rival, *count), keep)}));
      };
      return MakeSeq({count.Declare(Index(0)), ForEachIndex({candidates}, consider)});
    };
    return MakeSeq(
        {ForEachIndex(shape, [&](const Indices& at) { return MakeStore(result, at, Index(-1)); }),
         ForEachIndex(Part(shape, 0, 2), in_class)});
  });
  const Tensor boxes = Flat(graph, kept);
  const Tensor positions = TruePositions(
      graph, Elementwise(graph, boxes, [](const Expr& box) { return Le(Index(0), box); }));
  return graph.AddMap({positions->shape[0], Index(3)}, [&](const Indices& at) {
    const Expr position = graph.At(positions, {at[0]});
    return Select(Eq(at[1], Index(2)), graph.At(boxes, {position}),
                  IndexAlong(shape, at[1], position));
  });
}

using enum Takes;
constexpr Operator kOperators[] = {
    {"Compress", kAnything, 2, Compress},
    {"NonMaxSuppression", kFloats, 5, NonMaxSuppression},
    {"NonZero", kAnything, 1, NonZero},
    {"Unique", kAnything, 1, Unique},
};

}  // namespace

std::span<const Operator> SelectionOperators() { return kOperators; }

}  // namespace tensorc::onnx
