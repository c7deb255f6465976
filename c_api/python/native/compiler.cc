#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "c_api/python/native/bindings.h"
#include "c_api/python/native/compiler_handles.h"

namespace tensorc::python {
namespace {

// Holds what a tc_compile_options points to.
struct CompileOptions {
  std::vector<std::string> targets;
  std::vector<std::pair<std::string, Tensor>> constants;
  std::optional<std::string> schedule;
  std::optional<std::string> trace;
  std::optional<std::string> records_path;
  bool unchecked;
};

const char* OrNull(const std::optional<std::string>& text) {
  return text ? text->c_str() : nullptr;
}

// Calls tc_compile or tc_emit, and turns the compiler's remarks into warnings.
template <typename Result, typename CFunction, typename... Args>
Result Compile(CFunction function, const Program& program, const CompileOptions& given,
               Args... args) {
  std::vector<const char*> targets;
  for (const std::string& target : given.targets) targets.push_back(target.c_str());
  std::vector<tc_constant> constants;
  for (const auto& [name, tensor] : given.constants) {
    constants.push_back({name.c_str(), tc_tensor_dltensor(tensor.get())});
  }
  std::vector<std::string> notes;
  auto options = Sized<tc_compile_options>();
  options.targets = targets.data();
  options.num_targets = targets.size();
  options.constants = constants.data();
  options.num_constants = constants.size();
  options.schedule = OrNull(given.schedule);
  options.trace = OrNull(given.trace);
  options.records_path = OrNull(given.records_path);
  options.unchecked = given.unchecked;
  options.user_data = &notes;
  options.on_note = [](void* user_data, const char* message) {
    static_cast<std::vector<std::string>*>(user_data)->emplace_back(message);
  };
  auto result = MakeUnlocked<Result>(function, Context(), program.get(), &options, args...);
  for (const std::string& note : notes) {
    if (PyErr_WarnEx(PyExc_UserWarning, note.c_str(), 2) != 0) throw nb::python_error();
  }
  return result;
}

Program Parse(const nb::bytes& text, const nb::bytes& file_name, int64_t first_line,
              const std::vector<std::pair<std::string, std::string>>& given) {
  std::vector<tc_definition> definitions;
  for (const auto& [name, value] : given) definitions.push_back({name.c_str(), value.c_str()});
  auto options = Sized<tc_parse_options>();
  options.file_name = file_name.c_str();
  options.first_line = first_line;
  options.definitions = definitions.data();
  options.num_definitions = definitions.size();
  return MakeUnlocked<Program>(tc_program_parse, text.c_str(), text.size(), &options);
}

}  // namespace

void BindCompiler(nb::module_& m) {
  nb::class_<Program>(m, "Program")
      .def("script",
           [](const Program& self) {
             return ToStr(MakeUnlocked<Text>(tc_program_print, self.get()));
           })
      .def("equal",
           [](const Program& self, const Program& other) {
             int32_t equal = 0;
             CallUnlocked(tc_program_equal, self.get(), other.get(), &equal);
             return equal != 0;
           })
      .def("names", [](const Program& self) {
        nb::list names;
        for (size_t i = 0; i < tc_program_num_functions(self.get()); ++i) {
          names.append(tc_program_function_name(self.get(), i));
        }
        return names;
      });
  m.def("parse", Parse);
  m.def("combine", [](const std::vector<Program>& programs) {
    return Make<Program>(tc_program_combine, Pointers(programs).data(), programs.size());
  });

  using OptionalText = std::optional<std::string>;
  nb::class_<CompileOptions>(m, "CompileOptions")
      .def(nb::init<decltype(CompileOptions::targets), decltype(CompileOptions::constants),
                    OptionalText, OptionalText, OptionalText, bool>(),
           nb::arg("targets"), nb::arg("constants"), nb::arg("schedule").none(),
           nb::arg("trace").none(), nb::arg("records_path").none(), nb::arg("unchecked"));
  m.def("compile", [](const Program& program, const CompileOptions& options) {
    return Compile<Module>(tc_compile, program, options);
  });
  m.def("emit", [](const Program& program, const CompileOptions& options, const char* form) {
    return ToStr(Compile<Text>(tc_emit, program, options, form));
  });
}

}  // namespace tensorc::python
