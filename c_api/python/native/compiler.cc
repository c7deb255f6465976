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
#include "c_api/python/native/compile_options.h"
#include "c_api/python/native/compiler_handles.h"

namespace tensorc::python {
namespace {

Module Compile(const Program& program, const CompileOptions& given) {
  CompileOptionsView options(given);
  auto module = MakeUnlocked<Module>(tc_compile, Context(), program.get(), options.get());
  options.WarnOfNotes();
  return module;
}

// It follows a Compile, which has given the same notes.
nb::str Emit(const Program& program, const CompileOptions& given, const std::string& form) {
  const CompileOptionsView options(given);
  return ToStr(MakeUnlocked<Text>(tc_emit, Context(), program.get(), options.get(), CString(form)));
}

Program Parse(const nb::bytes& text, const nb::bytes& file_name, int64_t first_line,
              const std::vector<std::pair<std::string, std::string>>& given) {
  std::vector<tc_definition> definitions;
  for (const auto& [name, value] : given) definitions.push_back({CString(name), CString(value)});
  auto options = Sized<tc_parse_options>();
  options.file_name = CString(file_name);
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
                    OptionalText, OptionalText, OptionalText, bool, bool, bool>(),
           nb::arg("targets"), nb::arg("constants"), nb::arg("schedule").none(),
           nb::arg("trace").none(), nb::arg("records_path").none(), nb::arg("unchecked"),
           nb::arg("profile") = false, nb::arg("warns") = true);
  m.def("compile", Compile);
  m.def("emit", Emit);
}

}  // namespace tensorc::python
