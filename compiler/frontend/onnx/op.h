// One node of a model while it is translated, and the table of what translates each operator.

#ifndef TENSORC_COMPILER_FRONTEND_ONNX_OP_H_
#define TENSORC_COMPILER_FRONTEND_ONNX_OP_H_

#include <set>
#include <span>

#include "compiler/frontend/onnx/model.h"
#include "compiler/frontend/onnx/value.h"
#include "compiler/graph/arithmetic.h"
#include "compiler/graph/windows.h"
#include "compiler/ir/limits.h"

namespace tensorc::onnx {

inline constexpr int64_t kOldestOpset = 7;
inline constexpr int64_t kNewestOpset = 29;

using graph::Axes;
using graph::Elements;
using graph::Indices;
using graph::Invalid;
using graph::Shape;
using graph::Unfixed;
using graph::Unsupported;

// Lists of expressions and math functions do not lead a call into the graph's namespace.
using graph::From;
using graph::Inserted;
using graph::Joined;
using graph::kFar;
using graph::Math;
using graph::Number;
using graph::Part;
using graph::Quotient;
using graph::RankOf;
using graph::With;
using graph::Without;

// Thrown where a shape depends on the values of `tensor`, which only a call would give.
struct UnknownValues {
  Tensor tensor;
};

// What an operator needs of the model around it.
class Context {
 public:
  virtual ~Context() = default;

  virtual Graph& graph() = 0;
  virtual Tensor AddConstant(const TensorProto& tensor) = 0;
  // Translates a graph that sees the names of the current one, and gives its outputs.
  virtual Values Run(const GraphProto& body, const Values& inputs) = 0;
  // For a branch that has to be compiled with one side: the number of this guess, and the side.
  virtual std::pair<int, bool> GuessSide() = 0;
};

// Every method throws a graph::Refusal for what is missing or of the wrong kind.
class Op {
 public:
  Op(Context& context, const NodeProto& node, int64_t opset, Values inputs);

  Context& context() const { return context_; }
  Graph& graph() const { return graph_; }
  graph::Sizes& sizes() const { return graph_.sizes(); }
  int64_t opset() const { return opset_; }

  size_t num_inputs() const { return inputs_.size(); }
  bool Has(size_t input) const { return ValueAt(input).kind != Value::Kind::kNothing; }
  const Value& ValueAt(size_t input) const {
    return input < inputs_.size() ? inputs_[input] : nothing_;
  }
  const Tensor& operator[](size_t input) const;
  // As it came, before `Widen`.
  const Tensor& Narrow(size_t input) const { return given_[input].tensor(); }
  const Code* CodeOf(size_t input) const { return ValueAt(input).code; }
  std::vector<Tensor> Inputs() const;
  const Tensor& OfRank(size_t input, int least, int most = kMaxRank) const;
  // Of an input that may be omitted.
  void RequireShape(size_t input, const Shape& shape) const;
  // The one element of an input, which may come with the call. As an extent; or `count` of them.
  Expr ScalarAt(size_t input) const;
  Expr ExtentAt(size_t input) const;
  Elements ListAt(size_t input, size_t count) const;

  // The elements of an input that decides extents, which may come with the call.
  Elements AsSizes(size_t input) const;
  // Those of one that decides a rank or which code runs. Each may throw UnknownValues.
  const Elements& Known(size_t input) const;
  std::vector<int64_t> KnownInts(size_t input) const;
  int64_t KnownInt(size_t input) const;

  // Attributes. With no `otherwise`, the node must have it.
  int64_t Int(Text name, std::optional<int64_t> otherwise = {});
  bool Flag(Text name, bool otherwise = false) { return Int(name, otherwise ? 1 : 0) != 0; }
  float Float(Text name, float otherwise);
  // One of `allowed`, of which the first is the default.
  Text Choice(Text name, std::initializer_list<Text> allowed);
  std::optional<std::vector<int64_t>> Ints(Text name);
  // A list that was an attribute until the opset `since`, and has been an input from then on.
  std::optional<std::vector<int64_t>> Ints(Text name, int64_t since, size_t input);
  // Null if it is absent. The outputs take its code.
  Tensor TensorNamed(Text name);
  // The first output of another operator, at the newest opset.
  Tensor Apply(Text name, Values inputs, std::vector<AttributeProto> attributes = {}) const;
  // Translates the graph that the attribute holds.
  Values Run(Text name, const Values& inputs);
  const AttributeProto* Find(Text name);
  // What `saturate` asks for, at this opset.
  Saturation SaturationAsAsked();
  // For those that cannot change a result.
  void Ignore(std::initializer_list<Text> names);
  // An attribute that nothing asked for may have a meaning that the translation lacks.
  void RefuseUnreadAttributes() const;

  size_t num_outputs() const { return node_.outputs.size(); }
  bool Wants(size_t output) const {
    return output < num_outputs() && !node_.outputs[output].empty();
  }
  // For the outputs that are set from now on.
  void SetCode(const Code* code) { code_ = code; }
  void SetOutput(size_t output, Value value);
  // For an output of the first input's type, to which it is rounded if that was widened.
  void SetResult(size_t output, const Tensor& tensor);
  // Makes inputs of 16-bit floats float32.
  void Widen();
  const std::vector<std::optional<Value>>& outputs() const { return outputs_; }

 private:
  Context& context_;
  Graph& graph_;
  const NodeProto& node_;
  int64_t opset_;
  Values given_;
  Values inputs_;
  Value nothing_;
  DType narrow_ = kVoid;  // What the first input was before it was widened.
  const Code* code_ = nullptr;
  std::vector<std::optional<Value>> outputs_;
  std::set<Text> asked_;
};

// From 0, for an axis that may count from the end.
int AxisIn(int64_t axis, int rank);
// Refuses one that is named twice.
Axes AxesIn(const std::vector<int64_t>& axes, int rank);

// What the first input may hold.
enum class Takes : uint8_t {
  kAnything,
  kNumbers,
  kFloats,
  kIntegers,
  kBools,
  // The same, but 16-bit floats are computed in float32 and rounded at the end.
  kWideAnything,
  kWideNumbers,
  kWideFloats,
};

struct Operator {
  Text name;  // After its domain and a dot, unless it is the standard's own.
  Takes takes;
  size_t most_inputs;
  Tensor (*translate)(Op&);  // Sets its outputs, but may give the first instead.
};
inline constexpr size_t kAnyNumber = std::numeric_limits<size_t>::max();

std::span<const Operator> ElementwiseOperators();
std::span<const Operator> ShapeOperators();
std::span<const Operator> IndexingOperators();
std::span<const Operator> ReductionOperators();
std::span<const Operator> ProductOperators();
std::span<const Operator> AttentionOperators();
std::span<const Operator> WindowOperators();
std::span<const Operator> ResizeOperators();
std::span<const Operator> QuantizedOperators();
std::span<const Operator> QLinearOperators();
std::span<const Operator> BlockwiseOperators();
std::span<const Operator> SequenceOperators();
std::span<const Operator> ControlOperators();
std::span<const Operator> SignalOperators();
std::span<const Operator> RandomOperators();
std::span<const Operator> SelectionOperators();
std::span<const Operator> RecurrentOperators();
std::span<const Operator> SamplingOperators();
std::span<const Operator> PackingOperators();
std::span<const Operator> LossOperators();
std::span<const Operator> FusedOperators();
std::span<const Operator> FusedAttentionOperators();

// Null if there is none.
const Operator* FindOperator(Text name);

// The window of Conv, and Conv with no bias, with the node's attributes.
graph::Window WindowAsAsked(Op& op, const Tensor& input, const Tensor& weights);
Tensor ConvolveAsAsked(Op& op, const Tensor& input, const Tensor& weights);
// The three results of DynamicQuantizeLinear.
Tensors QuantizedByRange(Graph& graph, const Tensor& input);
// A list with a value for each position along `axis`, or a single value, in a shape that
// broadcasts to `like`.
Tensor AlongAxis(Graph& graph, const Tensor& list, const Tensor& like, int axis);

}  // namespace tensorc::onnx

#endif  // TENSORC_COMPILER_FRONTEND_ONNX_OP_H_
