#include "compiler/graph/layout.h"

#include <algorithm>

#include "compiler/arith/linear.h"
#include "compiler/graph/arithmetic.h"

namespace tensorc::graph {
namespace {

// Sorts as strides do, from the longest: the dimension that an axis moves, and minus its step.
using Place = std::pair<int, int64_t>;

std::optional<Place> PlaceOf(const Var& axis, const Indices& in_memory_order) {
  for (int i = static_cast<int>(in_memory_order.size()); i-- > 0;) {
    if (!UsesVar(in_memory_order[i], axis)) continue;
    const int64_t step = Linearize(in_memory_order[i]).CoefficientOf(axis);
    return Place(i, step > 0 ? -step : step);
  }
  return std::nullopt;
}

// Empty unless the load moves with every axis of the node that is longer than 1.
std::vector<int> LayoutAlong(const Node& node, const Indices& in_memory_order) {
  std::vector<Place> places;
  for (int i = 0; i < RankOf(node.tensor); ++i) {
    const std::optional<Place> place = PlaceOf(node.axes[i], in_memory_order);
    if (!place && !IsInt(node.tensor->shape[i], 1)) return {};
    places.push_back(place.value_or(Place(-1, 0)));
  }
  std::vector<int> layout = AxesBetween(0, RankOf(node.tensor));
  std::ranges::sort(layout, {}, [&](int axis) { return std::pair(places[axis], axis); });
  return layout;
}

}  // namespace

std::vector<int> ChooseLayout(const Graph& graph, const Node& node, const Layouts& earlier) {
  std::vector<int> layout = AxesBetween(0, RankOf(node.tensor));
  // The latest operand, as it is the likeliest to be in the same kernel.
  int followed = -1;
  const auto follow = [&](const Expr& load) {
    const int operand = load->buffer ? graph.IndexOf(load->buffer) : -1;
    if (operand <= followed || graph.nodes()[operand].kind == NodeKind::kConstant) return;
    std::vector<int> along = LayoutAlong(node, InMemoryOrder(load->operands, earlier[operand]));
    if (along.empty()) return;
    layout = std::move(along);
    followed = operand;
  };
  if (node.value && node.order == AxisOrder::kLikeOperands) ForEachExpr(node.value, follow);
  return layout;
}

std::vector<int> OrderOfReducedAxes(const Graph& graph, const Node& node, const Layouts& layouts) {
  std::vector<int> order = AxesBetween(RankOf(node.tensor), static_cast<int>(node.axes.size()));
  if (node.value.kind() != ExprKind::kLoad) return order;
  const Indices element =
      InMemoryOrder(node.value->operands, layouts[graph.IndexOf(node.value->buffer)]);
  std::ranges::sort(order, {},
                    [&](int axis) { return std::pair(PlaceOf(node.axes[axis], element), axis); });
  return order;
}

Layouts ChooseLayouts(const Graph& graph) {
  Layouts layouts;
  for (const Node& node : graph.nodes()) layouts.push_back(ChooseLayout(graph, node, layouts));
  return layouts;
}

std::optional<MergedAxis> FindMergedAxis(const Graph& graph, const Node& node,
                                         const Layouts& earlier, const Facts& facts) {
  const Shape extents = Joined(node.tensor->shape, node.reduced);
  const int first = node.order == AxisOrder::kAsWritten ? RankOf(node.tensor) : 0;
  std::optional<MergedAxis> found;
  ForEachExpr(node.value, [&](const Expr& load) {
    if (!load->buffer || graph.NodeOf(load->buffer).kind == NodeKind::kConstant) return;
    for (const Expr& index : load->operands) {
      if (found || index.kind() != ExprKind::kFloorMod) continue;
      const bool follows = graph.NodeOf(load->buffer).has_shared_axis;
      const int axis = static_cast<int>(std::ranges::find(node.axes, index[0]) - node.axes.begin());
      if ((axis < first && !follows) || axis == std::ssize(node.axes)) continue;
      const Division parts = Divide(Linearize(extents[axis]), Linearize(index[1]));
      const std::vector<int>& layout = earlier[graph.IndexOf(load->buffer)];
      const Expr address = RowMajor(InMemoryOrder(load->operands, layout),
                                    InMemoryOrder(load->buffer->shape, layout));
      if (parts.remainder == FormOf(0) && address->is_index &&
          (follows || !StrideOf(facts.Simplify(address), index[0]))) {
        found = {axis, parts.quotient.ToExpr(), index[1]};
      }
    }
  });
  return found;
}

std::optional<MergedAxis> FindSharedAxis(const Graph& graph, const Node& node) {
  if (node.kind != NodeKind::kReduction || node.value.kind() != ExprKind::kMul) return {};
  for (const Expr& load : node.value->operands) {
    if (!load->buffer || graph.NodeOf(load->buffer).kind == NodeKind::kConstant) continue;
    for (const Expr& index : load->operands) {
      if (index.kind() != ExprKind::kFloorDiv || AsInt(index[1]).value_or(0) < 2) continue;
      const int axis = static_cast<int>(std::ranges::find(node.axes, index[0]) - node.axes.begin());
      const auto uses_axis = [&](const Expr& other) { return UsesVar(other, index[0]); };
      if (axis >= RankOf(node.tensor) || std::ranges::count_if(load->operands, uses_axis) > 1)
        continue;
      const int64_t extent = AsInt(node.tensor->shape[axis]).value_or(1);
      if (extent % index[1]->int_value == 0)
        return MergedAxis{axis, Index(extent / index[1]->int_value), index[1]};
    }
  }
  return {};
}

std::vector<Expr> InMemoryOrder(const std::vector<Expr>& list, const std::vector<int>& layout) {
  std::vector<Expr> ordered;
  for (const int axis : layout) ordered.push_back(list[axis]);
  return ordered;
}

}  // namespace tensorc::graph
