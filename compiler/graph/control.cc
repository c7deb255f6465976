#include "compiler/graph/control.h"

#include <algorithm>

#include "compiler/graph/arithmetic.h"

namespace tensorc::graph {
namespace {

// An extent of a held node in the sizes that exist outside its region; null if it has none there.
Expr OuterExtent(const Graph& graph, int source, size_t axis) {
  const Node& node = graph.nodes()[source];
  const Sizes& inner = graph.SizesIn(node.region);
  const Expr& extent = node.tensor->shape[axis];
  for (const Expr& form : {extent, inner.Expanded(extent), inner.Expanded(inner.Unified(extent))}) {
    if (graph.sizes().Knows(form)) return form;
  }
  return {};
}

// Adds the control node and its results. `shapes` has null for each extent that varies.
Tensors Finish(Graph& graph, Control given, std::vector<Shape> shapes) {
  const auto control = std::make_shared<Control>(std::move(given));
  Sizes& sizes = graph.sizes();
  int epoch = 0;
  const auto new_size = [&] {
    if (epoch == 0) epoch = sizes.StartEpoch();
    return sizes.FromData();
  };
  std::vector<int> operands;
  for (size_t i = 0; i < shapes.size(); ++i) {
    Passage& passage = control->passages[i];
    operands.insert(operands.end(), passage.sources.begin(), passage.sources.end());
    passage.varies.clear();
    for (Expr& extent : shapes[i]) {
      passage.varies.push_back(!extent);
      extent = extent ? Max(extent, Index(0)) : new_size();
    }
    if (!passage.is_stack) continue;
    const bool is_counted =
        control->count && IsInt(control->condition, 1) && IsInt(control->goes_on, 1);
    if (!is_counted && !control->trips) control->trips = new_size();
    shapes[i].insert(shapes[i].begin(),
                     is_counted ? Max(control->count, Index(0)) : control->trips);
  }
  const int node = graph.AddControl(control, std::move(operands), epoch);
  Tensors results;
  for (size_t i = 0; i < shapes.size(); ++i) {
    Passage& passage = control->passages[i];
    const DType type = graph.nodes()[passage.sources[0]].tensor->type;
    passage.result = graph.IndexOf(results.emplace_back(graph.AddPassed(type, shapes[i], node)));
  }
  return results;
}

}  // namespace

Tensors Branch(Graph& graph, const Expr& condition, absl::FunctionRef<Tensors(bool)> side) {
  Control control{.condition = condition};
  for (const bool holds : {true, false}) {
    control.regions.push_back(graph.AddRegion(holds ? condition : Not(condition), [&] {
      const Tensors results = side(holds);
      if (holds) control.passages.resize(results.size());
      if (results.size() != control.passages.size())
        Invalid("its sides differ in their number of results");
      for (size_t i = 0; i < results.size(); ++i) {
        control.passages[i].sources.push_back(graph.Hold(results[i], false));
      }
    }));
  }
  std::vector<Shape> shapes;
  for (const Passage& passage : control.passages) {
    const Tensor& first = graph.nodes()[passage.sources[0]].tensor;
    const Tensor& second = graph.nodes()[passage.sources[1]].tensor;
    RequireSameType({first, second});
    if (RankOf(first) != RankOf(second)) throw RanksDiffer();
    Shape& shape = shapes.emplace_back();
    for (size_t axis = 0; axis < first->shape.size(); ++axis) {
      const Expr a = OuterExtent(graph, passage.sources[0], axis);
      const Expr b = OuterExtent(graph, passage.sources[1], axis);
      shape.push_back(a && b && graph.sizes().AreEqual(a, b) ? a : Expr());
    }
  }
  return Finish(graph, std::move(control), std::move(shapes));
}

Step Loop(Graph& graph, const Expr& count, const Expr& starts, const Tensors& carried,
          absl::FunctionRef<Step(const Expr&, const Tensors&)> body) {
  Control control{.condition = starts, .count = count};
  std::vector<Shape> shapes;
  std::vector<int> firsts;
  for (const Tensor& tensor : carried) {
    shapes.push_back(tensor->shape);
    firsts.push_back(graph.Hold(tensor, true));
  }
  bool is_settled = false;
  const auto fill = [&] {
    Sizes& sizes = graph.sizes();
    control.iteration = sizes.FromData();
    if (count) sizes.facts().Assume(Lt(control.iteration, count));
    Tensors inside;
    for (size_t i = 0; i < carried.size(); ++i) {
      Shape shape = shapes[i];
      for (Expr& extent : shape) extent = extent ? extent : sizes.FromData();
      inside.push_back(graph.AddPassed(carried[i]->type, shape, firsts[i]));
    }
    const Step step = body(control.iteration, inside);
    if (step.carried.size() != carried.size())
      Invalid("its body carries ", step.carried.size(), " values");
    control.goes_on = step.goes_on;
    control.passages.clear();
    is_settled = true;
    for (size_t i = 0; i < carried.size(); ++i) {
      const Tensor& next = step.carried[i];
      RequireSameType({carried[i], next});
      if (RankOf(next) != RankOf(carried[i])) throw RanksDiffer();
      for (size_t axis = 0; axis < shapes[i].size(); ++axis) {
        if (!shapes[i][axis] || sizes.AreEqual(shapes[i][axis], next->shape[axis])) continue;
        shapes[i][axis] = {};
        is_settled = false;
      }
      control.passages.push_back(
          {.sources = {firsts[i], graph.Hold(next, false)}, .carried = graph.IndexOf(inside[i])});
    }
    for (const Tensor& item : step.items) {
      control.passages.push_back({.sources = {graph.Hold(item, false)}, .is_stack = true});
    }
  };
  while (!is_settled) control.regions = {graph.AddRegion(starts, fill)};
  for (size_t i = carried.size(); i < control.passages.size(); ++i) {
    const int item = control.passages[i].sources[0];
    Shape& shape = shapes.emplace_back(graph.nodes()[item].tensor->shape);
    for (size_t axis = 0; axis < shape.size(); ++axis) shape[axis] = OuterExtent(graph, item, axis);
  }
  const Tensors results = Finish(graph, std::move(control), std::move(shapes));
  const auto first_stack = results.begin() + std::ssize(carried);
  return {{results.begin(), first_stack}, {first_stack, results.end()}};
}

}  // namespace tensorc::graph
