#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "c_api/python/native/bindings.h"
#include "c_api/python/native/dlpack.h"
#include "c_api/python/native/values.h"

namespace tensorc::python {
namespace {

DLDevice ParseDevice(const std::string& text) {
  DLDevice device{};
  Check(tc_device_parse(CString(text), &device));
  return device;
}

nb::tuple ToTuple(DLDevice device) {
  return nb::make_tuple(static_cast<int>(device.device_type), device.device_id);
}

nb::tuple ToTuple(DLDataType dtype) { return nb::make_tuple(dtype.code, dtype.bits); }

const DLTensor& Describe(const Tensor& tensor) { return *tc_tensor_dltensor(tensor.get()); }

bool IsReadOnly(const Tensor& tensor) {
  DLManagedTensorVersioned* managed = nullptr;
  CallUnlocked(tc_tensor_to_dlpack, tensor.get(), &managed);
  const bool read_only = managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY;
  managed->deleter(managed);
  return read_only;
}

ForeignTensor ImportOrRaise(nb::handle producer, bool may_be_copy = false) {
  try {
    return ImportDlpack(producer, may_be_copy);
  } catch (const std::invalid_argument& reason) {
    RaiseArgumentError(std::string("cannot use this array: ") + reason.what());
  }
}

void BindContext(nb::module_& m) {
  m.def("num_threads", [] { return tc_context_num_threads(Context()); });
  m.def("set_num_threads",
        [](int64_t count) { Check(tc_context_set_num_threads(Context(), count)); });
  m.def("get_function", [](const std::string& name) {
    return Make<Function>(tc_context_get_function, Context(), CString(name));
  });
  m.def("set_function", [](const std::string& name, const Function& function) {
    Check(tc_context_set_function(Context(), CString(name), function.get()));
  });
  m.def("remove_function", [](const std::string& name) {
    Check(tc_context_set_function(Context(), CString(name), nullptr));
  });
  m.def("describe_device", [](const std::string& device) {
    auto info = Sized<tc_device_info>();
    CallUnlocked(tc_context_get_device, Context(), ParseDevice(device), &info);
    return nb::make_tuple(info.name, info.kind, info.driver, info.features, info.compute_units,
                          info.memory_bytes);
  });
}

void BindTensor(nb::module_& m) {
  nb::class_<Tensor>(m, "Tensor")
      .def(nb::init<const Tensor&>())
      .def("_describe",
           [](const Tensor& self) {
             const DLTensor& tensor = Describe(self);
             return nb::make_tuple(ToTuple(tensor.dtype),
                                   std::vector(tensor.shape, tensor.shape + tensor.ndim),
                                   ToTuple(tensor.device));
           })
      .def("_is_read_only", IsReadOnly)
      .def("_export", ExportDlpack);
  m.def("create_tensor", [](std::tuple<uint8_t, uint8_t> dtype, const std::vector<int64_t>& shape,
                            const std::string& device) {
    return MakeUnlocked<Tensor>(
        tc_tensor_create, Context(), DLDataType{std::get<0>(dtype), std::get<1>(dtype), 1},
        static_cast<int32_t>(shape.size()), shape.data(), ParseDevice(device));
  });
  m.def("share", [](nb::handle producer, bool may_be_copy) {
    return Share(ImportOrRaise(producer, may_be_copy));
  });
  m.def("share_as", [](nb::handle producer, uint8_t code) {
    const ForeignTensor foreign = ImportOrRaise(producer);
    DLTensor changed = *foreign.tensor;
    changed.dtype.code = code;
    return Share({foreign.capsule, &changed, foreign.read_only});
  });
  m.def("copy", [](const Tensor& from, const Tensor& to) {
    CallUnlocked(tc_tensor_copy, Context(), &Describe(from), &Describe(to));
  });
}

// The type's own call slot: a method would cost a tiny kernel as much again.
PyObject* CallFunction(PyObject* self, PyObject* args, PyObject* keywords) {
  try {
    if (keywords != nullptr && PyDict_Size(keywords) != 0) {
      RaiseArgumentError("a packed function takes its arguments by position");
    }
    tc_function* function = nb::inst_ready(self) ? nb::inst_ptr<Function>(self)->get() : nullptr;
    const Arguments arguments(args, function);
    tc_value result{};
    RunUnlocked(tc_function_call, function, arguments.data(), arguments.size(), &result);
    if (result.tag == TC_VALUE_NONE) Py_RETURN_NONE;
    const std::unique_ptr<tc_value, void (*)(tc_value*)> owned(&result, tc_value_release);
    return FromValue(result).release().ptr();
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

// One call. Gives the name, seconds, operations and bytes of each stage.
nb::list Profile(const Function& self, const nb::tuple& args) {
  auto info = Sized<tc_function_info>();
  Check(tc_function_get_info(self.get(), &info));
  const Arguments arguments(args, self.get());
  std::vector<int64_t> sizes(info.num_sizes, TC_UNKNOWN_SIZE);
  Check(tc_function_infer_sizes(self.get(), arguments.data(), arguments.size(), sizes.data()));
  std::vector<double> seconds(info.num_stages);
  auto options = Sized<tc_call_options>();
  options.stage_seconds = seconds.data();
  RunUnlocked(tc_function_call_with, self.get(), arguments.data(), arguments.size(), &options,
              nullptr);
  nb::list stages;
  for (size_t i = 0; i < info.num_stages; ++i) {
    auto stage = Sized<tc_stage_info>();
    Check(tc_function_get_stage(self.get(), i, sizes.data(), &stage));
    stages.append(nb::make_tuple(stage.name, seconds[i], stage.flops, stage.bytes));
  }
  return stages;
}

void BindFunction(nb::module_& m) {
  static const PyType_Slot kSlots[] = {{Py_tp_call, reinterpret_cast<void*>(CallFunction)}, {}};
  nb::class_<Function>(m, "Function", nb::type_slots(kSlots))
      .def(nb::init<const Function&>())
      .def("_profile", Profile)
      .def("_describe", [](const Function& self) {
        auto info = Sized<tc_function_info>();
        Check(tc_function_get_info(self.get(), &info));
        nb::list params;
        for (size_t i = 0; i < info.num_params; ++i) {
          auto param = Sized<tc_param_info>();
          Check(tc_function_get_param(self.get(), i, &param));
          params.append(nb::make_tuple(param.name, param.type, param.is_written != 0));
        }
        return nb::make_tuple(info.name, params, ToTuple(info.result));
      });
  m.def("wrap_callable", WrapCallable);

  nb::class_<Queue>(m, "Queue")
      .def("enqueue",
           [](const Queue& self, const Function& function, const nb::tuple& args) {
             const Arguments arguments(args, function.get());
             RunUnlocked(tc_function_enqueue, function.get(), self.get(), arguments.data(),
                         arguments.size());
           })
      .def("finish", [](const Queue& self) { CallUnlocked(tc_queue_finish, self.get()); });
  m.def("create_queue", [](const std::string& device) {
    return MakeUnlocked<Queue>(tc_queue_create, Context(), ParseDevice(device));
  });
}

tc_load_options LoadOptions(const std::string& device) {
  auto options = Sized<tc_load_options>();
  options.device = ParseDevice(device);
  return options;
}

void BindModule(nb::module_& m) {
  nb::class_<Module>(m, "Module")
      .def("function",
           [](const Module& self, const std::string& name) {
             return Make<Function>(tc_module_get_function, self.get(), CString(name));
           })
      .def("function_at",
           [](const Module& self, size_t index) {
             return Make<Function>(tc_module_get_function_at, self.get(), index);
           })
      .def("describe",
           [](const Module& self) {
             auto info = Sized<tc_module_info>();
             Check(tc_module_get_info(self.get(), &info));
             return nb::make_tuple(info.num_functions, ToTuple(info.device), info.device_reason);
           })
      .def("target",
           [](const Module& self) {
             auto info = Sized<tc_module_info>();
             auto variant = Sized<tc_variant_info>();
             Check(tc_module_get_info(self.get(), &info));
             Check(tc_module_get_variant(self.get(), std::max<int64_t>(info.variant, 0), &variant));
             return variant.target;
           })
      .def("source",
           [](const Module& self, const std::string& kind) {
             const char* text = nullptr;
             Check(tc_module_get_source(self.get(), CString(kind), &text));
             return text;
           })
      .def("to_bytes",
           [](const Module& self) {
             const void* data = nullptr;
             size_t size = 0;
             Check(tc_module_get_bytes(self.get(), &data, &size));
             return nb::bytes(data, size);
           })
      .def("save", [](const Module& self, const nb::bytes& path) {
        CallUnlocked(tc_module_save, self.get(), CString(path));
      });
  m.def("load", [](const nb::bytes& path, const std::string& device, bool may_map) {
    tc_load_options options = LoadOptions(device);
    options.never_map = may_map ? 0 : 1;
    return MakeUnlocked<Module>(tc_module_load, Context(), CString(path), &options);
  });
  m.def("load_bytes", [](const nb::bytes& bytes, const std::string& device) {
    const tc_load_options options = LoadOptions(device);
    return MakeUnlocked<Module>(tc_module_load_bytes, Context(), bytes.data(), bytes.size(),
                                &options);
  });
}

}  // namespace

void BindRuntime(nb::module_& module) {
  BindContext(module);
  BindTensor(module);
  BindFunction(module);
  BindModule(module);
}

}  // namespace tensorc::python
