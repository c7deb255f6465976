#include "tools/cli/model.h"

#include <charconv>
#include <cstdio>
#include <nlohmann/json.hpp>

namespace tensorc::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string TextOf(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "?" : value.dump();
}

void PrintValues(const char* kind, const Json& values) {
  for (const Json& value : values) {
    std::string shape;
    for (const Json& extent : value["shape"]) shape += (shape.empty() ? "" : ", ") + TextOf(extent);
    std::printf("  %s %s: %s[%s]\n", kind, TextOf(value["name"]).c_str(),
                TextOf(value["type"]).c_str(), value["shape"].is_null() ? "..." : shape.c_str());
  }
}

void PrintDeclarations(const tc_model* model) {
  Handle<tc_text, tc_text_release> text;
  Check(tc_model_describe(model, text.Out()));
  const Json facts = Json::parse(tc_text_data(text));
  std::printf("ONNX model of %s nodes, opset %s\n", TextOf(facts["nodes"]).c_str(),
              TextOf(facts["opsets"].value("", Json())).c_str());
  PrintValues("input", facts["inputs"]);
  PrintValues("output", facts["outputs"]);
  std::fflush(stdout);
}

int64_t ExtentOf(const Assignment& dim) {
  int64_t extent = 0;
  const char* last = dim.value.data() + dim.value.size();
  const auto [end, status] = std::from_chars(dim.value.data(), last, extent);
  if (status == std::errc() && end == last) return extent;
  throw UsageError("the dimension '" + dim.name + "' takes an integer, got '" + dim.value + "'");
}

}  // namespace

void ReadModel(const Options& options, tc_program** program) {
  if (options.command == Command::kTune)
    throw UsageError("a model cannot be tuned; only a script can");
  std::vector<tc_model_dim> dims;
  for (const Assignment& dim : options.dims) dims.push_back({dim.name.c_str(), ExtentOf(dim)});
  Handle<tc_model, tc_model_release> model;
  Check(tc_model_load(options.file.c_str(), model.Out()));
  if (options.command == Command::kInspect) PrintDeclarations(model);
  const tc_model_options given = {
      .struct_size = sizeof(given), .dims = dims.data(), .num_dims = dims.size()};
  Check(tc_program_from_model(model, &given, program));
}

}  // namespace tensorc::cli
