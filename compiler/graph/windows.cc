#include "compiler/graph/windows.h"

#include "compiler/graph/arithmetic.h"
#include "compiler/graph/views.h"
#include "compiler/graph/winograd.h"

namespace tensorc::graph {
namespace {

Shape ExtentsOf(const Window& window, Expr WindowAxis::* member) {
  Shape extents;
  for (const WindowAxis& axis : window) extents.push_back(axis.*member);
  return extents;
}

Expr PerGroup(Graph& graph, const Expr& channels, int64_t groups) {
  graph.sizes().Require(Eq(FloorMod(channels, Index(groups)), Index(0)),
                        "{} channels do not divide into {} groups", {channels, Index(groups)});
  return graph.sizes().Extent(FloorDiv(channels, Index(groups)));
}

// A tensor of [batch, positions..., channels] that starts `before` ahead of `input`.
Tensor PaddedChannelsLast(Graph& graph, const Tensor& input, const Shape& before,
                          const Shape& extents) {
  const auto padded = [&](const Indices& at) {
    Indices source = {at[0], at.back()};
    for (size_t i = 0; i < before.size(); ++i) source.push_back(at[i + 1] - before[i]);
    return AtOr(graph, input, source, Constant(input->type, 0));
  };
  return graph.AddMap(Joined(Joined({input->shape[0]}, extents), {input->shape[1]}), padded,
                      AxisOrder::kAsWritten);
}

}  // namespace

Expr AtOr(const Graph& graph, const Tensor& input, const Indices& at, const Expr& outside) {
  Expr is_inside = True();
  for (int i = 2; i < RankOf(input); ++i) {
    is_inside = And(is_inside, And(Le(Index(0), at[i]), Lt(at[i], input->shape[i])));
  }
  return Select(is_inside, graph.At(input, at), outside);
}

Tensor Convolve(Graph& graph, const Tensor& input, const Tensor& weights, const Window& window,
                int64_t groups) {
  RequireSameType({input, weights});
  Sizes& sizes = graph.sizes();
  sizes.RequireEqual(input->shape[1], weights->shape[1] * groups,
                     "the channels of the input and of the weights");
  const Expr outputs_per_group = PerGroup(graph, weights->shape[0], groups);
  if (const Tensor fast =
          groups == 1 ? ConvolveByWinograd(graph, input, weights, window) : Tensor()) {
    return MoveAxis(graph, fast, RankOf(fast) - 1, 1);
  }
  Shape extents;
  bool has_padding = false;
  for (const WindowAxis& axis : window) {
    extents.push_back(input->shape[extents.size() + 2] + axis.before + axis.after);
    has_padding |= !sizes.AreEqual(axis.before + axis.after, Index(0));
  }
  // A copy pays only where each element is read many times.
  const bool pads_in_place =
      IsInt(outputs_per_group, 1) && IsInt(weights->shape[1], 1) &&
      FixedCount(From(weights->shape, 2)).value_or(INT64_MAX) <= kLargestStencil;
  const Tensor padded =
      has_padding && !pads_in_place
          ? PaddedChannelsLast(graph, input, ExtentsOf(window, &WindowAxis::before), extents)
          : Tensor();
  const auto product = [&](const Indices& at, const Indices& step) {
    const Expr group = groups == 1 ? Index(0) : FloorDiv(at.back(), outputs_per_group);
    const Expr channel = group * weights->shape[1] + step.back();
    Indices places;
    for (size_t i = 0; i < window.size(); ++i) {
      const Expr place = window[i].Position(at[i + 1], step[i]);
      places.push_back(padded ? place + window[i].before : place);
    }
    const Indices source = Joined({at[0], channel}, places);
    const Expr element = padded ? graph.At(padded, Joined(Joined({at[0]}, places), {channel}))
                         : has_padding ? AtOr(graph, input, source, Constant(input->type, 0))
                                       : graph.At(input, source);
    const Indices taps(step.begin(), step.end() - 1);
    return element * graph.At(weights, Joined({at.back(), step.back()}, taps));
  };
  const Shape positions = ExtentsOf(window, &WindowAxis::count);
  const Tensor result = graph.AddReduction(
      ExprKind::kAdd, Joined(Joined({input->shape[0]}, positions), {weights->shape[0]}),
      Joined(ExtentsOf(window, &WindowAxis::taps), {weights->shape[1]}), product,
      AxisOrder::kAsWritten);
  return MoveAxis(graph, result, RankOf(result) - 1, 1);
}

// One product gives what every input position adds through every tap, and each result then gathers
// its terms. So no multiplication is spent on the zeros between the inputs.
Tensor ConvolveTransposed(Graph& graph, const Tensor& input, const Tensor& weights,
                          const Window& window, int64_t groups) {
  RequireSameType({input, weights});
  graph.sizes().RequireEqual(input->shape[1], weights->shape[0],
                             "the channels of the input and of the weights");
  const Expr channels_per_group = PerGroup(graph, weights->shape[0], groups);
  const Expr outputs = weights->shape[1] * groups;
  const int rank = static_cast<int>(window.size());
  const auto product = [&](const Indices& at, const Indices& step) {
    const Expr group = groups == 1 ? Index(0) : FloorDiv(at.back(), weights->shape[1]);
    const Expr channel = group * channels_per_group + step[0];
    const Expr output = at.back() - group * weights->shape[1];
    return graph.At(input, Joined({at[0], channel}, Part(at, 1, rank + 1))) *
           graph.At(weights, Joined({channel, output}, Part(at, rank + 1, 2 * rank + 1)));
  };
  const Shape places = Joined(From(input->shape, 2), ExtentsOf(window, &WindowAxis::taps));
  const Tensor terms =
      graph.AddReduction(ExprKind::kAdd, Joined(Joined({input->shape[0]}, places), {outputs}),
                         {channels_per_group}, product, AxisOrder::kAsWritten);

  // With no dilation, only every stride-th tap reaches a given result.
  const auto tap_step = [](const WindowAxis& axis) { return axis.dilation == 1 ? axis.stride : 1; };
  Shape steps;
  for (const WindowAxis& axis : window) steps.push_back(CeilDiv(axis.taps, Index(tap_step(axis))));
  const auto term = [&](const Indices& at, const Indices& step) {
    Indices positions = {at[0]};
    Indices taps;
    Expr exists = True();
    for (int i = 0; i < rank; ++i) {
      const WindowAxis& axis = window[i];
      const Expr place = at[i + 1] + axis.before;
      const Expr tap = step[i] * tap_step(axis) + FloorMod(place, Index(tap_step(axis)));
      const Expr start = place - tap * axis.dilation;
      const Expr position = FloorDiv(start, Index(axis.stride));
      exists = AllOf({exists, Eq(FloorMod(start, Index(axis.stride)), Index(0)), Lt(tap, axis.taps),
                      Le(Index(0), position), Lt(position, input->shape[i + 2])});
      positions.push_back(position);
      taps.push_back(tap);
    }
    return Select(exists, graph.At(terms, Joined(Joined(positions, taps), {at.back()})),
                  Constant(input->type, 0));
  };
  const Shape positions = ExtentsOf(window, &WindowAxis::count);
  const Tensor result =
      graph.AddReduction(ExprKind::kAdd, Joined(Joined({input->shape[0]}, positions), {outputs}),
                         steps, term, AxisOrder::kAsWritten);
  return MoveAxis(graph, result, rank + 1, 1);
}

Tensor Pool(Graph& graph, ExprKind combine, const Tensor& input, const Window& window) {
  const Shape shape = Joined(Part(input->shape, 0, 2), ExtentsOf(window, &WindowAxis::count));
  return graph.AddReduction(combine, shape, ExtentsOf(window, &WindowAxis::taps),
                            [&](Indices at, const Indices& taps) {
                              for (size_t i = 0; i < taps.size(); ++i)
                                at[i + 2] = window[i].Position(at[i + 2], taps[i]);
                              return AtOr(graph, input, at, IdentityOf(combine, input->type));
                            });
}

}  // namespace tensorc::graph
