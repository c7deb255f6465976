// Models, and what a session needs to call one.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "c_api/python/native/bindings.h"
#include "c_api/python/native/compiler_handles.h"
#include "c_api/python/native/values.h"

namespace tensorc::python {
namespace {

using Model = Handle<tc_model, tc_model_retain, tc_model_release>;
using Shape = std::vector<int64_t>;
// The name, the type's code and bits, the shape, and the elements if they are few.
using Example =
    std::tuple<std::string, std::pair<uint8_t, uint8_t>, Shape, std::optional<nb::bytes>>;

Program ToProgram(const Model& model,
                  const std::vector<std::pair<std::string, int64_t>>& given_dims,
                  const std::vector<Example>& given_examples,
                  const std::vector<int32_t>& else_guesses) {
  std::vector<tc_model_dim> dims;
  for (const auto& [name, extent] : given_dims) dims.push_back({CString(name), extent});
  std::vector<tc_model_example> examples;
  for (const auto& [name, dtype, shape, data] : given_examples) {
    examples.push_back({CString(name), DLDataType{dtype.first, dtype.second, 1},
                        static_cast<int32_t>(shape.size()), shape.data(),
                        data ? data->data() : nullptr});
  }
  auto options = Sized<tc_model_options>();
  options.dims = dims.data();
  options.num_dims = dims.size();
  options.examples = examples.data();
  options.num_examples = examples.size();
  options.else_guesses = else_guesses.data();
  options.num_else_guesses = else_guesses.size();
  return MakeUnlocked<Program>(tc_program_from_model, model.get(), &options);
}

// Of the parameters that follow `inputs`; none where it depends on data.
std::vector<std::optional<Shape>> OutputShapes(const Function& function, const nb::tuple& inputs) {
  auto info = Sized<tc_function_info>();
  Check(tc_function_get_info(function.get(), &info));
  const Arguments arguments(inputs, function.get());
  std::vector<tc_value> values(arguments.data(), arguments.data() + arguments.size());
  values.resize(info.num_params);
  std::vector<int64_t> sizes(info.num_sizes, TC_UNKNOWN_SIZE);
  Check(tc_function_infer_sizes(function.get(), values.data(), values.size(), sizes.data()));
  std::vector<std::optional<Shape>> shapes;
  for (size_t i = arguments.size(); i < info.num_params; ++i) {
    auto param = Sized<tc_param_info>();
    Check(tc_function_get_param(function.get(), i, &param));
    shapes.emplace_back();
    if (param.is_shaped_by_data != 0) continue;
    Shape strides(std::max(param.rank, 0));
    Shape& shape = shapes.back().emplace(strides.size());
    Check(tc_function_get_layout(function.get(), i, sizes.data(), shape.data(), strides.data()));
  }
  return shapes;
}

// Gives the tensors that the call made in place of None.
nb::list Run(const Function& function, const nb::tuple& args, int64_t num_threads) {
  const Arguments arguments(args, function.get());
  std::vector<tc_value> values(arguments.data(), arguments.data() + arguments.size());
  auto options = Sized<tc_call_options>();
  options.num_threads = num_threads;
  std::vector<std::unique_ptr<tc_value, void (*)(tc_value*)>> owned;
  for (tc_value& value : values) {
    if (value.tag == TC_VALUE_NONE) owned.emplace_back(&value, tc_value_release);
  }
  RunUnlocked(tc_function_run, function.get(), values.data(), values.size(), &options, nullptr);
  nb::list made;
  for (const auto& value : owned) {
    if (value->tag == TC_VALUE_TENSOR) made.append(FromValue(*value));
  }
  return made;
}

}  // namespace

void BindModel(nb::module_& m) {
  nb::class_<Model>(m, "Model")
      .def("describe",
           [](const Model& self) {
             return ToStr(MakeUnlocked<Text>(tc_model_describe, self.get()));
           })
      .def("to_program", ToProgram);
  m.def("load_model",
        [](const nb::bytes& path) { return MakeUnlocked<Model>(tc_model_load, CString(path)); });
  m.def("load_model_bytes", [](const nb::bytes& bytes) {
    return MakeUnlocked<Model>(tc_model_load_bytes, bytes.data(), bytes.size());
  });
  m.def("output_shapes", OutputShapes);
  m.def("run", Run);
}

}  // namespace tensorc::python
