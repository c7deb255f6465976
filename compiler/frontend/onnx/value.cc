#include "compiler/frontend/onnx/value.h"

#include "compiler/graph/arithmetic.h"
#include "compiler/graph/data_sizes.h"

namespace tensorc::onnx {
namespace {

using graph::Indices;
using graph::Invalid;
using graph::RankOf;
using graph::Shape;
using Kind = Value::Kind;

Tensor Zeros(Graph& graph, DType type, const Shape& shape) {
  return Filled(graph, shape, Constant(type, 0));
}

Tensor RowFor(Graph& graph, const Expr& start, const Tensor& item) {
  return graph.AddElements(kInt64, {1, RankOf(item) + 1}, graph::Joined({start}, item->shape));
}

void RequireLike(const Tensor& item, const Form& like) {
  if (item->type != like.type) Invalid("the items of a sequence differ in type");
  if (RankOf(item) != like.rank) {
    graph::Unsupported("the items of a sequence that the call builds or indexes differ in rank");
  }
}

Tensors TensorsOf(Graph& graph, const Value& value, const Form& form) {
  if (form.kind == Kind::kTable) return AsTable(graph, value, form).tensors;
  if (value.kind != Kind::kNothing || form.count == 0) return value.tensors;
  return Tensors(form.count, Zeros(graph, form.type, Shape(form.rank, Index(0))));
}

}  // namespace

const Tensor& Value::tensor() const {
  if (kind != Kind::kTensor)
    Invalid("it needs a tensor, but gets ", kind == Kind::kNothing ? "nothing" : "a sequence");
  return tensors[0];
}

const Value& Value::sequence() const {
  if (kind < Kind::kList)
    Invalid("it needs a sequence, but gets ", kind == Kind::kNothing ? "nothing" : "a tensor");
  return *this;
}

Form FormOf(const Value& value) {
  Form form{value.kind, value.tensors.size()};
  form.may_be_absent = static_cast<bool>(value.is_present);
  if (value.tensors.empty()) return form;
  form.type = value.tensors[0]->type;
  form.rank = value.kind == Kind::kTable
                  ? static_cast<int>(value.tensors[1]->shape[1]->int_value) - 1
                  : RankOf(value.tensors[0]);
  return form;
}

Form Join(const Form& a, const Form& b) {
  if (std::pair(a.kind, a.count) < std::pair(b.kind, b.count)) return Join(b, a);
  Form joined = a;
  joined.may_be_absent |= b.may_be_absent || (b.kind == Kind::kNothing && a.kind != b.kind);
  if (b.kind == Kind::kNothing || (a.kind == b.kind && a.count == b.count)) return joined;
  if (b.kind == Kind::kTensor) Invalid("a value is a tensor on one way and a sequence on another");
  joined.kind = Kind::kTable;
  joined.count = 2;
  return joined;
}

Tensors Flatten(Graph& graph, const Values& values, const std::vector<Form>& forms) {
  Tensors all;
  for (size_t i = 0; i < values.size(); ++i) {
    const Value& value = values[i];
    std::ranges::copy(TensorsOf(graph, value, forms[i]), std::back_inserter(all));
    if (!forms[i].may_be_absent) continue;
    all.push_back(value.is_present
                      ? value.is_present
                      : ScalarTensor(graph, value.kind == Kind::kNothing ? False() : True()));
  }
  return all;
}

Values Unflatten(const Tensors& tensors, const std::vector<Form>& forms) {
  Values values;
  auto next = tensors.begin();
  for (const Form& form : forms) {
    const auto end = next + static_cast<int64_t>(form.count);
    values.emplace_back(form.kind, Tensors(std::exchange(next, end), end));
    if (form.may_be_absent) values.back().is_present = *next++;
  }
  return values;
}

Value AsTable(Graph& graph, const Value& sequence, const Form& like) {
  if (sequence.kind == Kind::kTable) return sequence;
  Tensors elements = {Zeros(graph, like.type, {Index(0)})};
  Tensors rows = {Zeros(graph, kInt64, {Index(0), Index(like.rank + 1)})};
  Expr start = Index(0);
  for (const Tensor& item : sequence.tensors) {
    RequireLike(item, like);
    rows.push_back(RowFor(graph, start, item));
    start = graph.sizes().Extent(start + elements.emplace_back(Flat(graph, item))->shape[0]);
  }
  return {Kind::kTable, {Concatenate(graph, elements, 0), Concatenate(graph, rows, 0)}};
}

Expr LengthOf(const Value& sequence) {
  return sequence.kind == Kind::kList ? Index(std::ssize(sequence.tensors))
                                      : sequence.tensors[1]->shape[0];
}

Tensor ItemAt(Graph& graph, const Value& sequence, const Expr& position) {
  if (sequence.kind == Kind::kList && AsInt(position)) return sequence.tensors[position->int_value];
  if (sequence.tensors.empty()) Invalid("its sequence is empty");
  const Form form = FormOf(sequence);
  const Tensors parts = AsTable(graph, sequence, form).tensors;
  const auto column = [&](int i) {
    return graph.AddSize(graph.At(parts[1], {position, Index(i)}), false);
  };
  const Expr start = column(0);
  Shape shape;
  for (int axis = 0; axis < form.rank; ++axis) {
    const auto agrees = [&](const Tensor& item) {
      return graph.sizes().AreEqual(item->shape[axis], sequence.tensors[0]->shape[axis]);
    };
    const bool is_common =
        sequence.kind == Kind::kList && std::ranges::all_of(sequence.tensors, agrees);
    shape.push_back(is_common ? sequence.tensors[0]->shape[axis] : column(axis + 1));
  }
  return graph.AddMap(shape, [&](const Indices& at) {
    return graph.At(parts[0], {start + graph::RowMajor(at, shape)});
  });
}

Value Inserted(Graph& graph, const Value& sequence, const Expr& position, const Tensor& item) {
  if (sequence.kind == Kind::kList && AsInt(position)) {
    Tensors items = sequence.tensors;
    items.insert(items.begin() + position->int_value, item);
    graph::RequireSameType({items.front(), items.back(), item});
    return {Kind::kList, items};
  }
  const Form form = FormOf(sequence.tensors.empty() ? Value(item) : sequence);
  RequireLike(item, form);
  const Tensors parts = AsTable(graph, sequence, form).tensors;
  const Tensor rows = Concatenate(
      graph,
      {Slice(graph, parts[1], 0, Index(0), position), RowFor(graph, parts[0]->shape[0], item),
       Slice(graph, parts[1], 0, position, parts[1]->shape[0] - position)},
      0);
  return {Kind::kTable, {Concatenate(graph, {parts[0], Flat(graph, item)}, 0), rows}};
}

Value Erased(Graph& graph, const Value& sequence, const Expr& position) {
  if (sequence.kind == Kind::kList && AsInt(position)) {
    Tensors items = sequence.tensors;
    items.erase(items.begin() + position->int_value);
    return {Kind::kList, items};
  }
  if (sequence.tensors.empty()) Invalid("its sequence is empty");
  const Tensors parts = AsTable(graph, sequence, FormOf(sequence)).tensors;
  const Tensor rows =
      Concatenate(graph,
                  {Slice(graph, parts[1], 0, Index(0), position),
                   Slice(graph, parts[1], 0, position + 1, parts[1]->shape[0] - position - 1)},
                  0);
  return {Kind::kTable, {parts[0], rows}};
}

}  // namespace tensorc::onnx
