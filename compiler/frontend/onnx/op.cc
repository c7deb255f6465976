#include "compiler/frontend/onnx/op.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "compiler/graph/data_sizes.h"

namespace tensorc::onnx {

Op::Op(Context& context, const NodeProto& node, int64_t opset, Values inputs)
    : context_(context),
      graph_(context.graph()),
      node_(node),
      opset_(opset),
      given_(inputs),
      inputs_(std::move(inputs)),
      outputs_(node.outputs.size()) {}

const Tensor& Op::operator[](size_t input) const {
  if (!Has(input)) Invalid("it lacks input ", input);
  return inputs_[input].tensor();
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
  return (*this)[input];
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

Elements Op::AsSizes(size_t input) const {
  if (!(*this)[input]->type.is_integer()) Invalid("input ", input, " must hold integers");
  return ElementsAsSizes(graph_, (*this)[input]);
}

std::vector<int64_t> Op::KnownInts(size_t input) const {
  Known(input);
  std::vector<int64_t> values;
  for (const Expr& value : AsSizes(input)) {
    if (!AsInt(value)) Unfixed("input ", input, " depends on a size that is not fixed");
    values.push_back(value->int_value);
  }
  return values;
}

int64_t Op::KnownInt(size_t input) const {
  const std::vector<int64_t> values = KnownInts(input);
  if (values.size() != 1) Invalid("input ", input, " has ", values.size(), " elements, not one");
  return values[0];
}

Expr Op::ExtentAt(size_t input) const {
  return sizes().Extent(AsSize(graph_, CastTo(kIndex, ScalarAt(input))));
}

Elements Op::ListAt(size_t input, size_t count) const {
  RequireShape(input, {Index(static_cast<int64_t>(count))});
  if (const auto& known = graph_.NodeOf((*this)[input]).elements) return *known;
  Elements values;
  while (values.size() < count)
    values.push_back(graph_.At((*this)[input], {Index(std::ssize(values))}));
  return values;
}

void Op::RequireShape(size_t input, const Shape& shape) const {
  if (!Has(input)) return;
  const int rank = static_cast<int>(shape.size());
  for (int i = 0; i < rank; ++i) {
    sizes().RequireEqual(OfRank(input, rank, rank)->shape[i], sizes().Extent(shape[i]),
                         absl::StrCat("dimension ", i, " of input ", input, " and what it needs"));
  }
}

Tensor Op::Apply(Text name, Values inputs, std::vector<AttributeProto> attributes) const {
  const NodeProto node{.attributes = std::move(attributes)};
  Op other(context_, node, kNewestOpset, std::move(inputs));
  const Operator& known = *FindOperator(name);
  if (known.takes >= Takes::kWideAnything) other.Widen();
  const Tensor result = known.translate(other);
  return other.narrow_.is_void() ? result : Convert(graph_, result, other.narrow_);
}

void Op::Widen() {
  for (Value& input : inputs_) {
    if (input.kind != Value::Kind::kTensor) continue;
    const DType type = input.tensor()->type;
    if (!type.is_float() || type.bits != 16) continue;
    if (&input == inputs_.data()) narrow_ = type;
    input = Convert(graph_, input.tensor(), kFloat32);
  }
}

void Op::SetResult(size_t output, const Tensor& tensor) {
  SetOutput(output, narrow_.is_void() ? tensor : Convert(graph_, tensor, narrow_));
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
  const TensorProto tensor = ParseTensor(*attribute->tensor);
  code_ = FindCode(tensor.type);
  return context_.AddConstant(tensor);
}

Values Op::Run(Text name, const Values& inputs) {
  const AttributeProto* attribute = Find(name);
  if (attribute == nullptr || !attribute->graph)
    Invalid("it needs a graph for the attribute ", Quote(name));
  return context_.Run(ParseGraph(*attribute->graph), inputs);
}

Saturation Op::SaturationAsAsked() {
  constexpr int64_t kClampsInfinitySince = 24;
  if (!Flag("saturate", true)) return Saturation::kNone;
  return opset_ >= kClampsInfinitySince ? Saturation::kOfAll : Saturation::kOfFinite;
}

void Op::Ignore(std::initializer_list<Text> names) { asked_.insert(names); }

void Op::RefuseUnreadAttributes() const {
  for (const AttributeProto& attribute : node_.attributes) {
    if (asked_.contains(attribute.name)) continue;
    Unsupported("the attribute ", Quote(attribute.name), " is not supported at opset ", opset_);
  }
}

void Op::SetOutput(size_t output, Value value) {
  if (code_ != nullptr) value.code = code_;
  if (output < outputs_.size()) outputs_[output] = std::move(value);
}

const Operator* FindOperator(Text name) {
  for (const std::span<const Operator> table :
       {ElementwiseOperators(), ShapeOperators(),          IndexingOperators(),
        ReductionOperators(),   ProductOperators(),        AttentionOperators(),
        WindowOperators(),      ResizeOperators(),         QuantizedOperators(),
        SequenceOperators(),    ControlOperators(),        SignalOperators(),
        RandomOperators(),      SelectionOperators(),      RecurrentOperators(),
        SamplingOperators(),    PackingOperators(),        LossOperators(),
        FusedOperators(),       FusedAttentionOperators(), QLinearOperators(),
        BlockwiseOperators()}) {
    const auto found = std::ranges::find(table, name, &Operator::name);
    if (found != table.end()) return &*found;
  }
  return nullptr;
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
