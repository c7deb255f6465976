#include "compiler/graph/graph.h"

#include <algorithm>
#include <set>

#include "absl/cleanup/cleanup.h"
#include "compiler/graph/fold.h"
#include "compiler/graph/layout.h"
#include "compiler/graph/quantized.h"
#include "compiler/graph/views.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/typing.h"

namespace tensorc::graph {
namespace {

// A view with longer indices is computed, so that a chain of them cannot grow without bound.
constexpr int32_t kLargestView = 96;

bool IsView(const Node& node) {
  if (node.kind != NodeKind::kMap || node.value->size > kLargestView) return false;
  if (!node.value->reads_memory) return node.value->operands.empty() || node.value->is_index;
  return node.value.kind() == ExprKind::kLoad &&
         std::ranges::all_of(node.value->operands, [](const Expr& e) { return e->is_index; });
}

// elements[position], for a position in [begin, end).
Expr Choose(const std::vector<Expr>& elements, const Expr& position, size_t begin, size_t end) {
  if (end - begin == 1) return elements[begin];
  const size_t middle = (begin + end) / 2;
  return Select(Lt(position, Index(static_cast<int64_t>(middle))),
                Choose(elements, position, begin, middle), Choose(elements, position, middle, end));
}

}  // namespace

Bytes Bytes::Owning(std::string bytes) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return {*owner, owner};
}

Expr Node::At(const Expr& part, const Indices& indices) const {
  VarMap values;
  for (size_t i = 0; i < indices.size(); ++i) values[axes[i]] = indices[i];
  return Substitute(part, values);
}

void Graph::set_label(const std::string& label) {
  label_ = label;
  sizes_.set_context(label);
}

Tensor Graph::NewTensor(DType type, const Shape& shape, std::string name) {
  if (std::ssize(shape) > kMaxRank) Unsupported("a tensor has more than ", kMaxRank, " dimensions");
  BufferNode node{.name = std::move(name), .type = type};
  int64_t bytes = type.bytes();
  for (const Expr& extent : shape) {
    node.shape.push_back(sizes_.Extent(extent));
    const int64_t factor = std::max<int64_t>(AsInt(node.shape.back()).value_or(1), 1);
    if (__builtin_mul_overflow(bytes, factor, &bytes) || bytes >> 48 != 0) {
      Invalid("a tensor of the shape ", ShapeText(shape), " is too large");
    }
  }
  Expr count = MakeFloat(kFloat64, 1);
  for (const Expr& extent : node.shape) count = count * CastTo(kFloat64, extent);
  // Data can hold any number, and the arithmetic of sizes must not wrap.
  if (std::ranges::count_if(node.shape, [&](const Expr& e) { return sizes_.DependsOnData(e); }) >
      1) {
    sizes_.Require(Lt(count, MakeFloat(kFloat64, 0x1p48)), "a tensor would be too large");
  }
  return Tensor(std::move(node));
}

Tensor Graph::Append(Node node) {
  node.label = label_;
  node.region = region_;
  const auto add_operand = [&](const Expr& expr) {
    const auto operand = expr->buffer ? index_.find(expr->buffer) : index_.end();
    if (operand != index_.end() && std::ranges::count(node.operands, operand->second) == 0) {
      node.operands.push_back(operand->second);
    }
  };
  if (node.value) ForEachExpr(node.value, add_operand);
  if (node.body) ForEachExpr(node.body, add_operand);
  likely_layouts_.push_back(ChooseLayout(*this, node, likely_layouts_));
  index_[node.tensor] = static_cast<int>(nodes_.size());
  return nodes_.emplace_back(std::move(node)).tensor;
}

Tensor Graph::AddInput(std::string name, DType type, Shape shape) {
  return Append({.tensor = NewTensor(type, shape, std::move(name)), .kind = NodeKind::kInput});
}

Tensor Graph::AddConstant(DType type, const std::vector<int64_t>& shape, Bytes bytes) {
  Node node{.tensor = NewTensor(type, ShapeOf(shape)), .kind = NodeKind::kConstant};
  const int64_t count = *FixedCount(node.tensor->shape);
  if (std::ssize(bytes.view) != count * type.bytes()) {
    Invalid("a tensor of ", TypeName(type), ShapeText(node.tensor->shape), " needs ",
            count * type.bytes(), " bytes, but has ", bytes.view.size());
  }
  const auto is_truth = [](char byte) { return byte == 0 || byte == 1; };
  if (type.is_bool() && !std::ranges::all_of(bytes.view, is_truth)) {
    Invalid("a tensor of bools holds a byte that is neither 0 nor 1");
  }
  node.bytes = std::move(bytes);
  if (count <= kMostKnownElements) {
    node.elements.emplace();
    for (int64_t i = 0; i < count; ++i) node.elements->push_back(ElementOfConstant(node, i));
  }
  return Append(std::move(node));
}

Tensor Graph::AddElements(DType type, const std::vector<int64_t>& shape,
                          std::vector<Expr> elements) {
  if (std::ranges::all_of(elements, IsLiteral)) {
    return AddConstant(type, shape, Bytes::Owning(BytesOfLiterals(elements)));
  }
  Node node{.tensor = NewTensor(type, ShapeOf(shape)), .kind = NodeKind::kMap};
  for (size_t i = 0; i < shape.size(); ++i) node.axes.push_back(IndexVar("i"));
  node.value = Choose(elements, RowMajor(node.axes, node.tensor->shape), 0, elements.size());
  node.elements = std::move(elements);
  return FindOrAppend(std::move(node));
}

Tensor Graph::Define(Node node, const Shape& shape, absl::FunctionRef<Expr(const Indices&)> value) {
  Shape extents = NewTensor(kBool, shape)->shape;
  node.reduced = NewTensor(kBool, node.reduced)->shape;
  extents.insert(extents.end(), node.reduced.begin(), node.reduced.end());
  for (size_t i = 0; i < extents.size(); ++i) node.axes.push_back(IndexVar("i"));
  node.value = value(node.axes);
  // A product reads each element many times, and a view must stay one.
  if (node.value.kind() != (node.kind == NodeKind::kMap ? ExprKind::kLoad : ExprKind::kMul))
    node.value = WithStepsInlined(*this, node.value);
  const DType type = node.value.type();
  node.tensor = NewTensor(type, {extents.begin(), extents.begin() + std::ssize(shape)});
  std::optional<MergedAxis> merged;
  if (std::ranges::any_of(extents, [](const Expr& extent) { return IsInt(extent, 0); })) {
    node.value = IdentityOf(node.combine, type);
    node.kind = NodeKind::kMap;
    node.reduced.clear();
    node.axes.resize(shape.size());
  } else {
    Facts& facts = sizes_.facts();
    const FactScope scope(facts);
    for (size_t i = 0; i < extents.size(); ++i) facts.AddLoop(node.axes[i], Index(0), extents[i]);
    node.value = facts.Simplify(node.value);
    const bool only_picks = node.kind == NodeKind::kMap && node.value.kind() == ExprKind::kLoad;
    if (!only_picks && std::ssize(extents) < kMaxRank) {
      merged = FindSharedAxis(*this, node);
      const bool follows = AnyExpr(node.value, [&](const Expr& load) {
        return load->buffer && NodeOf(load->buffer).has_shared_axis;
      });
      const bool is_product =
          node.kind == NodeKind::kReduction && node.value.kind() == ExprKind::kMul;
      node.has_shared_axis |= is_product ? merged && !follows : follows;
      if (!merged) merged = FindMergedAxis(*this, node, likely_layouts_, facts);
    }
  }
  if (std::optional<std::vector<Expr>> elements = Evaluate(*this, node)) {
    std::vector<int64_t> fixed;
    for (const Expr& extent : node.tensor->shape) fixed.push_back(extent->int_value);
    return AddElements(type, fixed, *std::move(elements));
  }
  return merged ? DefineSplit(node, merged->axis, merged->outer, merged->inner)
                : FindOrAppend(std::move(node));
}

Tensor Graph::DefineSplit(const Node& node, int axis, const Expr& outer, const Expr& inner) {
  const bool is_reduced = axis >= RankOf(node.tensor);
  const int rank = RankOf(node.tensor) + (is_reduced ? 0 : 1);
  const Shape extents =
      Inserted(With(Joined(node.tensor->shape, node.reduced), axis, inner), axis, outer);
  const auto value = [&](const Indices& at) {
    return node.At(node.value, With(Without(at, axis), axis, at[axis] * inner + at[axis + 1]));
  };
  const Tensor split = Define({.kind = node.kind,
                               .reduced = From(extents, rank),
                               .combine = node.combine,
                               .order = node.order,
                               .has_shared_axis = node.has_shared_axis},
                              Part(extents, 0, rank), value);
  if (is_reduced) return split;
  return AddMap(node.tensor->shape, [&](const Indices& at) {
    return At(split,
              Inserted(With(at, axis, FloorMod(at[axis], inner)), axis, FloorDiv(at[axis], inner)));
  });
}

Tensor Graph::FindOrAppend(Node node) {
  VarMap common;
  for (size_t i = 0; i < node.axes.size(); ++i) {
    if (i == common_axes_.size()) common_axes_.push_back(IndexVar("i"));
    common[node.axes[i]] = common_axes_[i];
  }
  const Expr value = Substitute(node.value, common);
  for (auto [entry, end] = by_value_.equal_range(value); entry != end; ++entry) {
    const Node& other = nodes_[entry->second];
    if (other.combine == node.combine && other.order == node.order &&
        Equal(other.reduced, node.reduced) && Equal(other.tensor->shape, node.tensor->shape) &&
        (other.region == region_ || std::ranges::count(outer_regions_, other.region) > 0)) {
      return other.tensor;
    }
  }
  by_value_.emplace(value, nodes_.size());
  return Append(std::move(node));
}

Tensor Graph::AddMap(const Shape& shape, absl::FunctionRef<Expr(const Indices&)> value,
                     AxisOrder order) {
  return Define({.kind = NodeKind::kMap, .order = order}, shape, value);
}

Tensor Graph::AddReduction(ExprKind combine, const Shape& shape, const Shape& reduced,
                           absl::FunctionRef<Expr(const Indices&, const Indices&)> value,
                           AxisOrder order) {
  const auto of_all_axes = [&](const Indices& axes) {
    const auto first_reduced = axes.begin() + std::ssize(shape);
    return value({axes.begin(), first_reduced}, {first_reduced, axes.end()});
  };
  const NodeKind kind = reduced.empty() ? NodeKind::kMap : NodeKind::kReduction;
  return Define({.kind = kind, .reduced = reduced, .combine = combine, .order = order}, shape,
                of_all_axes);
}

Tensor Graph::AddRoutine(DType type, const Shape& shape,
                         absl::FunctionRef<Stmt(const Tensor&)> body) {
  const Tensor tensor = NewTensor(type, shape);
  return Append({.tensor = tensor,
                 .kind = NodeKind::kRoutine,
                 .order = AxisOrder::kAsWritten,
                 .body = body(tensor)});
}

int Graph::Materialize(const Tensor& tensor, bool must_copy) {
  int index = IndexOf(tensor);
  const Node& node = nodes_[index];
  if (must_copy || (!node.value && !node.body) || node.is_held || node.region != region_) {
    Node copy{.tensor = NewTensor(tensor->type, tensor->shape), .kind = NodeKind::kMap};
    for (int i = 0; i < RankOf(tensor); ++i) copy.axes.push_back(IndexVar("i"));
    copy.value = At(tensor, copy.axes);
    index = IndexOf(Append(std::move(copy)));
  }
  nodes_[index].order = AxisOrder::kAsWritten;
  return index;
}

void Graph::AddOutput(std::string name, const Tensor& tensor) {
  const bool is_taken = std::ranges::count(outputs_, IndexOf(tensor), &Output::node) > 0;
  outputs_.push_back({std::move(name), Materialize(tensor, is_taken)});
}

Expr Graph::AddSize(const Expr& value, bool may_be_negative) {
  if (const auto known = data_sizes_.find(value);
      known != data_sizes_.end() && sizes_.Knows(known->second)) {
    return known->second;
  }
  Expr wide = CastTo(kIndex, value.type() == kUInt64 ? Min(value, Constant(kUInt64, kFar)) : value);
  wide = Max(Min(wide, Index(kFar)), Index(may_be_negative ? -kFar : 0));
  const Tensor scalar =
      Append({.tensor = NewTensor(kIndex, {}), .kind = NodeKind::kMap, .value = wide});
  const int epoch = sizes_.StartEpoch();
  const Var size = data_sizes_[value] = sizes_.FromData(may_be_negative);
  Append({.tensor = NewTensor(kIndex, {Index(0)}),
          .kind = NodeKind::kSize,
          .size = size,
          .epoch = epoch,
          .operands = {IndexOf(scalar)}});
  return size;
}

int Graph::AddRegion(const Expr& assumed, absl::FunctionRef<void()> fill) {
  const int outer = std::exchange(region_, num_regions());
  const int inner = region_;
  region_sizes_.emplace_back();
  outer_regions_.push_back(outer);
  region_sizes_[outer] = std::exchange(sizes_, sizes_.Nested(assumed));
  // A caller may survive a refusal, and leave the region unused.
  const absl::Cleanup leave = [&] {
    region_sizes_[inner] = std::exchange(sizes_, region_sizes_[outer]);
    region_ = outer;
    outer_regions_.pop_back();
  };
  fill();
  return inner;
}

int Graph::Hold(const Tensor& tensor, bool must_copy) {
  const int index = Materialize(tensor, must_copy);
  nodes_[index].is_held = true;
  return index;
}

Tensor Graph::AddPassed(DType type, const Shape& shape, int from) {
  return Append({.tensor = NewTensor(type, shape), .kind = NodeKind::kPassed, .operands = {from}});
}

int Graph::AddControl(std::shared_ptr<const Control> control, std::vector<int> operands,
                      int epoch) {
  return IndexOf(Append({.tensor = NewTensor(kIndex, {Index(0)}),
                         .kind = NodeKind::kControl,
                         .control = std::move(control),
                         .epoch = epoch,
                         .operands = std::move(operands)}));
}

Expr Graph::At(const Tensor& tensor, const Indices& indices) const {
  const Node& node = NodeOf(tensor);
  const bool is_view = IsView(node);
  for (size_t i = 0; i < indices.size(); ++i) {
    // The check of an index from data must not be lost.
    if (indices[i]->has_effect && !(is_view && UsesVar(node.value, node.axes[i]))) {
      return MakeLoad(tensor, indices);
    }
  }
  if (node.elements && node.elements->size() == 1) return node.elements->front();
  return is_view ? node.At(node.value, indices) : MakeLoad(tensor, indices);
}

std::vector<Tensor> Graph::InputsBehind(const Tensor& tensor, size_t most_nodes) const {
  std::vector<Tensor> inputs;
  std::set<int> pending = {IndexOf(tensor)};
  while (!pending.empty()) {
    if (most_nodes-- == 0) return {};
    const Node& node = nodes_[pending.extract(std::prev(pending.end())).value()];
    if (node.kind == NodeKind::kInput) inputs.push_back(node.tensor);
    pending.insert(node.operands.begin(), node.operands.end());
  }
  return inputs;
}

std::optional<int64_t> FixedCount(const Shape& shape) {
  int64_t count = 1;
  for (const Expr& extent : shape) {
    if (!AsInt(extent) || __builtin_mul_overflow(count, extent->int_value, &count)) return {};
  }
  return count;
}

Shape ShapeOf(const std::vector<int64_t>& extents) {
  Shape shape;
  for (const int64_t extent : extents) shape.push_back(Index(extent));
  return shape;
}

Expr RowMajor(const Indices& indices, const Shape& shape) {
  Expr position = Index(0);
  for (size_t i = 0; i < indices.size(); ++i) position = position * shape[i] + indices[i];
  return position;
}

Expr IdentityOf(ExprKind combine, DType type) {
  if (combine != ExprKind::kMin && combine != ExprKind::kMax) {
    return Constant(type, combine == ExprKind::kMul ? 1 : 0);
  }
  const bool is_highest = combine == ExprKind::kMin;
  if (type.is_float()) return MakeFloat(type, is_highest ? INFINITY : -INFINITY);
  const Expr extreme = is_highest ? HighestValue(type) : LowestValue(type);
  return MakeInt(type, extreme->int_value);
}

}  // namespace tensorc::graph
