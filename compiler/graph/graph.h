// A model as tensors, each defined once from earlier ones. No node names an operator: its meaning
// is an expression or a loop nest of the IR, so the interpreter and every back end run any graph.
//
// Two things happen while a graph is built. A view, which is a tensor that only picks elements of
// another, is replaced by its definition wherever it is read. And a small tensor that depends on
// constants and sizes alone is evaluated, so that the arithmetic of shapes leaves no trace.

#ifndef TENSORC_COMPILER_GRAPH_GRAPH_H_
#define TENSORC_COMPILER_GRAPH_GRAPH_H_

#include <deque>
#include <optional>
#include <string_view>

#include "compiler/graph/refusal.h"
#include "compiler/graph/sizes.h"
#include "compiler/ir/ops.h"

namespace tensorc::graph {

// The buffer is the tensor's identity, type and shape. How it lies in memory is decided later.
using Tensor = Buffer;
using Indices = std::vector<Expr>;

// Compact elements, at any alignment, which `owner` keeps alive.
struct Bytes {
  std::string_view view;
  std::shared_ptr<const void> owner;

  static Bytes Owning(std::string bytes);
};

enum class NodeKind : uint8_t {
  kInput,
  kConstant,
  kMap,        // Each element is `value`.
  kReduction,  // Each element is `value`, combined over the reduced axes.
  kRoutine,    // `body` writes the tensor: a scatter, a scan, a sort.
};

// How the axes of a tensor lie in memory.
enum class AxisOrder : bool { kLikeOperands, kAsWritten };

struct Node {
  Tensor tensor;
  NodeKind kind = NodeKind::kInput;
  std::string label;  // The operator of the model that it is part of.

  Bytes bytes;  // Of a constant.

  std::vector<Var> axes;  // One for each dimension, then one for each of `reduced`.
  Shape reduced;
  ExprKind combine = ExprKind::kAdd;  // Or kMul, kMin or kMax.
  Expr value;
  AxisOrder order = AxisOrder::kLikeOperands;

  Stmt body;

  std::vector<int> operands;  // The nodes that it reads, each once.
  // Its elements in row-major order, as expressions of sizes, if they are few and known.
  std::optional<std::vector<Expr>> elements;
};

struct Output {
  std::string name;
  int node;
};

// Every method may throw a Refusal.
class Graph {
 public:
  // Only tensors of up to this many elements are evaluated.
  static constexpr int64_t kMostKnownElements = 64;

  Tensor AddInput(std::string name, DType type, Shape shape);
  Tensor AddConstant(DType type, const std::vector<int64_t>& shape, Bytes bytes);
  // From expressions of sizes, which are as many as the shape has elements.
  Tensor AddElements(DType type, const std::vector<int64_t>& shape, std::vector<Expr> elements);
  Tensor AddMap(const Shape& shape, absl::FunctionRef<Expr(const Indices&)> value,
                AxisOrder order = AxisOrder::kLikeOperands);
  Tensor AddReduction(ExprKind combine, const Shape& shape, const Shape& reduced,
                      absl::FunctionRef<Expr(const Indices&, const Indices& reduced)> value,
                      AxisOrder order = AxisOrder::kLikeOperands);
  // `body` must write every element before it reads it.
  Tensor AddRoutine(DType type, const Shape& shape, absl::FunctionRef<Stmt(const Tensor&)> body);
  void AddOutput(std::string name, const Tensor& tensor);

  // An element, for the definition of another tensor.
  Expr At(const Tensor& tensor, const Indices& indices) const;

  // Of the nodes and requirements that follow.
  void set_label(const std::string& label);

  Sizes& sizes() { return sizes_; }
  const Sizes& sizes() const { return sizes_; }
  // Operands come before the nodes that read them.
  const std::deque<Node>& nodes() const { return nodes_; }
  int IndexOf(const Tensor& tensor) const { return index_.at(tensor); }
  const Node& NodeOf(const Tensor& tensor) const { return nodes_[IndexOf(tensor)]; }
  const std::vector<Output>& outputs() const { return outputs_; }

  // The inputs on whose values `tensor` depends; none if that takes more than `most_nodes` to tell.
  std::vector<Tensor> InputsBehind(const Tensor& tensor, size_t most_nodes = SIZE_MAX) const;

 private:
  Tensor NewTensor(DType type, const Shape& shape, std::string name = "t");
  Tensor Define(Node node, const Shape& shape, absl::FunctionRef<Expr(const Indices&)> value);
  Tensor Append(Node node);

  Sizes sizes_;
  std::deque<Node> nodes_;
  std::unordered_map<Tensor, int> index_;
  std::vector<Output> outputs_;
  std::string label_;
};

inline int RankOf(const Tensor& tensor) { return static_cast<int>(tensor->shape.size()); }
// The number of elements, if every extent is a literal and their product fits.
std::optional<int64_t> FixedCount(const Shape& shape);
Shape ShapeOf(const std::vector<int64_t>& extents);
// The position of an element in row-major order.
Expr RowMajor(const Indices& indices, const Shape& shape);
// What `combine` leaves unchanged.
Expr IdentityOf(ExprKind combine, DType type);

}  // namespace tensorc::graph

#endif  // TENSORC_COMPILER_GRAPH_GRAPH_H_
