#include "compiler/graph/views.h"

#include <numeric>
#include <span>

#include "compiler/arith/linear.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/limits.h"

namespace tensorc::graph {
namespace {

bool IsOne(const Sizes& sizes, const Expr& extent) { return sizes.AreEqual(extent, Index(1)); }

// Neighbouring axes of two shapes that hold the same elements, from the previous run's ends.
struct Run {
  int from_end;
  int to_end;
};

// The shortest runs, so that an axis which a reshape leaves alone is indexed with no division.
std::vector<Run> MatchRuns(const Sizes& sizes, const Shape& from, const Shape& to) {
  const Run all = {static_cast<int>(from.size()), static_cast<int>(to.size())};
  std::vector<Run> runs;
  Run last = {0, 0};
  for (int i = 1; i <= all.from_end; ++i) {
    const Expr count = ProductOf(Part(from, last.from_end, i));
    for (int j = last.to_end + 1; j <= all.to_end; ++j) {
      if (!sizes.AreEqual(count, ProductOf(Part(to, last.to_end, j)))) continue;
      last = runs.emplace_back(Run{i, j});
      break;
    }
  }
  runs.push_back(all);
  return runs;
}

Expr ConcatenatedAt(const Graph& graph, std::span<const Tensor> parts, std::span<const Expr> starts,
                    const Indices& at, int axis) {
  if (parts.size() == 1) return graph.At(parts[0], With(at, axis, at[axis] - starts[0]));
  const size_t half = parts.size() / 2;
  return Select(Lt(at[axis], starts[half]),
                ConcatenatedAt(graph, parts.first(half), starts.first(half), at, axis),
                ConcatenatedAt(graph, parts.subspan(half), starts.subspan(half), at, axis));
}

}  // namespace

Shape BroadcastShapes(Sizes& sizes, const Shape& a, const Shape& b) {
  if (a.size() < b.size()) return BroadcastShapes(sizes, b, a);
  Shape shape = a;
  for (size_t i = 0; i < b.size(); ++i) {
    Expr& extent = shape[a.size() - b.size() + i];
    extent = sizes.Broadcast(extent, b[i]);
  }
  return shape;
}

Expr BroadcastAt(const Graph& graph, const Tensor& tensor, const Indices& indices) {
  Indices own(indices.end() - RankOf(tensor), indices.end());
  for (size_t i = 0; i < own.size(); ++i) {
    if (IsOne(graph.sizes(), tensor->shape[i])) own[i] = Index(0);
    if (graph.sizes().MayBeStretched(tensor->shape[i])) own[i] = Min(own[i], tensor->shape[i] - 1);
  }
  return graph.At(tensor, own);
}

void RequireBroadcast(Sizes& sizes, const Tensor& tensor, const Shape& shape) {
  const int skipped = static_cast<int>(shape.size()) - RankOf(tensor);
  if (skipped < 0) Invalid(ShapeText(tensor->shape), " does not broadcast to ", ShapeText(shape));
  for (int i = 0; i < RankOf(tensor); ++i) {
    const Expr& extent = shape[skipped + i];
    sizes.RequireEqual(sizes.Broadcast(tensor->shape[i], extent), extent, "broadcast dimensions");
  }
}

Tensor Transpose(Graph& graph, const Tensor& tensor, const std::vector<int>& order) {
  Shape shape;
  for (const int axis : order) shape.push_back(tensor->shape[axis]);
  return graph.AddMap(shape, [&](const Indices& at) {
    Indices source(at.size());
    for (size_t i = 0; i < at.size(); ++i) source[order[i]] = at[i];
    return graph.At(tensor, source);
  });
}

Tensor MoveAxis(Graph& graph, const Tensor& tensor, int from, int to) {
  std::vector<int> order(RankOf(tensor));
  std::iota(order.begin(), order.end(), 0);
  order.erase(order.begin() + from);
  order.insert(order.begin() + to, from);
  return Transpose(graph, tensor, order);
}

Tensor Reshape(Graph& graph, const Tensor& tensor, const Shape& shape) {
  Sizes& sizes = graph.sizes();
  const Shape& from = tensor->shape;
  Shape to;
  for (const Expr& extent : shape) to.push_back(sizes.Extent(extent));
  if (Equal(from, to)) return tensor;
  if (std::ssize(to) > kMaxRank) Unsupported("a tensor has more than ", kMaxRank, " dimensions");
  sizes.Require(Eq(ProductOf(from), ProductOf(to)), "cannot reshape {} elements into {}",
                {ProductOf(from), ProductOf(to)});
  const std::vector<Run> runs = MatchRuns(sizes, from, to);
  return graph.AddMap(to, [&](const Indices& at) {
    Indices source(from.size());
    Run last = {0, 0};
    for (const Run& run : runs) {
      Expr rest = RowMajor(Part(at, last.to_end, run.to_end), Part(to, last.to_end, run.to_end));
      for (int i = run.from_end; i-- > last.from_end; rest = FloorDiv(rest, from[i])) {
        const bool is_first = IsInt(ProductOf(Part(from, last.from_end, i)), 1);
        source[i] = IsInt(from[i], 1) ? Index(0) : is_first ? rest : FloorMod(rest, from[i]);
      }
      last = run;
    }
    return graph.At(tensor, source);
  });
}

Tensor Slice(Graph& graph, const Tensor& tensor, int axis, const Expr& start, const Expr& count,
             int64_t step) {
  return graph.AddMap(With(tensor->shape, axis, count), [&](const Indices& at) {
    return graph.At(tensor, With(at, axis, start + at[axis] * step));
  });
}

Tensor Flat(Graph& graph, const Tensor& tensor) {
  return Reshape(graph, tensor, {ProductOf(tensor->shape)});
}

Tensor Resized(Graph& graph, const Tensor& tensor, const Shape& shape) {
  return graph.AddMap(shape, [&](const Indices& at) {
    Expr is_inside = True();
    for (size_t i = 0; i < at.size(); ++i) is_inside = And(is_inside, Lt(at[i], tensor->shape[i]));
    return Select(is_inside, graph.At(tensor, at), Constant(tensor->type, 0));
  });
}

Tensor Pick(Graph& graph, const Tensor& tensor, int axis, const Expr& position) {
  return graph.AddMap(Without(tensor->shape, axis), [&](const Indices& at) {
    return graph.At(tensor, Inserted(at, axis, position));
  });
}

Tensor WithAxis(Graph& graph, const Tensor& tensor, int axis) {
  return graph.AddMap(Inserted(tensor->shape, axis, Index(1)),
                      [&](const Indices& at) { return graph.At(tensor, Without(at, axis)); });
}

Tensor Reverse(Graph& graph, const Tensor& tensor, int axis) {
  return Slice(graph, tensor, axis, tensor->shape[axis] - 1, tensor->shape[axis], -1);
}

std::vector<Tensor> Split(Graph& graph, const Tensor& tensor, int axis, Shape lengths) {
  Expr total = Index(0);
  for (Expr& length : lengths) total = total + (length = graph.sizes().Extent(length));
  graph.sizes().Require(Eq(total, tensor->shape[axis]), "parts of {} in all do not make {}",
                        {total, tensor->shape[axis]});
  std::vector<Tensor> parts;
  Expr start = Index(0);
  for (const Expr& length : lengths) {
    parts.push_back(Slice(graph, tensor, axis, start, length));
    start = start + length;
  }
  return parts;
}

Tensor Concatenate(Graph& graph, const std::vector<Tensor>& tensors, int axis) {
  Shape shape = With(tensors[0]->shape, axis, Index(0));
  std::vector<Tensor> parts;
  std::vector<Expr> starts;
  for (const Tensor& tensor : tensors) {
    if (tensor->shape.size() != shape.size() || tensor->type != tensors[0]->type) {
      Invalid("the tensors to join differ in rank or in type");
    }
    for (int i = 0; i < RankOf(tensor); ++i) {
      if (i == axis) continue;
      shape[i] = graph.sizes().RequireEqual(shape[i], tensor->shape[i], "the other dimensions");
    }
    if (IsInt(tensor->shape[axis], 0)) continue;
    parts.push_back(tensor);
    starts.push_back(shape[axis]);
    shape[axis] = graph.sizes().Extent(shape[axis] + tensor->shape[axis]);
  }
  if (parts.empty()) return tensors[0];
  return graph.AddMap(
      shape, [&](const Indices& at) { return ConcatenatedAt(graph, parts, starts, at, axis); });
}

Expr ExactQuotient(const Sizes& sizes, const Expr& a, const Expr& b) {
  LinearForm dividend = Linearize(Simplify(sizes.Unified(a)));
  LinearForm divisor = Linearize(Simplify(sizes.Unified(b)));
  if (divisor.is_constant() && divisor.constant <= 0) return FloorDiv(a, b);
  if (const Division whole = Divide(dividend, divisor); whole.remainder == FormOf(0)) {
    return whole.quotient.ToExpr();
  }
  if (divisor.terms.size() == 1 && divisor.constant == 0) {
    const Division symbols = Divide(dividend, FormOfAtom(divisor.terms[0].atom));
    if (symbols.remainder == FormOf(0)) {
      return FloorDiv(symbols.quotient.ToExpr(), Index(divisor.terms[0].coefficient));
    }
  }
  return FloorDiv(a, b);
}

std::vector<Expr> With(std::vector<Expr> list, int position, Expr item) {
  list[position] = std::move(item);
  return list;
}

std::vector<Expr> Inserted(std::vector<Expr> list, int position, Expr item) {
  list.insert(list.begin() + position, std::move(item));
  return list;
}

std::vector<Expr> Without(std::vector<Expr> list, int position) {
  list.erase(list.begin() + position);
  return list;
}

std::vector<Expr> Joined(std::vector<Expr> list, const std::vector<Expr>& more) {
  list.insert(list.end(), more.begin(), more.end());
  return list;
}

std::vector<Expr> Part(const std::vector<Expr>& list, int begin, int end) {
  return {list.begin() + begin, list.begin() + end};
}

std::vector<Expr> From(const std::vector<Expr>& list, int begin) {
  return {list.begin() + begin, list.end()};
}

}  // namespace tensorc::graph
