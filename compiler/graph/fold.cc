#include "compiler/graph/fold.h"

#include <algorithm>

#include "compiler/ir/scalar.h"

namespace tensorc::graph {
namespace {

constexpr int32_t kLargestElement = 256;

Scalar ScalarOf(const Expr& literal) {
  return {.i = literal->int_value, .f = literal->float_value};
}

class Folder {
 public:
  explicit Folder(const Graph& graph) : graph_(graph), facts_(graph.sizes().facts()) {}

  void Place(const std::vector<Var>& axes, const Shape& extents, int64_t position) {
    for (size_t i = extents.size(); i-- > 0; position /= extents[i]->int_value) {
      axes_[axes[i]] = Index(position % extents[i]->int_value);
    }
  }

  // Null if it is not known.
  Expr Fold(const Expr& expr) const {
    if (const auto axis = axes_.find(expr); axis != axes_.end()) return axis->second;
    if (expr->operands.empty() && !expr->buffer) return expr;
    std::vector<Expr> operands;
    for (const Expr& operand : expr->operands) {
      if (!operands.emplace_back(Fold(operand))) return {};
      // The side that is not taken may read outside its tensor.
      if (expr.kind() == ExprKind::kSelect && IsLiteral(operands[0])) {
        return Fold(expr[IsInt(operands[0], 1) ? 1 : 2]);
      }
    }
    if (expr.kind() == ExprKind::kLoad) return Load(graph_.NodeOf(expr->buffer), operands);
    const Expr node = WithOperands(expr, operands);
    if (expr.kind() == ExprKind::kCheckedIndex || !std::ranges::all_of(operands, IsLiteral)) {
      const Expr simple = facts_.Simplify(node);
      return simple->has_effect || simple->size > kLargestElement ? Expr() : simple;
    }
    std::vector<Scalar> values;
    std::ranges::transform(operands, std::back_inserter(values), ScalarOf);
    return MakeLiteral(node.type(), Apply(*node.get(), values.data()));
  }

 private:
  static Expr Load(const Node& node, const Indices& indices) {
    for (size_t i = 0; i < indices.size(); ++i) {
      const int64_t index = AsInt(indices[i]).value_or(-1);
      if (index < 0 || index >= AsInt(node.tensor->shape[i]).value_or(0)) return {};
    }
    const int64_t position = RowMajor(indices, node.tensor->shape)->int_value;
    if (node.elements) return (*node.elements)[position];
    return node.kind == NodeKind::kConstant ? ElementOfConstant(node, position) : Expr();
  }

  const Graph& graph_;
  const Facts& facts_;
  VarMap axes_;
};

}  // namespace

std::optional<std::vector<Expr>> Evaluate(const Graph& graph, const Node& node) {
  Shape extents = node.tensor->shape;
  extents.insert(extents.end(), node.reduced.begin(), node.reduced.end());
  const std::optional<int64_t> steps = FixedCount(extents);
  if (!steps || *steps > Graph::kMostKnownElements) return std::nullopt;
  const int64_t depth = *FixedCount(node.reduced);
  Folder folder(graph);
  std::vector<Expr> elements;
  for (int64_t step = 0; step < *steps; ++step) {
    folder.Place(node.axes, extents, step);
    const Expr value = folder.Fold(node.value);
    if (!value) return std::nullopt;
    if (step % depth == 0) {
      elements.push_back(value);
    } else if (!(elements.back() = folder.Fold(MakeBinary(node.combine, elements.back(), value)))) {
      return std::nullopt;
    }
  }
  return elements;
}

Expr ElementOfConstant(const Node& constant, int64_t position) {
  const DType type = constant.tensor->type;
  return MakeLiteral(type, LoadScalar(constant.bytes.view.data() + position * type.bytes(), type));
}

std::string BytesOfLiterals(const std::vector<Expr>& literals) {
  std::string bytes;
  for (const Expr& literal : literals) {
    const size_t start = bytes.size();
    bytes.resize(start + literal.type().bytes());
    StoreScalar(&bytes[start], literal.type(), ScalarOf(literal));
  }
  return bytes;
}

}  // namespace tensorc::graph
