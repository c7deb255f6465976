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
                  const std::vector<Example>& given_examples) {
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
  return MakeUnlocked<Program>(tc_program_from_model, model.get(), &options);
}

// Of the parameters that follow `inputs`.
std::vector<Shape> OutputShapes(const Function& function, const nb::tuple& inputs) {
  auto info = Sized<tc_function_info>();
  Check(tc_function_get_info(function.get(), &info));
  const Arguments arguments(inputs, function.get());
  std::vector<tc_value> values(arguments.data(), arguments.data() + arguments.size());
  values.resize(info.num_params);
  std::vector<int64_t> sizes(info.num_sizes, TC_UNKNOWN_SIZE);
  Check(tc_function_infer_sizes(function.get(), values.data(), values.size(), sizes.data()));
  std::vector<Shape> shapes;
  for (size_t i = arguments.size(); i < info.num_params; ++i) {
    auto param = Sized<tc_param_info>();
    Check(tc_function_get_param(function.get(), i, &param));
    Shape strides(std::max(param.rank, 0));
    Shape& shape = shapes.emplace_back(strides.size());
    Check(tc_function_get_layout(function.get(), i, sizes.data(), shape.data(), strides.data()));
  }
  return shapes;
}

void CallOnThreads(const Function& function, const nb::tuple& args, int64_t num_threads) {
  const Arguments arguments(args, function.get());
  auto options = Sized<tc_call_options>();
  options.num_threads = num_threads;
  RunUnlocked(tc_function_call_with, function.get(), arguments.data(), arguments.size(), &options,
              nullptr);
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
  m.def("call_on_threads", CallOnThreads);
}

}  // namespace tensorc::python
