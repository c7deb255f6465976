#include "compiler/frontend/onnx/import.h"

#include <algorithm>
#include <set>
#include <span>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "compiler/base/error.h"
#include "compiler/frontend/onnx/op.h"

namespace tensorc::onnx {
namespace {

using graph::Refusal;
using Outputs = std::vector<std::optional<Value>>;

// Of branches and of calls of the model's own functions.
constexpr int kMostNesting = 32;
// Functions that call each other twice would otherwise take time exponential in the file's size.
constexpr int64_t kMostNodes = 1'000'000;

std::string OperatorName(const NodeProto& node) {
  return std::string(node.domain) + (node.domain.empty() ? "" : ".") + std::string(node.op_type);
}

const FunctionProto* FindFunction(const ModelProto& model, const NodeProto& node) {
  const auto found = std::ranges::find_if(model.functions, [&](const FunctionProto& function) {
    return function.name == node.op_type && function.domain == node.domain &&
           function.overload == node.overload;
  });
  return found == model.functions.end() ? nullptr : &*found;
}

// A node with no name goes by its first output.
Text NameOf(const NodeProto& node) {
  return node.name.empty() && !node.outputs.empty() ? node.outputs[0] : node.name;
}

bool Admits(Takes takes, DType type) {
  if (takes == Takes::kFloats || takes == Takes::kWideFloats) return type.is_float();
  if (takes == Takes::kIntegers) return type.is_integer();
  return takes == Takes::kAnything || takes == Takes::kWideAnything ||
         type.is_bool() == (takes == Takes::kBools);
}

bool IsOneOf(Text name, std::initializer_list<Text> names) {
  return std::ranges::count(names, name) > 0;
}

// The code of the node's outputs, unless it picks one itself. Arithmetic takes none.
const Code* CodePassedOn(const NodeProto& node, const Values& inputs) {
  const auto coded =
      std::ranges::find_if(inputs, [](const Value& input) { return input.code != nullptr; });
  if (coded == inputs.end() ||
      IsOneOf(node.op_type, {"Cast", "CastLike", "DequantizeLinear", "GatherBlockQuantized",
                             "QuantizeLinear", "Shape", "Size"})) {
    return nullptr;
  }
  if (!IsOneOf(node.op_type, {"Concat", "Expand", "Flatten", "Gather", "Identity", "Reshape",
                              "Slice", "Split", "Squeeze", "Transpose", "Unsqueeze"})) {
    Unsupported("it does not take ", OnnxTypeName(coded->code->onnx_type));
  }
  return coded->code;
}

// The values that nodes can name: those of a graph, and of the graphs around it.
struct Names {
  Names* outer = nullptr;
  int64_t opset = 0;
  // In a function's body, the attributes of its call.
  const std::vector<AttributeProto>* arguments = nullptr;
  std::unordered_map<Text, Value> values;
  std::unordered_map<Text, const TensorProto*> initializers;  // Read on first use.
};

// Thrown to start again with the values of these inputs as constants.
struct NeedsExamples {
  std::vector<Tensor> inputs;
};

class Importer : public Context {
 public:
  Importer(const Model& model, const ImportOptions& options, const std::set<std::string>& fixed)
      : model_(model.proto()), options_(options), fixed_(fixed), tensors_(model) {}

  graph::Entry Import() {
    const GraphProto& main = model_.graph;
    Names names{.opset = OpsetOf(model_.opsets, kNewestOpset)};
    AddInitializers(main, names);
    for (const ValueInfoProto& input : main.inputs) AddInput(input, names);
    CheckOptionsWereUsed();
    Translate(main.nodes, names);
    if (main.outputs.empty()) Invalid("it has no output");
    for (const ValueInfoProto& output : main.outputs) {
      graph_.set_label("the output " + Quote(output.name));
      const Value value = OutputOf(output, names);
      if (value.kind != Value::Kind::kTensor || value.is_present) {
        Unsupported("the output ", Quote(output.name), " is not a tensor");
      }
      const Tensor& tensor = value.tensor();
      if (output.type != 0 && TypeOf(output.type) != tensor->type) {
        Invalid("the output ", Quote(output.name), " is declared as ",
                TypeName(TypeOf(output.type)), ", but is computed as ", TypeName(tensor->type));
      }
      graph_.AddOutput(std::string(output.name), tensor);
    }
    return MakeEntry(graph_);
  }

  Graph& graph() override { return graph_; }
  Tensor AddConstant(const TensorProto& tensor) override {
    return tensors_.AddConstant(graph_, tensor);
  }

  Values Run(const GraphProto& body, const Values& inputs) override {
    Names names{.outer = current_, .opset = current_->opset, .arguments = current_->arguments};
    AddInitializers(body, names);
    if (body.inputs.size() < inputs.size())
      Invalid("a graph of it has ", body.inputs.size(), " inputs, too few");
    for (size_t i = 0; i < inputs.size(); ++i) Define(body.inputs[i].name, inputs[i], names);
    Translate(body.nodes, names);
    Values outputs;
    for (const ValueInfoProto& output : body.outputs) outputs.push_back(OutputOf(output, names));
    return outputs;
  }

  std::pair<int, bool> GuessSide() override {
    const int number = guesses_++;
    return {number, !options_.else_guesses.contains(number)};
  }

 private:
  static int64_t OpsetOf(const Opsets& opsets, int64_t otherwise) {
    const int64_t opset = opsets.contains("") ? opsets.at("") : otherwise;
    if (opset < kOldestOpset || opset > kNewestOpset) {
      Unsupported("it has opset ", opset, ", but only ", kOldestOpset, " to ", kNewestOpset,
                  " are supported; onnx.version_converter changes a model's opset");
    }
    return opset;
  }

  static void AddInitializers(const GraphProto& graph, Names& names) {
    if (graph.has_sparse_initializers) Unsupported("sparse initializers are not supported");
    for (const TensorProto& tensor : graph.initializers) names.initializers[tensor.name] = &tensor;
  }

  static void Define(Text name, const Value& value, Names& names) {
    if (!names.values.emplace(name, value).second) Invalid(Quote(name), " is defined twice");
  }

  Value Find(Text name, Names& innermost) {
    for (Names* names = &innermost; names != nullptr; names = names->outer) {
      if (const auto found = names->values.find(name); found != names->values.end()) {
        return found->second;
      }
      if (const auto found = names->initializers.find(name); found != names->initializers.end()) {
        Value value = tensors_.AddConstant(graph_, *found->second);
        value.code = FindCode(found->second->type);
        return names->values[name] = value;
      }
    }
    Invalid("nothing defines ", Quote(name),
            " before it is used; nodes must be in order, and form no cycle");
  }

  Value OutputOf(const ValueInfoProto& output, Names& names) {
    Value value = Find(output.name, names);
    if (value.code != nullptr) {
      Unsupported("the output ", Quote(output.name), " is of ", OnnxTypeName(value.code->onnx_type),
                  ", which only values inside a graph may be");
    }
    return value;
  }

  Shape DeclaredShape(const ValueInfoProto& input) {
    if (!input.shape) Unfixed("its rank is not declared");
    Shape shape;
    for (const Dimension& dimension : *input.shape) {
      const std::string name = SizeName(input, shape.size());
      if (dimension.value >= 0) {
        shape.push_back(Index(dimension.value));
        continue;
      }
      size_names_.insert(name);
      const auto given = options_.dimensions.find(name);
      shape.push_back(given == options_.dimensions.end() ? graph_.sizes().Input(name)
                                                         : Index(given->second));
    }
    return shape;
  }

  static void CheckExample(const ValueInfoProto& input, const Example& example) {
    const auto fits = [](const Dimension& declared, int64_t extent) {
      return declared.value < 0 || declared.value == extent;
    };
    const DType type = TypeOf(input.type);
    if (type == example.type &&
        (!input.shape || std::ranges::equal(*input.shape, example.shape, fits))) {
      return;
    }
    std::vector<std::string> declared;
    for (const Dimension& dimension : input.shape.value_or(std::vector<Dimension>())) {
      declared.push_back(dimension.value < 0 ? SizeName(input, declared.size())
                                             : absl::StrCat(dimension.value));
    }
    throw Refusal{kArgumentError,
                  absl::StrCat("it is ", TypeName(example.type), "[",
                               absl::StrJoin(example.shape, ", "), "], expected ", TypeName(type),
                               input.shape ? "[" + absl::StrJoin(declared, ", ") + "]" : "")};
  }

  void AddInput(const ValueInfoProto& input, Names& names) {
    const std::string name(input.name);
    const auto example = options_.examples.find(name);
    const bool has_example = example != options_.examples.end();
    if (!has_example && names.initializers.contains(input.name)) return;
    try {
      if (input.type == 0) Unsupported("it is not a tensor");
      const DType type = TypeOf(input.type);
      if (!has_example)
        return Define(input.name, graph_.AddInput(name, type, DeclaredShape(input)), names);
      const Example& given = example->second;
      CheckExample(input, given);
      Define(input.name,
             fixed_.contains(name)
                 ? graph_.AddConstant(type, given.shape, graph::Bytes::Owning(*given.bytes))
                 : graph_.AddInput(name, type, graph::ShapeOf(given.shape)),
             names);
    } catch (Refusal& refusal) {
      refusal.message = absl::StrCat("the input ", Quote(name), ": ", refusal.message);
      throw;
    }
  }

  void CheckOptionsWereUsed() const {
    for (const auto& [name, extent] : options_.dimensions) {
      if (size_names_.contains(name)) continue;
      throw Refusal{kNotFoundError,
                    absl::StrCat("it has no dimension ", Quote(name), "; it has ",
                                 size_names_.empty() ? "none" : absl::StrJoin(size_names_, ", "))};
    }
    for (const auto& [name, example] : options_.examples) {
      if (std::ranges::count(model_.graph.inputs, name, &ValueInfoProto::name) > 0) continue;
      throw Refusal{kNotFoundError, absl::StrCat("it has no input ", Quote(name))};
    }
  }

  void Translate(const std::vector<NodeProto>& nodes, Names& names) {
    const absl::Cleanup leave = [this, outer = std::exchange(current_, &names),
                                 label = graph_.label()] {
      current_ = outer;
      graph_.set_label(label);
      --nesting_;
    };
    if (++nesting_ > kMostNesting) {
      Unsupported("branches and functions nest more than ", kMostNesting, " deep");
    }
    for (const NodeProto& node : nodes) {
      if (++nodes_ > kMostNodes) Unsupported("it has more than ", kMostNodes, " nodes");
      const std::string label = absl::StrCat(std::string(node.op_type), " ", Quote(NameOf(node)));
      try {
        graph_.set_label(label);
        Translate(names.arguments == nullptr ? node : WithArguments(node, *names.arguments), names);
      } catch (const UnknownValues& unknown) {
        AskForExamples(label, unknown.tensor);
      } catch (Refusal& refusal) {
        if (refusal.code == kArgumentError) TryExamplesForDataSizes();
        refusal.message = absl::StrCat(label, ": ", refusal.message);
        throw;
      }
    }
  }

  bool HasValues(const Tensor& input) const {
    const auto example = options_.examples.find(input->name);
    return example != options_.examples.end() && example->second.bytes;
  }

  // What is not fixed although the shapes of the inputs are may follow from their values.
  void TryExamplesForDataSizes() const {
    for (const graph::Node& node : graph_.nodes()) {
      if (node.kind != graph::NodeKind::kSize) continue;
      std::vector<Tensor> inputs = graph_.InputsBehind(node.tensor);
      if (!inputs.empty() &&
          std::ranges::all_of(inputs, [&](const Tensor& input) { return HasValues(input); })) {
        throw NeedsExamples{std::move(inputs)};
      }
    }
  }

  [[noreturn]] void AskForExamples(const std::string& label, const Tensor& unknown) const {
    std::vector<Tensor> inputs = graph_.InputsBehind(unknown);
    std::vector<std::string> names;
    bool are_given = true;
    bool are_small = !inputs.empty();
    for (const Tensor& input : inputs) {
      names.push_back(Quote(input->name));
      are_given &= HasValues(input);
      are_small &= graph::FixedCount(input->shape).value_or(0) <= Graph::kMostKnownElements;
    }
    if (are_small && are_given) throw NeedsExamples{std::move(inputs)};
    const std::string cause =
        absl::StrCat(label, ": an axis, a rank or a setting depends on ",
                     names.empty() ? "values that only a call computes"
                                   : "the values of " + absl::StrJoin(names, ", "));
    // Fixing sizes can make a tensor small enough to evaluate.
    if (are_small || (inputs.empty() && !graph_.sizes().inputs().empty())) {
      Unfixed(cause, ", which must be known when compiling");
    }
    Unsupported(cause, ", which is not supported");
  }

  static NodeProto WithArguments(NodeProto node, const std::vector<AttributeProto>& arguments) {
    std::vector<AttributeProto> attributes;
    for (const AttributeProto& attribute : node.attributes) {
      const auto given = std::ranges::find(arguments, attribute.reference, &AttributeProto::name);
      if (attribute.reference.empty()) {
        attributes.push_back(attribute);
      } else if (given != arguments.end()) {
        attributes.emplace_back(*given).name = attribute.name;
      }
    }
    node.attributes = std::move(attributes);
    return node;
  }

  void Translate(const NodeProto& node, Names& names) {
    Values inputs;
    for (const Text name : node.inputs)
      inputs.push_back(name.empty() ? Value() : Find(name, names));
    const FunctionProto* function = FindFunction(model_, node);
    const Outputs outputs = function != nullptr ? Inline(*function, node, inputs, names)
                                                : Apply(node, inputs, names.opset);
    for (size_t i = 0; i < node.outputs.size(); ++i) {
      if (node.outputs[i].empty()) continue;
      if (i >= outputs.size() || !outputs[i]) Unsupported("its output ", i, " is not supported");
      Define(node.outputs[i], *outputs[i], names);
    }
  }

  Outputs Apply(const NodeProto& node, Values inputs, int64_t opset) {
    const Operator* found = FindOperator(OperatorName(node));
    if (found == nullptr) Unsupported("the operator is not supported");
    if (inputs.size() > found->most_inputs) Invalid("it has ", inputs.size(), " inputs, too many");
    const Value first = inputs.empty() ? Value() : inputs[0];
    const Code* code = CodePassedOn(node, inputs);
    if (first.kind == Value::Kind::kTensor && first.code == nullptr &&
        !Admits(found->takes, first.tensor()->type)) {
      Invalid("it does not take ", TypeName(first.tensor()->type));
    }
    Op op(*this, node, opset, std::move(inputs));
    op.SetCode(code);
    if (found->takes >= Takes::kWideAnything) op.Widen();
    if (const Tensor result = found->translate(op)) op.SetResult(0, result);
    op.RefuseUnreadAttributes();
    return op.outputs();
  }

  Outputs Inline(const FunctionProto& function, const NodeProto& call, Values inputs,
                 const Names& caller) {
    if (inputs.size() > function.inputs.size())
      Invalid("it has ", inputs.size(), " inputs, too many");
    inputs.resize(function.inputs.size());
    std::vector<AttributeProto> arguments = call.attributes;
    arguments.insert(arguments.end(), function.defaults.begin(), function.defaults.end());
    Names names{.opset = OpsetOf(function.opsets, caller.opset), .arguments = &arguments};
    for (size_t i = 0; i < inputs.size(); ++i) Define(function.inputs[i], inputs[i], names);
    Translate(function.nodes, names);
    Outputs outputs;
    for (const Text output : function.outputs) outputs.emplace_back(Find(output, names));
    return outputs;
  }

  const ModelProto& model_;
  const ImportOptions& options_;
  const std::set<std::string>& fixed_;
  TensorReader tensors_;
  Graph graph_;
  std::set<std::string> size_names_;
  Names* current_ = nullptr;
  int guesses_ = 0;
  int nesting_ = 0;
  int64_t nodes_ = 0;
};

using Findings = std::map<std::string, std::vector<std::string>>;

void FindUnsupported(const ModelProto& model, const std::vector<NodeProto>& nodes, int nesting,
                     Findings& found) {
  for (const NodeProto& node : nodes) {
    if (FindOperator(OperatorName(node)) == nullptr && FindFunction(model, node) == nullptr) {
      found[OperatorName(node)].emplace_back(NameOf(node));
    }
    for (const AttributeProto& attribute : node.attributes) {
      if (!attribute.graph || nesting == kMostNesting) continue;
      try {
        FindUnsupported(model, ParseGraph(*attribute.graph).nodes, nesting + 1, found);
      } catch (const Refusal&) {
        continue;  // Translating it reports the damage, with its place.
      }
    }
  }
}

absl::Status RefuseOperators(const Model& model, const Findings& unsupported) {
  constexpr size_t kMostNames = 3;
  std::string lines;
  for (const auto& [name, nodes] : unsupported) {
    absl::StrAppend(&lines, "\n  ", name, ", in ");
    for (size_t i = 0; i < std::min(nodes.size(), kMostNames); ++i) {
      absl::StrAppend(&lines, i == 0 ? "" : ", ", Quote(nodes[i]));
    }
    if (nodes.size() > kMostNames)
      absl::StrAppend(&lines, " and ", nodes.size() - kMostNames, " more");
  }
  return Error(kUnsupportedError, model.name(), ": these operators are not supported:", lines);
}

}  // namespace

absl::StatusOr<graph::Entry> Import(const Model& model, const ImportOptions& options) {
  TC_RETURN_IF_ERROR(model.CheckUnchanged());
  if (const Findings unsupported = UnsupportedOperators(model); !unsupported.empty()) {
    return RefuseOperators(model, unsupported);
  }
  for (std::set<std::string> fixed;;) {
    try {
      return Importer(model, options, fixed).Import();
    } catch (const NeedsExamples& needs) {
      for (const Tensor& input : needs.inputs) fixed.insert(input->name);
    } catch (const Refusal& refusal) {
      return Error(refusal.code, model.name(), ": ", refusal.message);
    }
  }
}

Findings UnsupportedOperators(const Model& model) {
  Findings found;
  FindUnsupported(model.proto(), model.proto().graph.nodes, 0, found);
  for (const FunctionProto& function : model.proto().functions) {
    FindUnsupported(model.proto(), function.nodes, 0, found);
  }
  return found;
}

std::string SizeName(const ValueInfoProto& input, size_t axis) {
  const Text name = (*input.shape)[axis].name;
  // Some exporters give every free dimension the name "?".
  if (!name.empty() && name != "?") return std::string(name);
  return absl::StrCat(std::string(input.name), "_", axis);
}

}  // namespace tensorc::onnx
