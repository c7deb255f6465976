#include "compiler/graph/data_sizes.h"

#include <algorithm>

namespace tensorc::graph {
namespace {

// How many definitions are followed for one size. The rest is read from memory.
constexpr int kMostSteps = 64;

class SizeReader {
 public:
  explicit SizeReader(Graph& graph) : graph_(graph) {}

  Expr Read(const Expr& value) {
    const DType type = value.type();
    if (value->is_index) return value;
    if (AsInt(value) && type.is_bool()) return value;
    if (AsInt(value))
      return Index(type == kUInt64 && value->int_value < 0 ? kFar : value->int_value);
    if (const Expr definition = DefinitionOf(value)) return Read(definition);
    if (!IsArithmeticOfSizes(value)) {
      if (!value->reads_memory) return type.is_bool() ? value : CastTo(kIndex, value);
      const Expr size = graph_.AddSize(value, type.is_signed());
      return type.is_bool() ? Ne(size, Index(0)) : size;
    }
    std::vector<Expr> operands;
    for (const Expr& operand : value->operands) operands.push_back(Read(operand));
    const ExprKind kind = value.kind();
    if (kind == ExprKind::kSelect) return Select(operands[0], operands[1], operands[2]);
    if (kind == ExprKind::kNot) return Not(operands[0]);
    if (kind == ExprKind::kCast && type.is_bool()) return Ne(operands[0], Index(0));
    Expr wide = kind == ExprKind::kCast ? operands[0] : MakeBinary(kind, operands[0], operands[1]);
    // Some exporters compute shapes in int32, which is the same unless a step wraps.
    if (type.is_signed() && type != kIndex) {
      const Interval range = IntervalOf(type);
      graph_.sizes().Require(And(Le(Index(range.min), wide), Le(wide, Index(range.max))),
                             absl::StrCat("the size {} does not fit ", TypeName(type)), {wide});
    }
    return wide;
  }

 private:
  static bool IsArithmeticOfSizes(const Expr& value) {
    const ExprKind kind = value.kind();
    const auto is_plain = [](const Expr& e) { return e.type().is_signed() || e.type().is_bool(); };
    if (!is_plain(value) || !std::ranges::all_of(value->operands, is_plain)) return false;
    if (kind == ExprKind::kSelect || kind == ExprKind::kNot || kind == ExprKind::kAnd ||
        kind == ExprKind::kOr) {
      return true;
    }
    if (kind != ExprKind::kCast && !IsComparison(kind) &&
        (kind < ExprKind::kAdd || kind > ExprKind::kMax)) {
      return false;
    }
    // A data size is cut off at kFar, which a product could carry past 64 bits.
    const bool may_wrap = kind == ExprKind::kMul && value->reads_memory &&
                          std::ranges::none_of(value->operands, [](const Expr& e) {
                            return AsInt(e) && std::abs(e->int_value / 2) < 512;
                          });
    return value[0].type().is_signed() && !may_wrap;
  }

  // Null unless it loads an element whose definition can stand in its place.
  Expr DefinitionOf(const Expr& value) {
    if (value.kind() != ExprKind::kLoad || !std::ranges::all_of(value->operands, IsLiteral))
      return {};
    const Node& node = graph_.NodeOf(value->buffer);
    if (node.elements) {
      const auto position =
          static_cast<size_t>(RowMajor(value->operands, node.tensor->shape)->int_value);
      return position < node.elements->size() ? (*node.elements)[position] : Expr();
    }
    if (node.kind != NodeKind::kMap || node.value->has_effect || ++steps_ > kMostSteps) return {};
    VarMap at;
    for (size_t i = 0; i < node.axes.size(); ++i) at[node.axes[i]] = value[i];
    return graph_.sizes().facts().Simplify(Substitute(node.value, at));
  }

  Graph& graph_;
  int steps_ = 0;
};

}  // namespace

Expr AsSize(Graph& graph, const Expr& value) { return Simplify(SizeReader(graph).Read(value)); }

std::vector<Expr> ElementsAsSizes(Graph& graph, const Tensor& tensor) {
  const std::optional<int64_t> count = FixedCount(tensor->shape);
  if (!count) Unfixed("a list of sizes has a length that is not fixed");
  if (*count > Graph::kMostKnownElements) Unsupported("a list has ", *count, " sizes, too many");
  std::vector<Expr> sizes;
  for (int64_t position = 0; position < *count; ++position) {
    Indices at(tensor->shape.size());
    int64_t rest = position;
    for (size_t i = at.size(); i-- > 0; rest /= tensor->shape[i]->int_value) {
      at[i] = Index(rest % tensor->shape[i]->int_value);
    }
    sizes.push_back(AsSize(graph, MakeLoad(tensor, at)));
  }
  return sizes;
}

}  // namespace tensorc::graph
