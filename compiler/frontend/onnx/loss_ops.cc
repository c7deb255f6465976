// The losses that an exported evaluation may end in.

#include "compiler/frontend/onnx/op.h"

namespace tensorc::onnx {
namespace {

Tensor LossOf(Op& op, const Tensor& log_likelihoods) {
  Graph& graph = op.graph();
  const Shape shape = Without(log_likelihoods->shape, 1);
  const Expr& classes = log_likelihoods->shape[1];
  op.RequireShape(1, shape);
  op.RequireShape(2, {classes});
  const bool may_ignore = op.Find("ignore_index") != nullptr;
  const auto of_counted =
      [&](absl::FunctionRef<Expr(const Indices&, const Expr& label, const Expr& weight)> value) {
        return graph.AddMap(shape, [&](const Indices& at) {
          const Expr given = CastTo(kIndex, graph.At(op[1], at));
          const Expr label = MakeCheckedIndex(given, classes, "a label");
          const Expr weight =
              op.Has(2) ? CastTo(op[0]->type, graph.At(op[2], {label})) : Constant(op[0]->type, 1);
          return Select(may_ignore ? Ne(given, Index(op.Int("ignore_index"))) : True(),
                        value(at, label, weight), Number(weight, 0));
        });
      };
  Tensor losses = of_counted([&](const Indices& at, const Expr& label, const Expr& weight) {
    return MakeUnary(ExprKind::kNeg, graph.At(log_likelihoods, Inserted(at, 1, label)) * weight);
  });
  const Text reduction = op.Choice("reduction", {"mean", "sum", "none"});
  if (reduction == "none") return losses;
  const auto total = [&](const Tensor& x) {
    return Reshape(graph, Reduce(graph, ExprKind::kAdd, x, graph::AxesBetween(0, RankOf(x))), {});
  };
  if (reduction == "sum") return total(losses);
  const Tensor weights =
      of_counted([](const Indices&, const Expr&, const Expr& weight) { return weight; });
  return Combine(graph, ExprKind::kDiv, total(losses), total(weights));
}

Tensor NegativeLogLikelihoodLoss(Op& op) { return LossOf(op, op.OfRank(0, 2)); }

Tensor SoftmaxCrossEntropyLoss(Op& op) {
  const Tensor logs = op.Apply("LogSoftmax", {op.OfRank(0, 2)}, {{.name = "axis", .ints = {1}}});
  op.SetResult(1, logs);
  return LossOf(op, logs);
}

constexpr Operator kOperators[] = {
    {"NegativeLogLikelihoodLoss", Takes::kWideFloats, 3, NegativeLogLikelihoodLoss},
    {"SoftmaxCrossEntropyLoss", Takes::kWideFloats, 3, SoftmaxCrossEntropyLoss},
};

}  // namespace

std::span<const Operator> LossOperators() { return kOperators; }

}  // namespace tensorc::onnx
