#include "compiler/graph/arithmetic.h"

#include <algorithm>

#include "compiler/graph/quantized.h"
#include "compiler/ir/scalar.h"

namespace tensorc::graph {
namespace {

// Where `element` is that of another tensor times a number near 1, gives the other's and multiplies
// `factor` by the number. Scaling the sums spares a pass over an operand, such as a whole cache.
Expr Unscaled(const Graph& graph, const Expr& element, Expr& factor) {
  if (element.kind() != ExprKind::kLoad || !element.type().is_float()) return element;
  const Node& node = graph.NodeOf(element->buffer);
  if (node.kind != NodeKind::kMap || node.value.kind() != ExprKind::kMul ||
      node.value[0].kind() != ExprKind::kLoad || !IsLiteral(node.value[1]) ||
      !(std::abs(std::log2(std::abs(node.value[1]->float_value))) < 8)) {
    return element;
  }
  factor = factor ? Simplify(factor * node.value[1]) : node.value[1];
  return node.At(node.value[0], element->operands);
}

// Where `element` is a weight of a softmax along `step`, gives its power and multiplies `factor` by
// the reciprocal of their sum. The results of attention are far fewer than its scores.
Expr Unnormalized(const Graph& graph, const Expr& element, const Var& step, Expr& factor) {
  if (element.kind() != ExprKind::kLoad || element.type() != kFloat32) return element;
  const Node& node = graph.NodeOf(element->buffer);
  if (node.kind != NodeKind::kMap || node.value.kind() != ExprKind::kMul) return element;
  const auto is = [&](const Expr& load, auto test) {
    return load.kind() == ExprKind::kLoad && test(graph.NodeOf(load->buffer).value);
  };
  const auto is_power = [](const Expr& value) {
    return value && value.kind() == ExprKind::kMath && value->fn == MathFn::kExp;
  };
  const auto is_quotient = [](const Expr& value) {
    return value && value.kind() == ExprKind::kDiv;
  };
  const Expr reciprocal = node.At(node.value[1], element->operands);
  if (!is(node.value[0], is_power) || !is(reciprocal, is_quotient) || UsesVar(reciprocal, step))
    return element;
  factor = factor ? factor * reciprocal : reciprocal;
  return node.At(node.value[0], element->operands);
}

}  // namespace

Tensor Elementwise(Graph& graph, const std::vector<Tensor>& tensors,
                   absl::FunctionRef<Expr(const Elements&)> value) {
  Shape shape;
  for (const Tensor& tensor : tensors) shape = BroadcastShapes(graph.sizes(), shape, tensor->shape);
  return graph.AddMap(shape, [&](const Indices& at) {
    Elements elements;
    for (const Tensor& tensor : tensors) elements.push_back(BroadcastAt(graph, tensor, at));
    return value(elements);
  });
}

Tensor Elementwise(Graph& graph, const Tensor& tensor, absl::FunctionRef<Expr(const Expr&)> value) {
  return graph.AddMap(tensor->shape,
                      [&](const Indices& at) { return value(graph.At(tensor, at)); });
}

Tensor Combine(Graph& graph, ExprKind kind, const Tensor& a, const Tensor& b) {
  RequireSameType({a, b});
  return Elementwise(graph, {a, b},
                     [&](const Elements& x) { return MakeBinary(kind, x[0], x[1]); });
}

Tensor Convert(Graph& graph, const Tensor& tensor, DType type) {
  if (tensor->type == type) return tensor;
  return Elementwise(graph, tensor, [&](const Expr& x) { return MakeCast(type, x); });
}

Tensor Filled(Graph& graph, const Shape& shape, const Expr& value) {
  return graph.AddMap(shape, [&](const Indices&) { return value; });
}

Tensor Iota(Graph& graph, const Expr& count) {
  return graph.AddMap({count}, [](const Indices& at) { return at[0]; });
}

Tensor Take(Graph& graph, const Tensor& tensor, int axis, const Tensor& positions) {
  return graph.AddMap(With(tensor->shape, axis, positions->shape[0]), [&](const Indices& at) {
    return graph.At(tensor, With(at, axis, graph.At(positions, {at[axis]})));
  });
}

Tensor ScalarTensor(Graph& graph, const Expr& value) {
  return graph.AddElements(value.type(), {}, {value});
}

Tensor Reduce(Graph& graph, ExprKind combine, const Tensor& tensor, const Axes& axes) {
  Shape shape = tensor->shape;
  Shape reduced;
  for (const int axis : axes) reduced.push_back(std::exchange(shape[axis], Index(1)));
  return graph.AddReduction(combine, shape, reduced, [&](Indices at, const Indices& steps) {
    for (size_t i = 0; i < axes.size(); ++i) at[axes[i]] = steps[i];
    return graph.At(tensor, at);
  });
}

Tensor Mean(Graph& graph, const Tensor& tensor, const Axes& axes) {
  Expr count = Index(1);
  for (const int axis : axes) count = count * tensor->shape[axis];
  return Elementwise(graph, Reduce(graph, ExprKind::kAdd, tensor, axes),
                     [&](const Expr& sum) { return Quotient(sum, CastTo(sum.type(), count)); });
}

Tensor WithoutAxes(Graph& graph, const Tensor& tensor, const Axes& axes) {
  Shape shape;
  for (int i = 0; i < RankOf(tensor); ++i) {
    if (std::ranges::count(axes, i) == 0) shape.push_back(tensor->shape[i]);
  }
  return graph.AddMap(shape, [&](const Indices& at) {
    Indices source;
    auto next = at.begin();
    for (int i = 0; i < RankOf(tensor); ++i) {
      source.push_back(std::ranges::count(axes, i) == 0 ? *next++ : Index(0));
    }
    return graph.At(tensor, source);
  });
}

Axes AxesBetween(int begin, int end) {
  Axes axes;
  for (int axis = begin; axis < end; ++axis) axes.push_back(axis);
  return axes;
}

Tensor MatMul(Graph& graph, const Tensor& a, const Tensor& b) {
  RequireSameType({a, b});
  if (RankOf(a) == 0 || RankOf(b) == 0)
    Invalid("a matrix product needs operands of rank 1 or more");
  const bool has_rows = RankOf(a) > 1;
  const bool has_columns = RankOf(b) > 1;
  const int a_batch = std::max(RankOf(a) - 2, 0);
  const int b_batch = std::max(RankOf(b) - 2, 0);
  const Expr depth =
      graph.sizes().RequireEqual(a->shape.back(), b->shape[b_batch], "the inner dimensions");
  Shape shape =
      BroadcastShapes(graph.sizes(), Part(a->shape, 0, a_batch), Part(b->shape, 0, b_batch));
  const int batch = static_cast<int>(shape.size());
  if (has_rows) shape.push_back(a->shape[a_batch]);
  if (has_columns) shape.push_back(b->shape.back());
  // The factor that the sum leaves out, and a term of the sum.
  const auto factored = [&](const Indices& at, const Var& k) {
    const Indices outer = Part(at, 0, batch);
    Expr factor;
    Expr left = BroadcastAt(graph, a, has_rows ? Joined(outer, {at[batch], k}) : Indices{k});
    Expr right = BroadcastAt(graph, b, has_columns ? Joined(outer, {k, at.back()}) : Indices{k});
    const auto first = AsSteps(graph, left);
    const auto second = AsSteps(graph, right);
    if (first && second && first->IsUniformAlong({k}) && second->IsUniformAlong({k}) &&
        (!first->scale || FitsSum(depth))) {
      return std::pair(first->scale ? first->scale * second->scale : Expr(),
                       first->Centred() * second->Centred());
    }
    right = Unscaled(graph, right, factor);
    left = Unscaled(graph, left, factor);
    left = Unnormalized(graph, left, k, factor);
    return std::pair(factor, left * right);
  };
  const auto product = [&](const Indices& at, const Indices& k) {
    return factored(at, k[0]).second;
  };
  const Tensor sums =
      graph.AddReduction(ExprKind::kAdd, shape, {depth}, product, AxisOrder::kAsWritten);
  return graph.AddMap(shape, [&](const Indices& at) {
    const Expr factor = factored(at, IndexVar("k")).first;
    return factor ? CastTo(a->type, graph.At(sums, at)) * factor : graph.At(sums, at);
  });
}

Tensor Softmax(Graph& graph, const Tensor& tensor, const Axes& axes, MaskedRow masked) {
  const auto guarded = [&](const Tensor& row_values, double of_masked_row, double instead) {
    if (masked == MaskedRow::kNan) return row_values;
    return Elementwise(graph, row_values, [&](const Expr& x) {
      return Select(Eq(x, Number(x, of_masked_row)), Number(x, instead), x);
    });
  };
  const Tensor largest = guarded(Reduce(graph, ExprKind::kMax, tensor, axes), -INFINITY, 0);
  const Tensor powers = Elementwise(graph, {tensor, largest}, [](const Elements& x) {
    // Subnormal weights, which a mask of -100 gives, would slow down all arithmetic on them.
    constexpr double kLeastNormalPower = -87;
    const Expr power = x[0] - x[1];
    return Math(MathFn::kExp, power.type() != kFloat32
                                  ? power
                                  : Select(Lt(power, Number(power, kLeastNormalPower)),
                                           Number(power, -INFINITY), power));
  });
  const Tensor sums = guarded(Reduce(graph, ExprKind::kAdd, powers, axes), 0, 1);
  return Combine(graph, ExprKind::kMul, powers, Elementwise(graph, sums, Reciprocal));
}

void RequireSameType(const std::vector<Tensor>& tensors) {
  for (const Tensor& tensor : tensors) {
    if (tensor->type == tensors[0]->type) continue;
    Invalid("its operands are ", TypeName(tensors[0]->type), " and ", TypeName(tensor->type),
            ", but must have one type");
  }
}

Expr Number(const Expr& like, double value) {
  return MakeLiteral(like.type(), tensorc::Convert(Scalar{.f = value}, kFloat64, like.type()));
}

Expr Quotient(const Expr& a, const Expr& b) {
  return MakeBinary(a.type().is_float() ? ExprKind::kDiv : ExprKind::kTruncDiv, a, b);
}

Expr Reciprocal(const Expr& a) { return Quotient(Number(a, 1), a); }
Expr IsWithin(const Expr& position, const Expr& extent) {
  return And(Le(Index(0), position), Lt(position, extent));
}
Expr ClampedTo(const Expr& position, const Expr& extent) {
  return Min(Max(position, Index(0)), extent - 1);
}
Expr Math(MathFn fn, const Expr& a) { return MakeMath(fn, {a}); }

}  // namespace tensorc::graph
