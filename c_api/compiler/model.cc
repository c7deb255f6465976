#include <nlohmann/json.hpp>
#include <set>
#include <span>

#include "c_api/compiler/boundary.h"
#include "compiler/frontend/onnx/import.h"
#include "compiler/interp/array.h"
#include "compiler/ir/limits.h"

struct tc_model : tensorc::c_api::Counted {
  explicit tc_model(tensorc::onnx::Model loaded) : model(std::move(loaded)) {}
  const tensorc::onnx::Model model;
};

namespace tensorc::c_api {
namespace {

using Json = nlohmann::ordered_json;

constexpr char kFromModel[] = "tc_program_from_model";

absl::StatusOr<onnx::Example> ReadExample(const tc_model_example& given) {
  const size_t rank = std::max(given.rank, 0);
  TC_RETURN_IF_ERROR(Require(
      kFromModel, {{"examples[].name", given.name}, {"examples[].shape", given.shape, rank}}));
  onnx::Example example{.type = interp::FromDLDataType(given.dtype)};
  if (example.type.is_void() || given.rank < 0 || given.rank > kMaxRank ||
      std::any_of(given.shape, given.shape + rank, [](int64_t extent) { return extent < 0; })) {
    return Error(kArgumentError, "the input '", given.name, "' has no valid type and shape");
  }
  example.shape.assign(given.shape, given.shape + rank);
  const std::optional<int64_t> count = graph::FixedCount(graph::ShapeOf(example.shape));
  if (count == 0) {
    example.bytes.emplace();
  } else if (given.data != nullptr && count && *count <= graph::Graph::kMostKnownElements) {
    example.bytes.emplace(static_cast<const char*>(given.data), *count * example.type.bytes());
  }
  return example;
}

absl::StatusOr<onnx::ImportOptions> ReadModelOptions(const tc_model_options* given) {
  TC_ASSIGN_OR_RETURN(const tc_model_options known, ReadOptions(kFromModel, given));
  TC_RETURN_IF_ERROR(
      Require(kFromModel, {{"dims", known.dims, known.num_dims},
                           {"examples", known.examples, known.num_examples},
                           {"else_guesses", known.else_guesses, known.num_else_guesses}}));
  onnx::ImportOptions options;
  options.else_guesses.insert(known.else_guesses, known.else_guesses + known.num_else_guesses);
  for (const auto [name, extent] : std::span(known.dims, known.num_dims)) {
    TC_RETURN_IF_ERROR(Require(kFromModel, {{"dims[].name", name}}));
    if (extent < 0) return Error(kArgumentError, "the dimension '", name, "' cannot be ", extent);
    if (!options.dimensions.emplace(name, extent).second) {
      return Error(kArgumentError, "the dimension '", name, "' is given twice");
    }
  }
  for (const tc_model_example& each : std::span(known.examples, known.num_examples)) {
    TC_ASSIGN_OR_RETURN(onnx::Example example, ReadExample(each));
    if (!options.examples.emplace(each.name, std::move(example)).second) {
      return Error(kArgumentError, "the input '", each.name, "' is given twice");
    }
  }
  return options;
}

Json DescribeValue(const onnx::ValueInfoProto& value) {
  Json shape = value.shape ? Json::array() : Json();
  for (const onnx::Dimension& dimension : value.shape.value_or(std::vector<onnx::Dimension>())) {
    shape.push_back(dimension.value >= 0     ? Json(dimension.value)
                    : dimension.name.empty() ? Json()
                                             : Json(dimension.name));
  }
  return {{"name", value.name}, {"type", onnx::OnnxTypeName(value.type)}, {"shape", shape}};
}

Json Describe(const onnx::Model& model) {
  const onnx::ModelProto& proto = model.proto();
  Json json = {
      {"name", proto.graph.name},         {"producer", proto.producer},
      {"domain", proto.domain},           {"version", proto.version},
      {"description", proto.description}, {"metadata", Json::object()},
      {"opsets", Json::object()},         {"nodes", proto.graph.nodes.size()},
      {"inputs", Json::array()},          {"optional_inputs", Json::array()},
      {"outputs", Json::array()},         {"unsupported", onnx::UnsupportedOperators(model)}};
  for (const auto& [key, value] : proto.metadata) json["metadata"][std::string(key)] = value;
  for (const auto& [domain, version] : proto.opsets) json["opsets"][std::string(domain)] = version;
  std::set<onnx::Text> initializers;
  for (const onnx::TensorProto& tensor : proto.graph.initializers) initializers.insert(tensor.name);
  for (const onnx::ValueInfoProto& input : proto.graph.inputs) {
    json[initializers.contains(input.name) ? "optional_inputs" : "inputs"].push_back(
        DescribeValue(input));
  }
  for (const onnx::ValueInfoProto& output : proto.graph.outputs) {
    json["outputs"].push_back(DescribeValue(output));
  }
  return json;
}

Constants WeightsOf(const graph::Entry& entry) {
  Constants weights;
  for (const auto& [parameter, bytes] : entry.weights) {
    std::vector<int64_t> shape;
    for (const Expr& extent : parameter->shape) shape.push_back(extent->int_value);
    weights[parameter->name] = std::make_shared<interp::Array>(interp::Array::Borrowing(
        parameter->type, std::move(shape), bytes.view, bytes.owner, onnx::DropPagesOf));
  }
  return weights;
}

}  // namespace

extern "C" {

tc_error* tc_model_load(const char* path, tc_model** out) {
  const char* function = __func__;
  return Produce(function, out, [&]() -> absl::StatusOr<tc_model*> {
    TC_RETURN_IF_ERROR(Require(function, {{"path", path}}));
    TC_ASSIGN_OR_RETURN(onnx::Model model, onnx::Model::Load(path));
    return new tc_model(std::move(model));
  });
}

tc_error* tc_model_load_bytes(const void* bytes, size_t size, tc_model** out) {
  const char* function = __func__;
  return Produce(function, out, [&]() -> absl::StatusOr<tc_model*> {
    TC_RETURN_IF_ERROR(Require(function, {{"bytes", bytes, size}}));
    const char* start = static_cast<const char*>(bytes);
    TC_ASSIGN_OR_RETURN(onnx::Model model,
                        onnx::Model::FromBytes(std::string(start, start + size)));
    return new tc_model(std::move(model));
  });
}

void tc_model_retain(tc_model* model) { Retain(model); }

void tc_model_release(tc_model* model) {
  if (Drop(model)) delete model;
}

tc_error* tc_model_describe(const tc_model* model, tc_text** out) {
  const char* function = __func__;
  return Produce(function, out, [&]() -> absl::StatusOr<tc_text*> {
    TC_RETURN_IF_ERROR(Require(function, {{"model", model}}));
    TC_RETURN_IF_ERROR(model->model.CheckUnchanged());
    return new tc_text(Describe(model->model).dump(-1, ' ', false, Json::error_handler_t::replace));
  });
}

tc_error* tc_program_from_model(const tc_model* model, const tc_model_options* options,
                                tc_program** out) {
  return Produce(kFromModel, out, [&]() -> absl::StatusOr<tc_program*> {
    TC_RETURN_IF_ERROR(Require(kFromModel, {{"model", model}}));
    TC_ASSIGN_OR_RETURN(const onnx::ImportOptions known, ReadModelOptions(options));
    TC_ASSIGN_OR_RETURN(const graph::Entry entry, onnx::Import(model->model, known));
    return new tc_program({{entry.func}}, WeightsOf(entry));
  });
}

}  // extern "C"

}  // namespace tensorc::c_api
