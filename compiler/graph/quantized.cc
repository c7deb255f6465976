#include "compiler/graph/quantized.h"

#include <algorithm>

#include "compiler/graph/arithmetic.h"
#include "compiler/ir/typing.h"

namespace tensorc::graph {
namespace {

using enum ExprKind;

// Bounds each walk up the graph.
constexpr int kMostSteps = 6;

std::optional<Steps> Matched(Expr value) {
  Steps steps{.zero = Constant(kInt32, 0)};
  if (value.type() == kFloat32) {
    steps.scale = value.kind() == kMul ? value[1] : Number(value, 1);
    if (value.kind() == kMul) value = Expr(value[0]);
    if (value.kind() != kCast) return {};
    value = Expr(value[0]);
  }
  if (value.type() == kInt32 && (value.kind() == kSub || value.kind() == kAdd)) {
    steps.zero = value.kind() == kSub ? value[1] : Simplify(MakeUnary(kNeg, value[1]));
    value = Expr(value[0]);
  }
  if (value.type() == kInt32 && value.kind() == kCast) value = Expr(value[0]);
  steps.count = value;
  const bool is_byte = value.kind() == kLoad && value.type().is_integer() && value.type().bits == 8;
  // A zero point is a byte too.
  const bool is_near =
      AsInt(steps.zero)
          ? steps.zero->int_value >= LowestValue(kInt8)->int_value && steps.zero->int_value < 256 &&
                Constant(value.type(), steps.zero->int_value)->int_value == steps.zero->int_value
          : steps.zero.kind() == kCast && steps.zero[0].type() == value.type();
  return is_byte && is_near ? std::optional(steps) : std::nullopt;
}

// The definition of the element that `load` reads, if that is a map's; otherwise null.
Expr DefinitionOf(const Graph& graph, const Expr& load) {
  if (load.kind() != kLoad || load->has_effect) return {};
  const Node& node = graph.NodeOf(load->buffer);
  return node.kind == NodeKind::kMap ? node.At(node.value, load->operands) : Expr();
}

bool IsConstant(const Graph& graph, const Expr& value, int steps_left = kMostSteps) {
  return !AnyExpr(value, [&](const Expr& part) {
    if (!part->buffer) return IsSize(part);
    const Node& node = graph.NodeOf(part->buffer);
    return node.kind != NodeKind::kConstant &&
           (steps_left == 0 || !node.value || !IsConstant(graph, node.value, steps_left - 1));
  });
}

bool HasCastFromInteger(const Graph& graph, const Node& node, int steps_left) {
  const auto converts = [](const Expr& part) {
    return part.kind() == kCast && part.type().is_float() && part->reads_memory &&
           part[0].type().is_integer();
  };
  if (!node.value || IsConstant(graph, node.value, 2)) return false;
  return AnyExpr(node.value, converts) ||
         (steps_left > 0 && std::ranges::any_of(node.operands, [&](int operand) {
            return HasCastFromInteger(graph, graph.nodes()[operand], steps_left - 1);
          }));
}

class Scaler {
 public:
  Scaler(Graph& graph, const Tensor& tensor, const Indices& axes, double factor)
      : graph_(graph), shape_(tensor->shape), axes_(axes), factor_(factor) {}

  Expr Scaled(const Expr& value, int steps_left) const {
    if (IsConstant(graph_, value)) return Stored(value * Number(value, factor_));
    const auto is_linear = [&](const Expr& e) {
      return e.kind() == kAdd || e.kind() == kSub ||
             ((e.kind() == kMax || e.kind() == kMin) && IsLiteral(e[1])) ||
             (e.kind() == kMul && IsConstant(graph_, e[1]));
    };
    if (const Expr inner = DefinitionOf(graph_, value); inner && steps_left > 0 && is_linear(inner))
      return Scaled(inner, steps_left - 1);
    if (!is_linear(value)) return value * Number(value, factor_);
    return MakeBinary(value.kind(), value.kind() == kMul ? value[0] : Scaled(value[0], steps_left),
                      Scaled(value[1], steps_left));
  }

 private:
  Expr Stored(const Expr& constant) const {
    if (!constant->reads_memory) return Simplify(constant);
    Shape shape;
    Indices used;
    for (size_t i = 0; i < axes_.size(); ++i) {
      if (!UsesVar(constant, axes_[i])) continue;
      shape.push_back(shape_[i]);
      used.push_back(axes_[i]);
    }
    const auto element = [&](const Indices& at) {
      VarMap values;
      for (size_t i = 0; i < at.size(); ++i) values[used[i]] = at[i];
      return Substitute(constant, values);
    };
    return graph_.At(graph_.AddMap(shape, element), used);
  }

  Graph& graph_;
  const Shape shape_;
  const Indices& axes_;
  double factor_;
};

}  // namespace

bool Steps::IsUniformAlong(const Indices& axes) const {
  return std::ranges::none_of(axes, [&](const Var& axis) {
    return UsesVar(zero, axis) || (scale && UsesVar(scale, axis));
  });
}

std::optional<Steps> AsSteps(const Graph& graph, const Expr& element) {
  if (element.kind() != kLoad) return {};
  const Node& node = graph.NodeOf(element->buffer);
  if (node.kind != NodeKind::kMap || node.value.type().bits != 32 || !Matched(node.value))
    return {};
  const Expr definition = DefinitionOf(graph, element);
  return definition ? Matched(definition) : std::nullopt;
}

bool FitsSum(const Expr& depth) {
  return AsInt(Simplify(depth)).value_or(INT64_MAX) <= INT32_MAX / (255 * 255);
}

Expr WithStepsInlined(const Graph& graph, const Expr& value) {
  return RewriteExprs(value, [&](const Expr& part) {
    return AsSteps(graph, part) ? DefinitionOf(graph, part) : part;
  });
}

Expr Quantized(const Expr& scaled, const Expr& zero_point, int64_t least, int64_t most) {
  const DType type = zero_point.type();
  const Expr zero = Simplify(MakeCast(scaled.type(), zero_point));
  const auto bound = [&](int64_t end) {
    return Simplify(Number(zero, static_cast<double>(end)) - zero);
  };
  const Var x = MakeVar("x", scaled.type(), VarRole::kValue);
  const Var above = MakeVar("above", scaled.type(), VarRole::kValue);
  // These two are one instruction each, and take NaN to the lower end.
  const Expr clamped = MakeLet(x, scaled,
                               MakeLet(above, Select(Lt(bound(least), x), x, bound(least)),
                                       Select(Lt(above, bound(most)), above, bound(most))));
  if (scaled.type() != kFloat32 || type.bits > 16)
    return MakeCast(type, Math(MathFn::kRound, clamped) + zero);
  // Adding this rounds, and leaves the integer in the low bits.
  constexpr double kRounder = 0x1.8p23;
  if (AsInt(zero_point).value_or(1) % 2 == 0) {
    return MakeCast(type,
                    MakeReinterpret(kInt32, clamped + Number(x, kRounder + zero->float_value)));
  }
  return MakeCast(
      type, MakeReinterpret(kInt32, clamped + Number(x, kRounder)) + CastTo(kInt32, zero_point));
}

Expr Quantized(const Expr& scaled, const Expr& zero_point) {
  return Quantized(scaled, zero_point, LowestValue(zero_point.type())->int_value,
                   HighestValue(zero_point.type())->int_value);
}

bool FollowsIntegers(const Graph& graph, const Tensor& tensor) {
  return HasCastFromInteger(graph, graph.NodeOf(tensor), kMostSteps - 2);
}

Expr ScaledElement(Graph& graph, const Tensor& tensor, const Indices& axes, double factor) {
  return Scaler(graph, tensor, axes, factor).Scaled(graph.At(tensor, axes), kMostSteps);
}

}  // namespace tensorc::graph
