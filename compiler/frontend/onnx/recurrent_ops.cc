// Layers that carry a state along a sequence.

#include "absl/strings/match.h"
#include "compiler/frontend/onnx/heads.h"
#include "compiler/frontend/onnx/op.h"

namespace tensorc::onnx {
namespace {

using enum ExprKind;
using graph::Step;

// The axes are time and batch, in either order. Each item's first `lengths` steps are reversed.
Tensor ReversedWithin(Graph& graph, const Tensor& x, const Tensor& lengths, int time, int batch) {
  graph.sizes().RequireEqual(lengths->shape[0], x->shape[batch], "its lengths and its batch");
  return graph.AddMap(x->shape, [&](const Indices& at) {
    const Expr length = MakeCheckedIndex(CastTo(kIndex, graph.At(lengths, {at[batch]})),
                                         x->shape[time] + 1, "a sequence's length");
    return graph.At(x,
                    With(at, time, Select(Lt(at[time], length), length - 1 - at[time], at[time])));
  });
}

Tensor ReverseSequence(Op& op) {
  const Axes axes = AxesIn({op.Int("time_axis", 0), op.Int("batch_axis", 1)}, RankOf(op[0]));
  return ReversedWithin(op.graph(), op[0], op.OfRank(1, 1, 1), axes[0], axes[1]);
}

// Needs no loop for a single step, as a model that streams takes.
Step ForEachStep(Graph& graph, const Expr& steps, const Tensors& states,
                 absl::FunctionRef<Step(const Expr&, const Tensors&)> body) {
  if (!IsInt(steps, 1)) return graph::Loop(graph, steps, True(), states, body);
  Step only = body(Index(0), states);
  for (Tensor& item : only.items) item = WithAxis(graph, item, 0);
  return only;
}

// What RNN, GRU and LSTM share. Each has `gates` blocks of rows in its weights.
class Recurrence {
 public:
  // From the products of one step's input and the states, the next states. The first is the output.
  using Cell = absl::FunctionRef<Tensors(const Tensor& fed, const Tensors& states)>;

  Recurrence(Op& op, int64_t gates, std::vector<Text> activations)
      : op_(op),
        graph_(op.graph()),
        is_batch_first_(op.Flag("layout")),
        direction_name_(op.Choice("direction", {"forward", "reverse", "bidirectional"})),
        directions_(direction_name_ == "bidirectional" ? 2 : 1),
        x_(TimeFirst(op.OfRank(0, 3, 3))),
        hidden_(op.OfRank(2, 3, 3)->shape[2]) {
    if (op.Find("hidden_size") != nullptr) {
      hidden_ = op.sizes().RequireEqual(hidden_, Index(op.Int("hidden_size")),
                                        "'hidden_size' and the weights");
    }
    const Expr rows = hidden_ * gates;
    op.RequireShape(1, {Index(directions_), rows, x_->shape[2]});
    op.RequireShape(2, {Index(directions_), rows, hidden_});
    op.RequireShape(3, {Index(directions_), rows * 2});
    op.RequireShape(4, {x_->shape[1]});
    ReadActivations(std::move(activations));
  }

  // `adds_both_biases` unless the cell adds that of the state itself.
  Tensor Run(size_t num_states, bool adds_both_biases, Cell cell) {
    std::vector<Tensors> results(1 + num_states);
    for (direction_ = 0; direction_ < directions_; ++direction_) {
      const Step last = RunDirection(num_states, adds_both_biases, cell);
      results[0].push_back(WithAxis(graph_, last.items[0], 1));
      for (size_t i = 0; i < num_states; ++i)
        results[i + 1].push_back(WithAxis(graph_, last.carried[i], 0));
    }
    for (size_t i = 1; i < results.size(); ++i)
      op_.SetResult(i, TimeFirst(Concatenate(graph_, results[i], 0)));
    const Tensor all = Concatenate(graph_, results[0], 1);
    return is_batch_first_ ? MoveAxis(graph_, all, 2, 0) : all;
  }

  Tensor OfDirection(size_t input) const { return Pick(graph_, op_[input], 0, Index(direction_)); }
  Tensor Gates(const Tensor& all, int64_t first, int64_t count = 1, int axis = -1) const {
    return Slice(graph_, all, AxisIn(axis, RankOf(all)), hidden_ * first, hidden_ * count);
  }
  // The product with the state's weights of these gates.
  Tensor Recur(const Tensor& state, int64_t first, int64_t count) const {
    return MatMul(graph_, state, MoveAxis(graph_, Gates(OfDirection(2), first, count, 0), 0, 1));
  }
  Tensor Bias(int64_t half) const {
    const Expr& rows = op_[1]->shape[1];
    return op_.Has(3) ? Slice(graph_, OfDirection(3), 0, rows * half, rows)
                      : Filled(graph_, {rows}, Constant(x_->type, 0));
  }

  Tensor Activate(size_t which, Tensor x, bool clips = true) const {
    if (const double clip = op_.Float("clip", INFINITY); clips && std::isfinite(clip)) {
      x = Elementwise(
          graph_, x, [&](const Expr& e) { return Min(Max(e, Number(e, -clip)), Number(e, clip)); });
    }
    const NodeProto& node = activations_[direction_ * (activations_.size() / directions_) + which];
    Op inner(op_.context(), node, op_.opset(), {x});
    if (const Operator* known = FindOperator(node.op_type)) return known->translate(inner);
    return Elementwise(graph_, x, [&](const Expr& e) {
      const Expr alpha = Number(e, inner.Float("alpha", 1));
      if (node.op_type == "Affine") return alpha * e + Number(e, inner.Float("beta", 0));
      return alpha * Math(MathFn::kTanh, Number(e, inner.Float("beta", 1)) * e);
    });
  }

 private:
  Tensor TimeFirst(const Tensor& x) const {
    return is_batch_first_ ? MoveAxis(graph_, x, 0, 1) : x;
  }

  // Each takes as many of the listed numbers as it has parameters.
  void ReadActivations(std::vector<Text> names) {
    constexpr std::pair<Text, int> kParameters[] = {
        {"Relu", 0},        {"Tanh", 0},      {"Sigmoid", 0},         {"Softsign", 0},
        {"Softplus", 0},    {"LeakyRelu", 1}, {"ThresholdedRelu", 1}, {"Elu", 1},
        {"HardSigmoid", 2}, {"Affine", 2},    {"ScaledTanh", 2}};
    const size_t count = names.size() * directions_;
    const AttributeProto* listed = op_.Find("activations");
    const AttributeProto* numbers[] = {op_.Find("activation_alpha"), op_.Find("activation_beta")};
    if (listed != nullptr && listed->texts.size() < count)
      Invalid("it needs ", count, " activations");
    size_t taken[] = {0, 0};
    for (size_t i = 0; i < count; ++i) {
      const std::string name(listed != nullptr ? listed->texts[i] : names[i % names.size()]);
      const auto* known = std::ranges::find_if(kParameters, [&](const auto& row) {
        return absl::EqualsIgnoreCase(std::string(row.first), name);
      });
      if (known == std::end(kParameters)) Invalid("there is no activation ", Quote(name));
      NodeProto& node = activations_.emplace_back(NodeProto{.op_type = known->first});
      for (int k = 0; k < known->second; ++k) {
        if (numbers[k] == nullptr || taken[k] == numbers[k]->floats.size()) continue;
        node.attributes.push_back(
            {.name = k == 0 ? "alpha" : "beta", .floats = {numbers[k]->floats[taken[k]++]}});
      }
    }
  }

  Step RunDirection(size_t num_states, bool adds_both_biases, Cell cell) const {
    const auto in_order = [&](const Tensor& x) {
      if (direction_ == 0 && direction_name_ != "reverse") return x;
      return op_.Has(4) ? ReversedWithin(graph_, x, op_[4], 0, 1) : Reverse(graph_, x, 0);
    };
    const Tensor bias = adds_both_biases ? Combine(graph_, kAdd, Bias(0), Bias(1)) : Bias(0);
    const Tensor fed = in_order(
        Combine(graph_, kAdd, MatMul(graph_, x_, MoveAxis(graph_, OfDirection(1), 0, 1)), bias));
    const Shape shape = {x_->shape[1], hidden_};
    const Tensor zeros = Filled(graph_, shape, Constant(x_->type, 0));
    Tensors first;
    for (size_t input = 5; input < 5 + num_states; ++input) {
      op_.RequireShape(input, Inserted(shape, is_batch_first_ ? 1 : 0, Index(directions_)));
      first.push_back(op_.Has(input) ? Pick(graph_, TimeFirst(op_[input]), 0, Index(direction_))
                                     : zeros);
    }
    Step last =
        ForEachStep(graph_, x_->shape[0], first, [&](const Expr& time, const Tensors& states) {
          const Tensors next = cell(Pick(graph_, fed, 0, time), states);
          const auto while_active = [&](const Tensor& now, const Tensor& afterwards) {
            if (!op_.Has(4)) return now;
            return graph_.AddMap(shape, [&](const Indices& at) {
              return Select(Lt(time, CastTo(kIndex, graph_.At(op_[4], {at[0]}))),
                            graph_.At(now, at), graph_.At(afterwards, at));
            });
          };
          Step step{.items = {while_active(next[0], zeros)}};
          for (size_t i = 0; i < num_states; ++i)
            step.carried.push_back(while_active(next[i], states[i]));
          return step;
        });
    last.items[0] = in_order(last.items[0]);
    return last;
  }

  Op& op_;
  Graph& graph_;
  bool is_batch_first_;
  Text direction_name_;
  int64_t directions_;
  Tensor x_;
  Expr hidden_;
  std::vector<NodeProto> activations_;
  int64_t direction_ = 0;
};

Tensor Rnn(Op& op) {
  Recurrence layer(op, 1, {"Tanh"});
  return layer.Run(1, true, [&](const Tensor& fed, const Tensors& states) {
    return Tensors{layer.Activate(0, Combine(op.graph(), kAdd, layer.Recur(states[0], 0, 1), fed))};
  });
}

Tensor Gru(Op& op) {
  Graph& graph = op.graph();
  Recurrence layer(op, 3, {"Sigmoid", "Tanh"});
  const bool resets_product = op.Flag("linear_before_reset");
  const auto add = [&](const Tensor& a, const Tensor& b) { return Combine(graph, kAdd, a, b); };
  return layer.Run(1, false, [&](const Tensor& fed, const Tensors& states) {
    const int64_t at_once = resets_product ? 3 : 2;
    const Tensor recurred =
        add(layer.Recur(states[0], 0, at_once), layer.Gates(layer.Bias(1), 0, at_once));
    const auto gate = [&](int64_t i) {
      return layer.Activate(0, add(layer.Gates(recurred, i), layer.Gates(fed, i)));
    };
    const Tensor recalled = resets_product
                                ? Combine(graph, kMul, gate(1), layer.Gates(recurred, 2))
                                : add(layer.Recur(Combine(graph, kMul, gate(1), states[0]), 2, 1),
                                      layer.Gates(layer.Bias(1), 2));
    const Tensor candidate = layer.Activate(1, add(recalled, layer.Gates(fed, 2)));
    return Tensors{Elementwise(graph, {gate(0), candidate, states[0]}, [](const Elements& x) {
      return (Number(x[0], 1) - x[0]) * x[1] + x[0] * x[2];
    })};
  });
}

Tensor Lstm(Op& op) {
  Graph& graph = op.graph();
  Recurrence layer(op, 4, {"Sigmoid", "Tanh", "Tanh"});
  op.RequireShape(7, {op[2]->shape[0], op[2]->shape[2] * 3});
  const bool couples_gates = op.Flag("input_forget");
  return layer.Run(2, true, [&](const Tensor& fed, const Tensors& states) {
    const Tensor all = Combine(graph, kAdd, layer.Recur(states[0], 0, 4), fed);
    // The input, the output and the forget gate, which may peep at a cell.
    const auto gate = [&](int64_t i, const Tensor& cell) {
      Tensor sum = layer.Gates(all, i);
      if (op.Has(7))
        sum = Combine(graph, kAdd, sum,
                      Combine(graph, kMul, cell, layer.Gates(layer.OfDirection(7), i)));
      return layer.Activate(0, sum);
    };
    const Tensor cell = Elementwise(
        graph,
        {gate(0, states[1]), layer.Activate(1, layer.Gates(all, 3)), gate(2, states[1]), states[1]},
        [&](const Elements& x) {
          return x[0] * x[1] + (couples_gates ? Number(x[0], 1) - x[0] : x[2]) * x[3];
        });
    return Tensors{Combine(graph, kMul, gate(1, cell), layer.Activate(2, cell, false)), cell};
  });
}

Tensor LinearAttention(Op& op) {
  Graph& graph = op.graph();
  op.Ignore({"chunk_size"});
  const Text rule = op.Choice("update_rule", {"gated_delta", "linear", "gated", "delta"});
  if (op.Has(4) != rule.starts_with("gated") || op.Has(5) != rule.ends_with("delta")) {
    Invalid("its decay and its beta do not fit the rule ", Quote(rule));
  }
  const int64_t key_heads = op.Int("kv_num_heads");
  const Expr heads = Index(op.Int("v_num_heads", 0) != 0 ? op.Int("v_num_heads") : key_heads);
  const Expr output_heads = Max(heads, Index(op.Int("q_num_heads")));
  const auto by_heads = [&](size_t input, const Expr& count) {
    op.RequireShape(input, With(op.OfRank(0, 3, 3)->shape, 2, op.OfRank(input, 3, 3)->shape[2]));
    return SplitHeads(graph, Convert(graph, op[input], kFloat32), count);
  };
  const Tensor queries =
      SharedAmong(graph, by_heads(0, Index(op.Int("q_num_heads"))), output_heads);
  const Tensor keys = SharedAmong(graph, by_heads(1, Index(key_heads)), heads);
  const Tensor values = by_heads(2, heads);
  const Shape shape = {keys->shape[0], heads, keys->shape[3], values->shape[3]};
  op.RequireShape(3, shape);
  const Tensor first =
      op.Has(3) ? Convert(graph, op[3], kFloat32) : Filled(graph, shape, Constant(kFloat32, 0));
  const Step last =
      ForEachStep(graph, keys->shape[2], {first}, [&](const Expr& time, const Tensors& states) {
        const auto row = [&](const Tensor& x) { return Slice(graph, x, 2, time, Index(1)); };
        const auto column = [&](const Tensor& x) { return MoveAxis(graph, row(x), 2, 3); };
        Tensor state = states[0];
        if (op.Has(4)) {
          state = Elementwise(graph, {state, column(by_heads(4, heads))},
                              [](const Elements& x) { return x[0] * Math(MathFn::kExp, x[1]); });
        }
        Tensor update = row(values);
        if (op.Has(5)) {
          update =
              Combine(graph, kMul, Combine(graph, kSub, update, MatMul(graph, row(keys), state)),
                      row(by_heads(5, op[5]->shape.back())));
        }
        state = Combine(graph, kAdd, state, Combine(graph, kMul, column(keys), update));
        Step step{{state},
                  {Pick(graph, MatMul(graph, row(queries), SharedAmong(graph, state, output_heads)),
                        2, Index(0))}};
        if (op.Wants(2)) step.items.push_back(state);
        return step;
      });
  const DType kept = op[op.Has(3) ? 3 : 0]->type;
  op.SetOutput(1, Convert(graph, last.carried[0], kept));
  if (op.Wants(2)) op.SetOutput(2, Convert(graph, MoveAxis(graph, last.items[1], 0, 1), kept));
  const Tensor output = MergeHeads(graph, MoveAxis(graph, last.items[0], 0, 2));
  return Convert(graph, Scaled(graph, output, op.Float("scale", 0), keys->shape[3]), op[0]->type);
}

Tensor CausalConvWithState(Op& op) {
  Graph& graph = op.graph();
  const Shape& shape = op.OfRank(0, 3, 3)->shape;
  const Expr& taps = op.OfRank(1, 3, 3)->shape[2];
  const int64_t dilation = op.Int("dilation", 1);
  if (dilation < 1 || dilation > 1 << 24) Invalid("its dilation is ", dilation);
  const Shape history = With(shape, 2, (taps - 1) * dilation);
  op.RequireShape(1, {shape[1], Index(1), taps});
  op.RequireShape(3, history);
  const Tensor all = Concatenate(
      graph, {op.Has(3) ? op[3] : Filled(graph, history, Constant(op[0]->type, 0)), op[0]}, 2);
  op.SetResult(1, Slice(graph, all, 2, shape[2], history[2]));
  graph::RequireSameType({op[0], op[1]});
  Tensor sums = graph.AddReduction(kAdd, shape, {taps}, [&](const Indices& at, const Indices& k) {
    return graph.At(all, With(at, 2, at[2] + k[0] * dilation)) *
           graph.At(op[1], {at[1], Index(0), k[0]});
  });
  if (op.Has(2)) sums = Combine(graph, kAdd, sums, AlongAxis(graph, op[2], sums, 1));
  if (op.Choice("activation", {"none", "silu", "swish"}) == "none") return sums;
  return Elementwise(graph, sums, [](const Expr& x) { return x * Math(MathFn::kSigmoid, x); });
}

using enum Takes;
constexpr Operator kOperators[] = {
    {"CausalConvWithState", kWideFloats, 4, CausalConvWithState},
    {"GRU", kWideFloats, 6, Gru},
    {"LSTM", kWideFloats, 8, Lstm},
    {"LinearAttention", kFloats, 6, LinearAttention},
    {"RNN", kWideFloats, 6, Rnn},
    {"ReverseSequence", kAnything, 2, ReverseSequence},
};

}  // namespace

std::span<const Operator> RecurrentOperators() { return kOperators; }

}  // namespace tensorc::onnx
