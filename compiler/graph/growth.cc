#include "compiler/graph/growth.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "compiler/graph/views.h"

namespace tensorc::graph {
namespace {

// The axis that `value` compares with a bound to choose its first side, or -1.
int AxisOfChoice(const Node& node, const Expr& value) {
  if (value.kind() != ExprKind::kSelect || value[0].kind() != ExprKind::kLt) return -1;
  const auto axis = std::ranges::find(node.axes, value[0][0]);
  const auto moves_bound = [&](const Var& later) { return UsesVar(value[0][1], later); };
  if (axis == node.axes.end() || std::any_of(axis, node.axes.end(), moves_bound)) return -1;
  return static_cast<int>(axis - node.axes.begin());
}

std::optional<Growth> GrowthOf(const Graph& graph, const Node& node) {
  if (node.kind != NodeKind::kMap) return {};
  Expr value = node.value;
  const int axis = AxisOfChoice(node, value);
  if (axis < 0) return {};
  const Shape& shape = node.tensor->shape;
  Expr end = shape[axis];
  // Room that is not yet in use.
  if (IsLiteral(value[2]) && AxisOfChoice(node, value[1]) == axis) {
    end = Min(end, value[0][1]);
    value = Expr(value[1]);
  }
  const Expr& old = value[1];
  if (old.kind() != ExprKind::kLoad || graph.NodeOf(old->buffer).kind != NodeKind::kInput ||
      old->operands.size() != shape.size()) {
    return {};
  }
  const Sizes& sizes = graph.sizes();
  for (int i = 0; i < RankOf(node.tensor); ++i) {
    if ((old[i] != node.axes[i] && !IsInt(shape[i], 1)) ||
        !sizes.AreInputSizes(Simplify(sizes.Expanded(shape[i]))) ||
        (i != axis && !sizes.AreEqual(shape[i], old->buffer->shape[i]))) {
      return {};
    }
  }
  return Growth{graph.IndexOf(old->buffer), axis, value[0][1], end};
}

void GiveStrides(const Graph& graph, int node, int axis, const std::string& name,
                 Growths& growths) {
  const Shape& shape = graph.nodes()[node].tensor->shape;
  Shape& strides = growths.strides[node];
  for (int i = 0; i < std::ssize(shape); ++i) {
    strides.push_back(i >= axis ? Simplify(ProductOf(From(shape, i + 1)))
                      : IsInt(shape[i], 1)
                          ? Index(0)
                          : growths.symbols.emplace_back(MakeVar(absl::StrCat(name, "_stride_", i),
                                                                 kIndex, VarRole::kStride)));
  }
}

}  // namespace

Growths FindGrowths(const Graph& graph, const std::vector<Group>& groups) {
  // Strides count towards the limit on a function's sizes.
  constexpr size_t kMostSymbols = 1024;
  std::map<int, int> readers;
  for (const Group& group : groups) {
    for (const int member : group.members) {
      for (const int operand : graph.nodes()[member].operands) ++readers[operand];
    }
  }
  Growths growths;
  std::set<int> grown;
  for (const Output& output : graph.outputs()) {
    const Node& node = graph.nodes()[output.node];
    const std::optional<Growth> growth = GrowthOf(graph, node);
    if (!growth) continue;
    const Tensor& input = graph.nodes()[growth->input].tensor;
    const Expr& extent = input->shape[growth->axis];
    const bool appends = growth->begin->is_index && graph.sizes().AreEqual(growth->begin, extent);
    // Otherwise another reader might see what was written over.
    if ((!appends && readers[growth->input] > 1) || !grown.insert(growth->input).second) continue;
    growths.by_output.emplace(output.node, *growth);
    if (!appends || AsInt(extent) || growth->axis == 0 || growths.symbols.size() >= kMostSymbols)
      continue;
    GiveStrides(graph, growth->input, growth->axis, input->name, growths);
    GiveStrides(graph, output.node, growth->axis, output.name, growths);
  }
  return growths;
}

}  // namespace tensorc::graph
