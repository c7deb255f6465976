// Matrix products and their generalisations.

#include <algorithm>
#include <span>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/routines.h"

namespace tensorc::onnx {
namespace {

using enum Takes;

Tensor MatrixProduct(Op& op) { return MatMul(op.graph(), op[0], op[1]); }

Tensor Gemm(Op& op) {
  Graph& graph = op.graph();
  const auto transposed = [&](const Tensor& x, Text flag) {
    return op.Flag(flag) && RankOf(x) > 1 ? MoveAxis(graph, x, RankOf(x) - 1, RankOf(x) - 2) : x;
  };
  const auto scaled = [&](const Tensor& x, float factor) {
    if (factor == 1) return x;
    if (!x->type.is_float() && factor != std::trunc(factor)) {
      Unsupported("integers cannot be scaled by ", factor);
    }
    return Elementwise(graph, x, [&](const Expr& e) { return e * Number(e, factor); });
  };
  const Tensor& a = op.opset() >= 29 ? op.OfRank(0, 1) : op.OfRank(0, 2, 2);
  Tensor product =
      scaled(MatMul(graph, transposed(a, "transA"), transposed(op.OfRank(1, 2, 2), "transB")),
             op.Float("alpha", 1));
  const float beta = op.Float("beta", 1);
  if (!op.Has(2) || beta == 0) return product;
  RequireBroadcast(op.sizes(), op[2], product->shape);
  return Combine(graph, ExprKind::kAdd, product, scaled(op[2], beta));
}

Tensor GroupedMatMul(Op& op) {
  Graph& graph = op.graph();
  const Tensor& x = op.OfRank(0, 2, 2);
  const Tensor weights =
      op.Flag("transB") ? MoveAxis(graph, op.OfRank(1, 3, 3), 1, 2) : op.OfRank(1, 3, 3);
  graph::RequireSameType({x, weights});
  const Expr depth =
      op.sizes().RequireEqual(x->shape[1], weights->shape[1], "the inner dimensions");
  const Shape shape = {x->shape[0], op.OfRank(2, 2, 2)->shape[1], weights->shape[2]};
  op.RequireShape(2, Part(shape, 0, 2));
  op.RequireShape(3, Without(weights->shape, 1));
  const Tensor groups = Elementwise(graph, op[2], [&](const Expr& group) {
    return MakeCheckedIndex(CastTo(kIndex, group), weights->shape[0], "a group");
  });
  Tensor products = graph.AddReduction(
      ExprKind::kAdd, shape, {depth},
      [&](const Indices& at, const Indices& k) {
        return graph.At(x, {at[0], k[0]}) *
               graph.At(weights, {graph.At(groups, Part(at, 0, 2)), k[0], at[2]});
      },
      graph::AxisOrder::kAsWritten);
  return op.Has(3) ? Combine(graph, ExprKind::kAdd, products, op.Apply("Gather", {op[3], groups}))
                   : products;
}

Tensor Det(Op& op) { return Determinants(op.graph(), op.OfRank(0, 2)); }

// A letter, or for the axes under an ellipsis their distance from its end, negated.
using Label = int;
using Labels = std::vector<Label>;

Labels LabelsOf(const std::string& term, int ellipsis_rank) {
  Labels labels;
  for (size_t i = 0; i < term.size(); ++i) {
    if (absl::ascii_isalpha(term[i])) {
      labels.push_back(term[i]);
      continue;
    }
    if (term.compare(i, 3, "...") != 0 || ellipsis_rank < 0)
      Invalid("cannot read the term ", Quote(term));
    for (int axis = -ellipsis_rank; axis < 0; ++axis) labels.push_back(axis);
    ellipsis_rank = -1;
    i += 2;
  }
  return labels;
}

struct Factor {
  Tensor tensor;
  Labels labels;
};

// The product of `factors`, summed over the labels that are not `kept`.
Factor Contract(Graph& graph, const std::vector<Factor>& factors, const Labels& kept,
                const std::map<Label, Expr>& extents) {
  Labels labels = kept;
  for (const Factor& factor : factors) {
    for (const Label label : factor.labels) {
      if (std::ranges::count(labels, label) == 0) labels.push_back(label);
    }
  }
  Shape shape;
  for (const Label label : labels) shape.push_back(extents.at(label));
  const auto product = [&](const Indices& outer, const Indices& summed) {
    const Indices all = Joined(outer, summed);
    Expr value;
    for (const Factor& factor : factors) {
      Indices at;
      for (const Label label : factor.labels)
        at.push_back(all[std::ranges::find(labels, label) - labels.begin()]);
      const Expr element = BroadcastAt(graph, factor.tensor, at);
      value = value ? value * element : element;
    }
    return value;
  };
  const int rank = static_cast<int>(kept.size());
  return {graph.AddReduction(ExprKind::kAdd, Part(shape, 0, rank), From(shape, rank), product,
                             graph::AxisOrder::kAsWritten),
          kept};
}

Tensor Einsum(Op& op) {
  const AttributeProto* equation = op.Find("equation");
  if (equation == nullptr) Invalid("it lacks an equation");
  const std::vector<std::string> sides =
      absl::StrSplit(absl::StrReplaceAll(std::string(equation->text), {{" ", ""}}), "->");
  const std::vector<std::string> terms = absl::StrSplit(sides[0], ',');
  const std::vector<Tensor> inputs = op.Inputs();
  if (sides.size() > 2 || terms.size() != inputs.size())
    Invalid("its equation does not fit its inputs");
  graph::RequireSameType(inputs);

  std::vector<Factor> factors;
  std::map<Label, Expr> extents;
  std::map<Label, int> uses;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Labels labels =
        LabelsOf(terms[i], RankOf(inputs[i]) - static_cast<int>(terms[i].size()) + 3);
    if (std::ssize(labels) != RankOf(inputs[i]))
      Invalid("the term ", Quote(terms[i]), " has the wrong rank");
    for (size_t axis = 0; axis < labels.size(); ++axis) {
      Expr& extent = extents.try_emplace(labels[axis], Index(1)).first->second;
      extent = BroadcastShapes(op.sizes(), {extent}, {inputs[i]->shape[axis]})[0];
      ++uses[labels[axis]];
    }
    factors.push_back({inputs[i], labels});
  }
  Labels result;
  for (const auto& [label, count] : uses) {
    if (label < 0 || count == 1) result.push_back(label);
  }
  if (sides.size() == 2)
    result = LabelsOf(sides[1], uses.empty() ? 0 : std::max(0, -uses.begin()->first));
  for (const Label label : result) {
    if (!uses.contains(label) || std::ranges::count(result, label) > 1)
      Invalid("its result has a wrong letter");
  }

  // Two at a time, from the left, each keeping the labels that are still needed.
  for (; factors.size() > 2; factors.erase(factors.begin())) {
    Labels kept;
    for (const auto& [label, extent] : extents) {
      const auto has = [&](const Factor& factor) {
        return std::ranges::count(factor.labels, label) > 0;
      };
      if ((has(factors[0]) || has(factors[1])) &&
          (std::ranges::count(result, label) > 0 ||
           std::any_of(factors.begin() + 2, factors.end(), has))) {
        kept.push_back(label);
      }
    }
    factors[1] = Contract(op.graph(), {factors[0], factors[1]}, kept, extents);
  }
  return Contract(op.graph(), factors, result, extents).tensor;
}

constexpr Operator kOperators[] = {
    {"Det", kWideFloats, 1, Det},
    {"Einsum", kWideNumbers, kAnyNumber, Einsum},
    {"GroupedMatMul", kWideFloats, 4, GroupedMatMul},
    {"Gemm", kWideNumbers, 3, Gemm},
    {"MatMul", kWideNumbers, 2, MatrixProduct},
};

}  // namespace

std::span<const Operator> ProductOperators() { return kOperators; }

}  // namespace tensorc::onnx
