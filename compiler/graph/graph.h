// A model as tensors, each defined once from earlier ones. No node names an operator: its meaning
// is an expression or a loop nest of the IR, so the interpreter and every back end run any graph.
//
// Four things happen while a graph is built. Equal definitions give one tensor. A view, which is a
// tensor that only picks elements of another, is replaced by its definition wherever it is read.
// An axis that a reshape has merged is taken apart again where that keeps the order of memory.
// And a small tensor that depends on constants and sizes alone is evaluated, so that the arithmetic
// of shapes leaves no trace.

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

// Past any extent, and yet safe to add to one. A data size goes no further.
inline constexpr int64_t kFar = int64_t{1} << 50;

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
  // The tensors of these two are empty.
  kSize,     // Gives the one element of its operand to `size`.
  kControl,  // A branch or a loop, whose regions come before it.
  kPassed,   // What a kControl passes into a region or out of it.
};

struct Control;

// How the axes of a tensor lie in memory.
enum class AxisOrder : bool { kLikeOperands, kAsWritten };

// Where an algorithm of several steps wants one of them.
enum class Keeping : uint8_t {
  kAnywhere,
  kWithReader,   // In the same kernel.
  kPrecomputed,  // In the module, even if it is larger than the constants that it comes from.
};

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
  Keeping keeping = Keeping::kAnywhere;
  bool has_shared_axis =
      false;  // See FindSharedAxis. Up to the next product, readers keep its parts.

  Stmt body;

  Var size;
  std::shared_ptr<const Control> control;
  int epoch = 0;  // The one that it starts, if any.

  int region = 0;
  bool is_held = false;       // It has memory of its own, which a kControl takes over.
  std::vector<int> operands;  // The nodes that it reads, each once.
  // Its elements in row-major order, as expressions of sizes, if they are few and known.
  std::optional<std::vector<Expr>> elements;

  // A part of `value`, for one element.
  Expr At(const Expr& part, const Indices& indices) const;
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
  void Keep(const Tensor& tensor, Keeping keeping) { nodes_[IndexOf(tensor)].keeping = keeping; }

  // `value` as a data size. It is an integer or a bool of elements at fixed places.
  Expr AddSize(const Expr& value, bool may_be_negative = true);

  // For control.h. A region is the nodes that run together: a side of a branch, or a loop's body.
  // Region 0 is the whole model. The new one has the nodes that `fill` adds.
  int AddRegion(const Expr& assumed, absl::FunctionRef<void()> fill);
  // Gives a node with the elements of `tensor` that `is_held`, which is a copy if need be.
  int Hold(const Tensor& tensor, bool must_copy);
  Tensor AddPassed(DType type, const Shape& shape, int from);
  int AddControl(std::shared_ptr<const Control> control, std::vector<int> operands, int epoch);

  // An element, for the definition of another tensor.
  Expr At(const Tensor& tensor, const Indices& indices) const;

  // Of the nodes and requirements that follow.
  void set_label(const std::string& label);
  const std::string& label() const { return label_; }

  Sizes& sizes() { return sizes_; }
  const Sizes& sizes() const { return sizes_; }
  const Sizes& SizesIn(int region) const {
    return region == region_ ? sizes_ : region_sizes_[region];
  }
  int num_regions() const { return static_cast<int>(region_sizes_.size()); }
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
  // Defines `node` with two axes in place of one, and gives a view that joins them.
  Tensor DefineSplit(const Node& node, int axis, const Expr& outer, const Expr& inner);
  Tensor Append(Node node);
  Tensor FindOrAppend(Node node);
  // A node that a kernel writes in the current region, with its axes as written.
  int Materialize(const Tensor& tensor, bool must_copy);

  Sizes sizes_;
  int region_ = 0;
  std::vector<int> outer_regions_;
  std::deque<Sizes> region_sizes_ = {{}};  // Of those that are not current.
  std::unordered_map<Expr, Var, ExprHash, ExprEqual> data_sizes_;
  // Maps and reductions by their values, written in `common_axes_`.
  std::unordered_multimap<Expr, int, ExprHash, ExprEqual> by_value_;
  std::vector<Var> common_axes_;
  std::deque<Node> nodes_;
  std::vector<std::vector<int>> likely_layouts_;  // A node that becomes an output loses its own.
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
