#include "compiler/frontend/onnx/op.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace tensorc::onnx {

namespace {

// Some exporters compute shapes in int32. With the requirement that no step wraps, that is the
// arithmetic of sizes, in which equal sizes are seen to be equal.
Expr AsSize(graph::Sizes& sizes, const Expr& value) {
  const DType type = value.type();
  if (value->is_index) return value;
  if (AsInt(value) && type != kUInt64) return Index(value->int_value);
  const bool is_step = value.kind() == ExprKind::kCast
                           ? value[0].type().is_signed()
                           : value.kind() >= ExprKind::kAdd && value.kind() <= ExprKind::kMax;
  if (!is_step || !type.is_signed()) return CastTo(kIndex, value);
  const Expr first = AsSize(sizes, value[0]);
  Expr wide = value.kind() == ExprKind::kCast
                  ? first
                  : MakeBinary(value.kind(), first, AsSize(sizes, value[1]));
  if (type != kIndex) {
    const Interval range = IntervalOf(type);
    sizes.Require(And(Le(Index(range.min), wide), Le(wide, Index(range.max))),
                  absl::StrCat("the size {} does not fit ", TypeName(type)), {wide});
  }
  return wide;
}

}  // namespace

Op::Op(Graph& graph, TensorReader& tensors, const NodeProto& node, int64_t opset,
       std::vector<Tensor> inputs)
    : graph_(graph),
      tensors_(tensors),
      node_(node),
      opset_(opset),
      inputs_(std::move(inputs)),
      outputs_(node.outputs.size()) {}

const Tensor& Op::operator[](size_t input) const {
  if (!Has(input)) Invalid("it lacks input ", input);
  return inputs_[input];
}

std::vector<Tensor> Op::Inputs() const {
  std::vector<Tensor> all = {(*this)[0]};
  for (size_t i = 1; i < inputs_.size(); ++i) all.push_back((*this)[i]);
  return all;
}

const Tensor& Op::OfRank(size_t input, int least, int most) const {
  const int rank = RankOf((*this)[input]);
  if (rank < least || rank > most) {
    Invalid("input ", input, " has ", rank, " dimensions, but needs ",
            least == most  ? ""
            : rank < least ? "at least "
                           : "at most ",
            rank < least ? least : most);
  }
  return inputs_[input];
}

Expr Op::ScalarAt(size_t input) const {
  const Tensor& tensor = (*this)[input];
  const Expr count = ProductOf(tensor->shape);
  sizes().Require(Eq(count, Index(1)), absl::StrCat("input ", input, " has {} elements, not one"),
                  {count});
  return graph_.At(tensor, Indices(tensor->shape.size(), Index(0)));
}

const Elements& Op::Known(size_t input) const {
  const graph::Node& node = graph_.NodeOf((*this)[input]);
  if (!node.elements) throw UnknownValues{node.tensor};
  return *node.elements;
}

Elements Op::KnownSizes(size_t input) const {
  if (!(*this)[input]->type.is_integer()) Invalid("input ", input, " must hold integers");
  Elements values;
  for (const Expr& value : Known(input)) values.push_back(Simplify(AsSize(sizes(), value)));
  return values;
}

std::vector<int64_t> Op::KnownInts(size_t input) const {
  std::vector<int64_t> values;
  for (const Expr& value : KnownSizes(input)) {
    if (!AsInt(value)) Unfixed("input ", input, " depends on a size that is not fixed");
    values.push_back(value->int_value);
  }
  return values;
}

std::vector<double> Op::KnownFloats(size_t input) const {
  std::vector<double> values;
  for (const Expr& value : Known(input)) {
    if (!IsLiteral(value)) Unfixed("input ", input, " depends on a size that is not fixed");
    values.push_back(Simplify(CastTo(kFloat64, value))->float_value);
  }
  return values;
}

const AttributeProto* Op::Find(Text name) {
  asked_.insert(name);
  const auto found = std::ranges::find(node_.attributes, name, &AttributeProto::name);
  return found == node_.attributes.end() ? nullptr : &*found;
}

int64_t Op::Int(Text name, std::optional<int64_t> otherwise) {
  const AttributeProto* attribute = Find(name);
  if (attribute == nullptr && otherwise) return *otherwise;
  if (attribute == nullptr || attribute->ints.size() != 1) {
    Invalid("it needs an integer for the attribute ", Quote(name));
  }
  return attribute->ints[0];
}

float Op::Float(Text name, float otherwise) {
  const AttributeProto* attribute = Find(name);
  if (attribute == nullptr) return otherwise;
  if (attribute->floats.size() != 1) Invalid("it needs a float for the attribute ", Quote(name));
  return attribute->floats[0];
}

Text Op::Choice(Text name, std::initializer_list<Text> allowed) {
  const AttributeProto* attribute = Find(name);
  if (attribute == nullptr) return *allowed.begin();
  if (std::ranges::count(allowed, attribute->text) == 0) {
    Unsupported("the value ", Quote(attribute->text), " of ", Quote(name), " is not supported");
  }
  return attribute->text;
}

std::optional<std::vector<int64_t>> Op::Ints(Text name) {
  const AttributeProto* attribute = Find(name);
  if (attribute == nullptr) return std::nullopt;
  if (!attribute->floats.empty()) Invalid("it needs integers for the attribute ", Quote(name));
  return attribute->ints;
}

std::optional<std::vector<int64_t>> Op::Ints(Text name, int64_t since, size_t input) {
  if (opset_ >= since) return Has(input) ? std::optional(KnownInts(input)) : std::nullopt;
  if (Has(input)) Invalid(Quote(name), " is an attribute before opset ", since, ", not an input");
  return Ints(name);
}

Tensor Op::TensorNamed(Text name) {
  const AttributeProto* attribute = Find(name);
  if (attribute == nullptr) return {};
  if (!attribute->tensor) Invalid("it needs a tensor for the attribute ", Quote(name));
  return tensors_.AddConstant(graph_, ParseTensor(*attribute->tensor));
}

void Op::Ignore(std::initializer_list<Text> names) { asked_.insert(names); }

void Op::RefuseUnreadAttributes() const {
  for (const AttributeProto& attribute : node_.attributes) {
    if (asked_.contains(attribute.name)) continue;
    Unsupported("the attribute ", Quote(attribute.name), " is not supported at opset ", opset_);
  }
}

void Op::SetOutput(size_t output, Tensor tensor) {
  if (output < outputs_.size()) outputs_[output] = std::move(tensor);
}

int AxisIn(int64_t axis, int rank) {
  if (axis < -rank || axis >= rank) Invalid("there is no axis ", axis, " among ", rank);
  return static_cast<int>(axis < 0 ? axis + rank : axis);
}

Axes AxesIn(const std::vector<int64_t>& axes, int rank) {
  Axes known;
  for (const int64_t axis : axes) {
    if (std::ranges::count(known, AxisIn(axis, rank)) > 0)
      Invalid("it names axis ", axis, " twice");
    known.push_back(AxisIn(axis, rank));
  }
  return known;
}

Tensor AlongAxis(Graph& graph, const Tensor& list, const Tensor& like, int axis) {
  if (graph::FixedCount(list->shape) == 1) return Reshape(graph, list, {});
  axis = AxisIn(axis, RankOf(like));
  return Reshape(graph, list, With(Shape(RankOf(like) - axis, Index(1)), 0, like->shape[axis]));
}

}  // namespace tensorc::onnx
