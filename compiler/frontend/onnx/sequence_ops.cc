// Operators on sequences and optionals.

#include <algorithm>

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/data_sizes.h"
#include "compiler/graph/statements.h"

namespace tensorc::onnx {
namespace {

using Kind = Value::Kind;

// It may count from the end, and may be `past` the last item.
Expr PositionIn(Op& op, size_t input, int64_t past) {
  const Expr length = LengthOf(op.ValueAt(0).sequence());
  const Expr given = op.Has(input) ? AsSize(op.graph(), op.ScalarAt(input)) : length + (past - 1);
  const Expr position =
      op.sizes().facts().Simplify(Select(Lt(given, Index(0)), given + length, given));
  op.sizes().Require(And(Le(Index(0), position), Lt(position, length + past)),
                     "position {} is outside a sequence of {}", {given, length});
  return op.sizes().Extent(position);
}

Value SequenceEmpty(Op& op) {
  op.Ignore({"dtype"});  // Its first item will tell.
  return {Kind::kList, {}};
}

Value SequenceConstruct(Op& op) {
  graph::RequireSameType(op.Inputs());
  return {Kind::kList, op.Inputs()};
}

Value SequenceLength(Op& op) {
  return ScalarTensor(op.graph(), LengthOf(op.ValueAt(0).sequence()));
}

Value SequenceAt(Op& op) {
  if (!op.Has(1)) Invalid("it lacks a position");
  return ItemAt(op.graph(), op.ValueAt(0), PositionIn(op, 1, 0));
}

Value SequenceInsert(Op& op) {
  return Inserted(op.graph(), op.ValueAt(0), PositionIn(op, 2, 1), op[1]);
}
Value SequenceErase(Op& op) { return Erased(op.graph(), op.ValueAt(0), PositionIn(op, 1, 0)); }

// Of pieces that start at `start(i)` and have `length(i)` positions along the axis.
Value TableOfPieces(Op& op, int axis, bool keeps_axis, const Expr& count,
                    absl::FunctionRef<Expr(const Expr&)> start,
                    absl::FunctionRef<Expr(const Expr&)> length) {
  Graph& graph = op.graph();
  const Tensor& x = op[0];
  const Expr before = ProductOf(Part(x->shape, 0, axis));
  const Expr after = ProductOf(From(x->shape, axis + 1));
  const Tensor blocks = Reshape(graph, x, {before, x->shape[axis], after});
  const Tensor elements =
      graph.AddRoutine(x->type, {ProductOf(x->shape)}, [&](const Tensor& result) {
        return graph::ForEachIndex({count}, [&](const Indices& piece) {
          const Shape shape = {before, length(piece[0]), after};
          return graph::ForEachIndex(shape, [&](const Indices& at) {
            return MakeStore(result,
                             {start(piece[0]) * before * after + graph::RowMajor(at, shape)},
                             graph.At(blocks, With(at, 1, start(piece[0]) + at[1])));
          });
        });
      });
  const Tensor rows =
      graph.AddMap({count, Index(RankOf(x) + (keeps_axis ? 1 : 0))}, [&](const Indices& at) {
        Shape shape = With(x->shape, axis, length(at[0]));
        if (!keeps_axis) shape.erase(shape.begin() + axis);
        Expr value = start(at[0]) * before * after;
        for (int i = 0; i < std::ssize(shape); ++i)
          value = Select(Eq(at[1], Index(i + 1)), shape[i], value);
        return value;
      });
  return {Kind::kTable, {elements, rows}};
}

Value SplitToSequence(Op& op) {
  Graph& graph = op.graph();
  const int axis = AxisIn(op.Int("axis", 0), RankOf(op[0]));
  const bool keeps_axis = op.Flag("keepdims", true) || op.Has(1);
  const Expr& extent = op[0]->shape[axis];
  Shape lengths;
  if (op.Has(1) && RankOf(op[1]) > 0) {
    lengths = op.AsSizes(1);
  } else {
    const Expr each = op.Has(1) ? op.sizes().Extent(op.AsSizes(1)[0]) : Index(1);
    op.sizes().Require(Lt(Index(0), each), "its pieces are empty");
    const Expr count = op.sizes().Extent(CeilDiv(extent, each));
    const auto length = [&](const Expr& piece) { return Min(each, extent - piece * each); };
    if (AsInt(count).value_or(kFar) > Graph::kMostKnownElements) {
      return TableOfPieces(
          op, axis, keeps_axis, count, [&](const Expr& piece) { return piece * each; }, length);
    }
    for (int64_t piece = 0; piece < count->int_value; ++piece)
      lengths.push_back(length(Index(piece)));
  }
  Tensors pieces = graph::Split(graph, op[0], axis, lengths);
  for (Tensor& piece : pieces) piece = keeps_axis ? piece : WithoutAxes(graph, piece, {axis});
  return {Kind::kList, pieces};
}

Tensor ConcatenateTable(Op& op, const Value& sequence, int axis, bool adds_axis) {
  Graph& graph = op.graph();
  const Tensor& elements = sequence.tensors[0];
  const Tensor& rows = sequence.tensors[1];
  const Expr count = LengthOf(sequence);
  op.sizes().Require(Lt(Index(0), count), "its sequence is empty");
  const auto over_items = [&](ExprKind combine, int column) {
    const Tensor all = graph.AddReduction(
        combine, {}, {count},
        [&](const Indices&, const Indices& k) { return graph.At(rows, {k[0], Index(column)}); });
    return graph.AddSize(graph.At(all, {}), false);
  };
  Shape shape;
  for (int i = 0; i < FormOf(sequence).rank; ++i) {
    const bool is_joined = i == axis && !adds_axis;
    shape.push_back(over_items(is_joined ? ExprKind::kAdd : ExprKind::kMax, i + 1));
    if (is_joined) continue;
    const Expr least = over_items(ExprKind::kMin, i + 1);
    op.sizes().Require(Eq(least, shape[i]), "its items have extents of {} and of {}",
                       {least, shape[i]});
  }
  if (adds_axis) shape.insert(shape.begin() + axis, count);
  return graph.AddRoutine(elements->type, shape, [&](const Tensor& result) {
    const Local done("done");
    const auto copy_item = [&](const Indices& item) {
      const Expr length = adds_axis ? Index(1) : graph.At(rows, {item[0], Index(axis + 1)});
      const Shape own = With(shape, axis, length);
      const auto copy = [&](const Indices& at) {
        const Expr place = graph.At(rows, {item[0], Index(0)}) + graph::RowMajor(at, own);
        return MakeStore(result, With(at, axis, *done + at[axis]), graph.At(elements, {place}));
      };
      return MakeSeq({graph::ForEachIndex(own, copy), done.Set(*done + length)});
    };
    return MakeSeq({done.Declare(Index(0)), graph::ForEachIndex({count}, copy_item)});
  });
}

Value ConcatFromSequence(Op& op) {
  const Value& sequence = op.ValueAt(0).sequence();
  if (sequence.tensors.empty()) Invalid("its sequence is empty");
  const bool adds_axis = op.Flag("new_axis");
  const int axis = AxisIn(op.Int("axis"), FormOf(sequence).rank + (adds_axis ? 1 : 0));
  if (sequence.kind == Kind::kTable) return ConcatenateTable(op, sequence, axis, adds_axis);
  Tensors items = sequence.tensors;
  for (Tensor& item : items) {
    if (RankOf(item) != RankOf(sequence.tensors[0])) Invalid("its items differ in rank");
    if (adds_axis) item = graph::WithAxis(op.graph(), item, axis);
  }
  return Concatenate(op.graph(), items, axis);
}

Value Optional(Op& op) {
  op.Ignore({"type"});
  return op.ValueAt(0);
}

Value OptionalHasElement(Op& op) {
  const Value& value = op.ValueAt(0);
  return value.is_present ? value.is_present
                          : ScalarTensor(op.graph(), op.Has(0) ? True() : False());
}

Value OptionalGetElement(Op& op) {
  Value value = op.ValueAt(0);
  op.sizes().Require(AsSize(op.graph(), op.graph().At(OptionalHasElement(op).tensor(), {})),
                     "its optional is empty");
  value.is_present = {};
  return value;
}

Value Identity(Op& op) { return op.ValueAt(0); }

template <Value (*kTranslate)(Op&)>
Tensor GivingValue(Op& op) {
  op.SetOutput(0, kTranslate(op));
  return {};
}

using enum Takes;
constexpr Operator kOperators[] = {
    {"ConcatFromSequence", kAnything, 1, GivingValue<ConcatFromSequence>},
    {"Identity", kAnything, 1, GivingValue<Identity>},
    {"Optional", kAnything, 1, GivingValue<Optional>},
    {"OptionalGetElement", kAnything, 1, GivingValue<OptionalGetElement>},
    {"OptionalHasElement", kAnything, 1, GivingValue<OptionalHasElement>},
    {"SequenceAt", kAnything, 2, GivingValue<SequenceAt>},
    {"SequenceConstruct", kAnything, kAnyNumber, GivingValue<SequenceConstruct>},
    {"SequenceEmpty", kAnything, 0, GivingValue<SequenceEmpty>},
    {"SequenceErase", kAnything, 2, GivingValue<SequenceErase>},
    {"SequenceInsert", kAnything, 3, GivingValue<SequenceInsert>},
    {"SequenceLength", kAnything, 1, GivingValue<SequenceLength>},
    {"SplitToSequence", kAnything, 2, GivingValue<SplitToSequence>},
};

}  // namespace

std::span<const Operator> SequenceOperators() { return kOperators; }

}  // namespace tensorc::onnx
