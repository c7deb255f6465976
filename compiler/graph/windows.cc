#include "compiler/graph/windows.h"

#include "compiler/graph/arithmetic.h"
#include "compiler/graph/quantized.h"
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

Indices FreshAxes(const Tensor& tensor) {
  Indices axes;
  while (axes.size() < tensor->shape.size()) axes.push_back(IndexVar("i"));
  return axes;
}

// A tensor as integers with one zero point and one scale. Empty if it is no such.
struct Counts {
  Tensor counts;
  Expr zero;
  Expr scale;
};
Counts Counted(Graph& graph, const Tensor& tensor) {
  const Indices axes = FreshAxes(tensor);
  const auto steps = AsSteps(graph, graph.At(tensor, axes));
  if (!steps || !steps->IsUniformAlong(axes)) return {};
  const auto count = [&](const Indices& at) { return AsSteps(graph, graph.At(tensor, at))->count; };
  return {graph.AddMap(tensor->shape, count), steps->zero, steps->scale};
}

// With no dot products to gain, a stencil is faster in floats.
bool SumsIntegers(const Graph& graph, const Tensor& weights, bool is_stencil) {
  const Indices axes = FreshAxes(weights);
  const auto steps = AsSteps(graph, graph.At(weights, axes));
  return steps && steps->IsUniformAlong(From(axes, 1)) &&
         (!steps->scale || (!is_stencil && FitsSum(ProductOf(From(weights->shape, 1)))));
}

// Fewer channels than this in a group do not fill a vector, so the lanes go across the groups.
constexpr int64_t kNarrowGroup = 8;

}  // namespace

Expr AtOr(const Graph& graph, const Tensor& input, const Indices& at, const Expr& outside) {
  Expr is_inside = True();
  for (int i = 2; i < RankOf(input); ++i)
    is_inside = And(is_inside, IsWithin(at[i], input->shape[i]));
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
  const int rank = static_cast<int>(window.size());
  const Expr channels = weights->shape[1];
  const bool is_narrow =
      groups >= kNarrowGroup && AsInt(outputs_per_group).value_or(kNarrowGroup) < kNarrowGroup;
  // The last two axes of the padded input and of the result. Giving them again undoes the order.
  const auto ordered = [&](const Expr& group, const Expr& member) {
    return is_narrow ? Indices{member, group} : Indices{group, member};
  };
  const auto last_two = [&](const Indices& at) { return ordered(at[rank + 1], at[rank + 2]); };

  Shape extents = {input->shape[0]};
  bool has_padding = false;
  for (const WindowAxis& axis : window) {
    extents.push_back(input->shape[extents.size() + 1] + axis.before + axis.after);
    has_padding |= !sizes.AreEqual(axis.before + axis.after, Index(0));
  }
  // A copy pays only where each element is read many times.
  const bool is_stencil =
      IsInt(outputs_per_group, 1) && IsInt(channels, 1) &&
      FixedCount(From(weights->shape, 2)).value_or(INT64_MAX) <= kLargestStencil;
  const auto [counts, zero, scale] = Counted(graph, input);
  const bool sums_integers = zero && SumsIntegers(graph, weights, is_stencil);
  // Integers stay narrow up to the product, or else only where no copy is made.
  const bool is_counted = zero && (sums_integers || is_stencil);
  // Dot products take four channels at a time.
  const Expr depth = sums_integers && !is_stencil && groups == 1
                         ? sizes.Extent(CeilDiv(channels, Index(4)) * 4)
                         : channels;
  const auto padded = [&](const Indices& at) {
    Indices source = {at[0], last_two(at)[0] * channels + last_two(at)[1]};
    for (int i = 0; i < rank; ++i) source.push_back(at[i + 1] - window[i].before);
    const Tensor& x = is_counted ? counts : input;
    const Expr outside = is_counted ? Simplify(CastTo(x->type, zero)) : Constant(x->type, 0);
    const Expr element = has_padding ? AtOr(graph, x, source, outside) : graph.At(x, source);
    return Equal(depth, channels) ? element : Select(Lt(source[1], channels), element, outside);
  };
  const Tensor copy = is_stencil ? Tensor()
                                 : graph.AddMap(Joined(extents, ordered(Index(groups), depth)),
                                                padded, AxisOrder::kAsWritten);
  const auto weight = [&](const Indices& at, const Indices& step) {
    const Expr output = last_two(at)[0] * outputs_per_group + last_two(at)[1];
    const Expr channel = Equal(depth, channels) ? step.back() : Min(step.back(), channels - 1);
    return graph.At(weights, Joined({output, channel}, Part(step, 0, rank)));
  };
  const auto product = [&](const Indices& at, const Indices& step) {
    Indices in = {at[0]};
    for (int i = 0; i < rank; ++i)
      in.push_back(at[i + 1] * window[i].stride + step[i] * window[i].dilation);
    in = Joined(in, ordered(last_two(at)[0], step.back()));
    const Expr element = copy ? graph.At(copy, in) : padded(in);
    if (!is_counted) return element * weight(at, step);
    const Expr centred = Steps{element, zero}.Centred();
    return sums_integers ? centred * AsSteps(graph, weight(at, step))->Centred()
                         : CastTo(input->type, centred) * weight(at, step);
  };
  const Shape positions = ExtentsOf(window, &WindowAxis::count);
  const Tensor result = graph.AddReduction(
      ExprKind::kAdd,
      Joined(Joined({input->shape[0]}, positions), ordered(Index(groups), outputs_per_group)),
      Joined(ExtentsOf(window, &WindowAxis::taps), {depth}), product, AxisOrder::kAsWritten);
  return graph.AddMap(
      Joined({input->shape[0], weights->shape[0]}, positions), [&](const Indices& at) {
        const Indices place =
            Joined(Without(at, 1), groups == 1 ? ordered(Index(0), at[1])
                                               : ordered(FloorDiv(at[1], outputs_per_group),
                                                         FloorMod(at[1], outputs_per_group)));
        const Expr sum = graph.At(result, place);
        if (!is_counted || !scale) return sum;
        if (!sums_integers) return sum * scale;
        return CastTo(input->type, sum) *
               (scale * AsSteps(graph, weight(place, Indices(rank + 1, Index(0))))->scale);
      });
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
  if (const auto [counts, zero, scale] = Counted(graph, input);
      combine == ExprKind::kMax && scale && IsLiteral(scale) && scale->float_value > 0) {
    return Elementwise(graph, Pool(graph, combine, counts, window), [&](const Expr& largest) {
      return MakeCast(kFloat32, Steps{largest, zero}.Centred()) * scale;
    });
  }
  const Shape shape = Joined(Part(input->shape, 0, 2), ExtentsOf(window, &WindowAxis::count));
  return graph.AddReduction(combine, shape, ExtentsOf(window, &WindowAxis::taps),
                            [&](Indices at, const Indices& taps) {
                              for (size_t i = 0; i < taps.size(); ++i)
                                at[i + 2] = window[i].Position(at[i + 2], taps[i]);
                              return AtOr(graph, input, at, IdentityOf(combine, input->type));
                            });
}

}  // namespace tensorc::graph
