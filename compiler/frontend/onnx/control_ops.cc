// Operators that hold graphs.

#include <algorithm>

#include "compiler/frontend/onnx/op.h"
#include "compiler/graph/data_sizes.h"

namespace tensorc::onnx {
namespace {

using graph::Refusal;
using Forms = std::vector<Form>;

// Thrown to start a branch or a loop again, with forms that hold more.
struct FormsGrew {};

void Grow(Forms& forms, const Values& values) {
  if (forms.size() != values.size())
    Invalid("a graph of it gives ", values.size(), " values, not ", forms.size());
  const Forms before = forms;
  for (size_t i = 0; i < forms.size(); ++i) forms[i] = Join(forms[i], FormOf(values[i]));
  if (forms != before) throw FormsGrew();
}

Forms FormsOf(const Values& values) {
  Forms forms;
  std::ranges::transform(values, std::back_inserter(forms), FormOf);
  return forms;
}

Tensor Give(Op& op, const Values& outputs) {
  for (size_t i = 0; i < outputs.size(); ++i) op.SetOutput(i, outputs[i]);
  return {};
}

Expr TruthOf(Op& op, const Tensor& tensor) {
  if (!tensor->type.is_bool()) Invalid("its condition is not a bool");
  const Expr count = ProductOf(tensor->shape);
  op.sizes().Require(Eq(count, Index(1)), "its condition has {} elements", {count});
  const Expr truth =
      AsSize(op.graph(), op.graph().At(tensor, Indices(tensor->shape.size(), Index(0))));
  return op.sizes().CanProve(truth) ? True() : op.sizes().CanProve(Not(truth)) ? False() : truth;
}

// Thrown for a side that no call could get through.
struct SideFails {
  bool side;
  std::string why;
};

Tensor If(Op& op) {
  op.Ignore({"then_branch", "else_branch"});
  const auto run = [&](bool side) { return op.Run(side ? "then_branch" : "else_branch", {}); };
  const Expr condition = TruthOf(op, op[0]);
  if (AsInt(condition)) return Give(op, run(IsInt(condition, 1)));
  const auto assume = [&](bool side, const std::string& otherwise) {
    op.sizes().Require(side ? condition : Not(condition), otherwise);
    return Give(op, run(side));
  };
  Forms forms;
  const auto side = [&](bool holds) {
    try {
      const Values values = run(holds);
      if (forms.empty()) forms = FormsOf(values);
      Grow(forms, values);
      return Flatten(op.graph(), values, forms);
    } catch (const Refusal& refusal) {
      if (refusal.code != kProgramError) throw;
      throw SideFails{holds, refusal.message};
    }
  };
  while (true) {
    try {
      const Tensors results = Branch(op.graph(), condition, side);
      return Give(op, Unflatten(results, forms));
    } catch (const FormsGrew&) {
      continue;
    } catch (const SideFails& failure) {
      return assume(!failure.side, failure.why);
    } catch (const graph::RanksDiffer&) {
      if (!op.sizes().DependsOnData(condition))
        Unfixed("its sides differ in rank, so it needs fixed sizes");
      const auto [number, holds] = op.context().GuessSide();
      return assume(
          holds,
          absl::StrCat("its sides differ in rank, and the call needs the other side of guess ",
                       number));
    }
  }
}

struct Iteration {
  Values carried;
  Tensors items;
  Expr goes_on = True();
};

// Gives the carried values, and then the stacks.
Values Repeat(Op& op, const Expr& count, const Expr& starts, const Values& first,
              absl::FunctionRef<Iteration(const Expr&, const Values&)> body) {
  Graph& graph = op.graph();
  Forms forms = FormsOf(first);
  const auto step = [&](const Expr& iteration, const Tensors& carried) {
    const Iteration next = body(iteration, Unflatten(carried, forms));
    Grow(forms, next.carried);
    return graph::Step{Flatten(graph, next.carried, forms), next.items, next.goes_on};
  };
  while (true) {
    try {
      const graph::Step last =
          graph::Loop(graph, count, starts, Flatten(graph, first, forms), step);
      Values results = Unflatten(last.carried, forms);
      results.insert(results.end(), last.items.begin(), last.items.end());
      return results;
    } catch (const FormsGrew&) {
      continue;
    } catch (const graph::RanksDiffer&) {
      Unsupported("a value changes its rank from one iteration to the next");
    }
  }
}

Iteration SplitOutputs(const Values& outputs, size_t first, size_t num_carried) {
  if (outputs.size() < first + num_carried) Invalid("its body has too few outputs");
  Iteration next;
  for (size_t i = first; i < outputs.size(); ++i) {
    if (i < first + num_carried) next.carried.push_back(outputs[i]);
    if (i >= first + num_carried) next.items.push_back(outputs[i].tensor());
  }
  return next;
}

Values InputsBetween(const Op& op, size_t begin, size_t end) {
  Values values;
  for (size_t i = begin; i < end; ++i) values.push_back(op.ValueAt(i));
  return values;
}

Tensor Loop(Op& op) {
  Graph& graph = op.graph();
  Expr count = op.Has(0) ? AsSize(graph, CastTo(kIndex, op.ScalarAt(0))) : Expr();
  if (count && AsInt(count).value_or(0) >= kFar) count = {};
  const auto body = [&](const Expr& iteration, const Values& carried) {
    Values inputs = {ScalarTensor(graph, iteration), ScalarTensor(graph, True())};
    inputs.insert(inputs.end(), carried.begin(), carried.end());
    const Values outputs = op.Run("body", inputs);
    Iteration next = SplitOutputs(outputs, 1, carried.size());
    next.goes_on = TruthOf(op, outputs[0].tensor());
    return next;
  };
  return Give(op, Repeat(op, count, op.Has(1) ? TruthOf(op, op[1]) : True(),
                         InputsBetween(op, 2, op.num_inputs()), body));
}

// An attribute with a number for each scanned input or output, which is 0 by default.
int64_t SettingOf(Op& op, Text name, size_t i) {
  const std::optional<std::vector<int64_t>> list = op.Ints(name);
  if (list && i >= list->size()) Invalid(Quote(name), " is too short");
  return list ? (*list)[i] : 0;
}

Values ScanOnce(Op& op, const Values& inputs, Text directions, Expr count) {
  Graph& graph = op.graph();
  const int64_t num_scanned = op.Int("num_scan_inputs");
  if (num_scanned < 1 || num_scanned > std::ssize(inputs))
    Invalid("it scans ", num_scanned, " inputs");
  const Values states(inputs.begin(), inputs.end() - num_scanned);
  Tensors scanned;
  for (size_t i = 0; i < static_cast<size_t>(num_scanned); ++i) {
    Tensor x = inputs[states.size() + i].tensor();
    x = MoveAxis(graph, x, AxisIn(SettingOf(op, "scan_input_axes", i), RankOf(x)), 0);
    if (count) x = Slice(graph, x, 0, Index(0), count);
    if (i > 0) op.sizes().RequireEqual(scanned[0]->shape[0], x->shape[0], "the scanned dimensions");
    scanned.push_back(SettingOf(op, directions, i) != 0 ? graph::Reverse(graph, x, 0) : x);
  }
  Values results =
      Repeat(op, scanned[0]->shape[0], True(), states, [&](const Expr& iteration, Values values) {
        for (const Tensor& x : scanned) values.emplace_back(graph::Pick(graph, x, 0, iteration));
        return SplitOutputs(op.Run("body", values), 0, states.size());
      });
  op.Ignore({"scan_output_directions", "scan_output_axes"});
  for (size_t i = 0; states.size() + i < results.size(); ++i) {
    Tensor stack = results[states.size() + i].tensor();
    if (SettingOf(op, "scan_output_directions", i) != 0) stack = graph::Reverse(graph, stack, 0);
    results[states.size() + i] =
        MoveAxis(graph, stack, 0, AxisIn(SettingOf(op, "scan_output_axes", i), RankOf(stack)));
  }
  return results;
}

// At opset 8 every input has a batch axis, and the first one may give each item's length.
Tensor ScanBatch(Op& op) {
  Graph& graph = op.graph();
  const Expr batch = op.OfRank(1, 1)->shape[0];
  return Give(
      op, Repeat(op, batch, True(), {}, [&](const Expr& item, const Values&) {
        Values inputs;
        for (size_t i = 1; i < op.num_inputs(); ++i) {
          op.sizes().RequireEqual(op.OfRank(i, 1)->shape[0], batch, "the batch dimensions");
          inputs.emplace_back(graph::Pick(graph, op[i], 0, item));
        }
        const Expr longest = op.OfRank(op.num_inputs() - 1, 2)->shape[1];
        const Expr length = op.Has(0)
                                ? op.sizes().Extent(Min(
                                      AsSize(graph, graph.At(op.OfRank(0, 1, 1), {item})), longest))
                                : longest;
        Tensors results = SplitOutputs(ScanOnce(op, inputs, "directions", length), 0, 0).items;
        for (size_t i = inputs.size() - op.Int("num_scan_inputs"); i < results.size(); ++i) {
          results[i] = Resized(graph, results[i], With(results[i]->shape, 0, longest));
        }
        return Iteration{.items = results};
      }));
}

Tensor Scan(Op& op) {
  if (op.opset() < 9) return ScanBatch(op);
  return Give(op, ScanOnce(op, InputsBetween(op, 0, op.num_inputs()), "scan_input_directions", {}));
}

Tensor SequenceMap(Op& op) {
  Graph& graph = op.graph();
  const Expr length = LengthOf(op.ValueAt(0).sequence());
  const auto append = [&](const Expr& position, const Values& lists) {
    Values inputs = InputsBetween(op, 0, op.num_inputs());
    for (Value& input : inputs) {
      if (input.kind == Value::Kind::kTensor) continue;
      op.sizes().RequireEqual(LengthOf(input.sequence()), length, "the lengths of its sequences");
      input = ItemAt(graph, input, position);
    }
    Iteration next = SplitOutputs(op.Run("body", inputs), 0, lists.size());
    for (size_t i = 0; i < lists.size(); ++i) {
      next.carried[i] = Inserted(graph, lists[i], LengthOf(lists[i]), next.carried[i].tensor());
    }
    return next;
  };
  op.Ignore({"body"});
  Values lists(op.num_outputs(), Value(Value::Kind::kList, {}));
  if (op.ValueAt(0).kind == Value::Kind::kTable)
    return Give(op, Repeat(op, length, True(), lists, append));
  for (int64_t i = 0; i < length->int_value; ++i) lists = append(Index(i), lists).carried;
  return Give(op, lists);
}

constexpr Operator kOperators[] = {
    {"If", Takes::kBools, 1, If},
    {"Loop", Takes::kIntegers, kAnyNumber, Loop},
    {"Scan", Takes::kAnything, kAnyNumber, Scan},
    {"SequenceMap", Takes::kAnything, kAnyNumber, SequenceMap},
};

}  // namespace

std::span<const Operator> ControlOperators() { return kOperators; }

}  // namespace tensorc::onnx
