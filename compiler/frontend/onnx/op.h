// One node of a model while it is translated, and the table of what translates each operator.

#ifndef TENSORC_COMPILER_FRONTEND_ONNX_OP_H_
#define TENSORC_COMPILER_FRONTEND_ONNX_OP_H_

#include <set>
#include <span>

#include "compiler/frontend/onnx/model.h"
#include "compiler/graph/arithmetic.h"
#include "compiler/ir/limits.h"

namespace tensorc::onnx {

using graph::Axes;
using graph::Elements;
using graph::Graph;
using graph::Indices;
using graph::Invalid;
using graph::Shape;
using graph::Tensor;
using graph::Unfixed;
using graph::Unsupported;

// Lists of expressions and math functions do not lead a call into the graph's namespace.
using graph::From;
using graph::Joined;
using graph::Math;
using graph::Number;
using graph::Part;
using graph::Quotient;
using graph::RankOf;
using graph::With;

// Thrown where a shape depends on the values of `tensor`, which only a call would give.
struct UnknownValues {
  Tensor tensor;
};

// Every method throws a graph::Refusal for what is missing or of the wrong kind.
class Op {
 public:
  // An input that the node omits is null.
  Op(Graph& graph, TensorReader& tensors, const NodeProto& node, int64_t opset,
     std::vector<Tensor> inputs);

  Graph& graph() const { return graph_; }
  graph::Sizes& sizes() const { return graph_.sizes(); }
  int64_t opset() const { return opset_; }

  bool Has(size_t input) const { return input < inputs_.size() && inputs_[input]; }
  const Tensor& operator[](size_t input) const;
  std::vector<Tensor> Inputs() const;
  const Tensor& OfRank(size_t input, int least, int most = kMaxRank) const;
  // The one element of an input, which may come with the call.
  Expr ScalarAt(size_t input) const;

  // The elements of an input that decides a shape. Each may throw UnknownValues.
  const Elements& Known(size_t input) const;
  Elements KnownSizes(size_t input) const;
  std::vector<int64_t> KnownInts(size_t input) const;
  std::vector<double> KnownFloats(size_t input) const;

  // Attributes. With no `otherwise`, the node must have it.
  int64_t Int(Text name, std::optional<int64_t> otherwise = {});
  bool Flag(Text name, bool otherwise = false) { return Int(name, otherwise ? 1 : 0) != 0; }
  float Float(Text name, float otherwise);
  // One of `allowed`, of which the first is the default.
  Text Choice(Text name, std::initializer_list<Text> allowed);
  std::optional<std::vector<int64_t>> Ints(Text name);
  // A list that was an attribute until the opset `since`, and has been an input from then on.
  std::optional<std::vector<int64_t>> Ints(Text name, int64_t since, size_t input);
  // Null if it is absent.
  Tensor TensorNamed(Text name);
  const AttributeProto* Find(Text name);
  // For those that cannot change a result.
  void Ignore(std::initializer_list<Text> names);
  // An attribute that nothing asked for may have a meaning that the translation lacks.
  void RefuseUnreadAttributes() const;

  size_t num_outputs() const { return node_.outputs.size(); }
  bool Wants(size_t output) const {
    return output < num_outputs() && !node_.outputs[output].empty();
  }
  void SetOutput(size_t output, Tensor tensor);
  const std::vector<Tensor>& outputs() const { return outputs_; }

 private:
  Graph& graph_;
  TensorReader& tensors_;
  const NodeProto& node_;
  int64_t opset_;
  std::vector<Tensor> inputs_;
  std::vector<Tensor> outputs_;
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
  kWideNumbers,
  kWideFloats,
};

struct Operator {
  Text name;  // After its domain and a dot, unless it is the standard's own.
  Takes takes;
  size_t most_inputs;
  Tensor (*translate)(Op&);  // Gives the first output, and sets any others.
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

// Conv with no bias, with the node's attributes.
Tensor ConvolveAsAsked(Op& op, const Tensor& input, const Tensor& weights);
// A list with a value for each position along `axis`, or a single value, in a shape that
// broadcasts to `like`.
Tensor AlongAxis(Graph& graph, const Tensor& list, const Tensor& like, int axis);

}  // namespace tensorc::onnx

#endif  // TENSORC_COMPILER_FRONTEND_ONNX_OP_H_
