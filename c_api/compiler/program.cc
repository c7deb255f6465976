#include <algorithm>
#include <limits>
#include <set>

#include "c_api/compiler/boundary.h"
#include "compiler/frontend/script/parser.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/printer.h"

namespace tensorc::c_api {
namespace {

absl::StatusOr<ParseOptions> ReadParseOptions(const tc_parse_options* given) {
  constexpr const char* kFunction = "tc_program_parse";
  TC_ASSIGN_OR_RETURN(const tc_parse_options known, ReadOptions(kFunction, given));
  if (known.first_line < 0 || known.first_line > std::numeric_limits<int>::max()) {
    return Error(kArgumentError, kFunction, ": first_line is ", known.first_line);
  }
  ParseOptions options;
  if (known.file_name != nullptr) options.file_name = known.file_name;
  if (known.first_line != 0) options.first_line = static_cast<int>(known.first_line);
  TC_RETURN_IF_ERROR(
      Require(kFunction, {{"definitions", known.definitions, known.num_definitions}}));
  for (size_t i = 0; i < known.num_definitions; ++i) {
    const auto [name, value] = known.definitions[i];
    TC_RETURN_IF_ERROR(
        Require(kFunction, {{"definitions[].name", name}, {"definitions[].value", value}}));
    if (!options.constants.emplace(name, value).second) {
      return Error(kArgumentError, kFunction, ": '", name, "' is defined twice");
    }
  }
  return options;
}

}  // namespace

extern "C" {

const char* tc_text_data(const tc_text* text) { return text != nullptr ? text->text.c_str() : ""; }
size_t tc_text_size(const tc_text* text) { return text != nullptr ? text->text.size() : 0; }
void tc_text_retain(tc_text* text) { Retain(text); }

void tc_text_release(tc_text* text) {
  if (Drop(text)) delete text;
}

tc_error* tc_program_parse(const char* text, size_t size, const tc_parse_options* options,
                           tc_program** out) {
  const char* function = __func__;
  return Produce(function, out, [&]() -> absl::StatusOr<tc_program*> {
    TC_RETURN_IF_ERROR(Require(function, {{"text", text, size}}));
    TC_ASSIGN_OR_RETURN(const ParseOptions known, ReadParseOptions(options));
    TC_ASSIGN_OR_RETURN(Program program, ParseProgram({text, size}, known));
    return new tc_program(std::move(program));
  });
}

tc_error* tc_program_combine(tc_program* const* programs, size_t count, tc_program** out) {
  const char* function = __func__;
  return Produce(function, out, [&]() -> absl::StatusOr<tc_program*> {
    TC_RETURN_IF_ERROR(RequireEach(function, "programs", programs, count));
    if (count == 0) return Error(kArgumentError, function, ": there are no programs");
    Program all;
    std::set<std::string> names;
    for (size_t i = 0; i < count; ++i) {
      for (const Func& func : programs[i]->program.funcs) {
        if (!KernelsOf(func).empty()) {
          return Error(kUnsupportedError, function,
                       ": a model cannot be combined with other programs");
        }
        if (!names.insert(func.name).second) {
          return Error(kProgramError, "two functions are named '", func.name, "'");
        }
        all.funcs.push_back(func);
      }
    }
    return new tc_program(std::move(all));
  });
}

void tc_program_retain(tc_program* program) { Retain(program); }

void tc_program_release(tc_program* program) {
  if (Drop(program)) DeleteOnLargeStack(program);
}

tc_error* tc_program_print(const tc_program* program, tc_text** out) {
  const char* function = __func__;
  return Produce(function, out, [&]() -> absl::StatusOr<tc_text*> {
    TC_RETURN_IF_ERROR(Require(function, {{"program", program}}));
    return new tc_text(ToScript(program->program));
  });
}

tc_error* tc_program_equal(const tc_program* a, const tc_program* b, int32_t* out) {
  const char* function = __func__;
  if (out != nullptr) *out = 0;
  return ToError(OnLargeStack([&] {
    TC_RETURN_IF_ERROR(Require(function, {{"a", a}, {"b", b}, {"out", out}}));
    const std::vector<Func>& left = a->program.funcs;
    const std::vector<Func>& right = b->program.funcs;
    *out = std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](const Func& x, const Func& y) { return x.name == y.name && Equal(x, y); });
    return absl::OkStatus();
  }));
}

size_t tc_program_num_functions(const tc_program* program) {
  return program != nullptr ? program->program.funcs.size() : 0;
}

const char* tc_program_function_name(const tc_program* program, size_t index) {
  if (index >= tc_program_num_functions(program)) return nullptr;
  return program->program.funcs[index].name.c_str();
}

}  // extern "C"
}  // namespace tensorc::c_api
