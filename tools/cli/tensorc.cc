// The commands that compile.
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

#include "c_api/terminal/progress_line.h"
#include "tensorc/compiler.h"
#include "tensorc/runtime.h"
#include "tools/cli/array.h"
#include "tools/cli/check.h"
#include "tools/cli/files.h"
#include "tools/cli/handles.h"
#include "tools/cli/model.h"
#include "tools/cli/npy.h"
#include "tools/cli/options.h"
#include "tools/cli/program.h"
#include "tools/cli/tune.h"

namespace tensorc::cli {
namespace {

using Program = Handle<tc_program, tc_program_release>;
using Text = Handle<tc_text, tc_text_release>;

std::string_view BytesOf(const Text& text) { return {tc_text_data(text), tc_text_size(text)}; }

// A parsed script, and the options to compile it with.
class Compilation {
 public:
  Compilation(tc_context* context, const std::string& script, const Options& options)
      : context_(context), options_(options) {
    const std::string name = DisplayName(options.file);
    const tc_parse_options parse = {.struct_size = sizeof(parse), .file_name = name.c_str()};
    if (IsModel(options.file)) {
      ReadModel(options, program_.Out());
    } else {
      Check(tc_program_parse(script.data(), script.size(), &parse, program_.Out()));
    }

    for (const std::string& target : options.targets) targets_.push_back(target.c_str());
    if (targets_.empty() && ChosenDevice(options).device_type == kDLOpenCL) targets_ = {"opencl"};
    arrays_.reserve(options.constants.size());
    for (const auto& [constant, path] : options.constants) {
      constants_.push_back(
          {constant.c_str(), &arrays_.emplace_back(ReadNpy(context, path)).view()});
    }
    if (options.schedule == "auto" || options.schedule == "none") {
      compile_.schedule = options.schedule.c_str();
    } else {
      trace_ = ReadFile(options.schedule);
      if (trace_.find('\0') != std::string::npos) {
        throw std::runtime_error(options.schedule + ": not a trace: it holds a NUL character");
      }
      compile_.trace = trace_.c_str();
      compile_.trace_name = options.schedule.c_str();
    }
    compile_.targets = targets_.data();
    compile_.num_targets = targets_.size();
    compile_.constants = constants_.data();
    compile_.num_constants = constants_.size();
    compile_.records_path = options.records.empty() ? nullptr : options.records.c_str();
    compile_.unchecked = options.unchecked ? 1 : 0;
    compile_.profile = options.profile ? 1 : 0;
    compile_.user_data = &progress_;
    compile_.on_progress = [](void* line, const char* step, size_t done, size_t total) {
      static_cast<ProgressLine*>(line)->Show(step, done, total);
    };
    compile_.on_note = [](void* line, const char* message) {
      static_cast<ProgressLine*>(line)->Clear();
      std::fprintf(stderr, "tensorc: note: %s\n", message);
    };
  }
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;

  Text Emit(const std::string& form, const char* symbol_prefix = nullptr) const {
    tc_compile_options options = compile_;
    options.symbol_prefix = symbol_prefix;
    if (form == "header") options.on_note = nullptr;  // Its object has given them.
    Text text;
    Check(tc_emit(context_, program_, &options, form.c_str(), text.Out()));
    progress_.Clear();
    return text;
  }

  Module Compile() const {
    const DLDeviceType device = ChosenDevice(options_).device_type;
    // Only the loader can be told a device, and an interpreted module has no bytes to load.
    const bool is_interpreted = options_.targets == std::vector<std::string>{"interp"};
    if (device != DLDeviceType{} && !(is_interpreted && device == kDLCPU)) {
      return LoadModule(context_, BytesOf(Emit("module")), options_);
    }
    Module module;
    Check(tc_compile(context_, program_, &compile_, module.Out()));
    progress_.Clear();
    return module;
  }

  void CheckAgainstInterpreter() const {
    cli::CheckAgainstInterpreter(context_, Compile(), program_, compile_, options_);
  }

  void Tune() const { cli::Tune(context_, program_, compile_, options_); }

 private:
  tc_context* context_;
  const Options& options_;
  Program program_;
  std::vector<const char*> targets_;
  std::vector<Array> arrays_;
  std::vector<tc_constant> constants_;
  std::string trace_;
  mutable ProgressLine progress_;
  tc_compile_options compile_ = {sizeof(compile_)};
};

void RefuseOverwritingInput(const std::string& output, const Options& options) {
  std::vector<std::string> inputs = {options.file, options.records};
  if (options.form != "trace") inputs.push_back(options.schedule);
  for (const Assignment& constant : options.constants) inputs.push_back(constant.value);
  for (const std::string& input : inputs) {
    std::error_code either_is_absent;
    if (std::filesystem::equivalent(input, output, either_is_absent)) {
      throw UsageError("the output " + output + " is also an input");
    }
  }
}

// The user did not name the header, so it may replace only one that was generated.
void RefuseReplacingHeader(const std::filesystem::path& header) {
  std::error_code is_absent;
  if (!std::filesystem::exists(header, is_absent)) return;
  if (std::filesystem::is_regular_file(header) &&
      ReadFile(header).starts_with("/* Generated by tensorc."))
    return;
  throw std::runtime_error(header.string() +
                           " was not written by tensorc; move it, or give the object another name");
}

void BuildObject(const Compilation& compilation, const Options& options) {
  std::filesystem::path header = options.output;
  if (options.output == "-" || header.extension() == ".h") {
    throw UsageError("--emit object needs an output such as NAME.o, and writes NAME.h beside it");
  }
  header.replace_extension(".h");
  RefuseOverwritingInput(header, options);
  const std::string prefix =
      options.symbol_prefix.empty() ? header.stem().string() : options.symbol_prefix;
  RefuseReplacingHeader(header);
  const Text object = compilation.Emit("object", prefix.c_str());
  const Text declarations = compilation.Emit("header", prefix.c_str());
  OutputFiles files;
  files.Add(options.output, {BytesOf(object)});
  files.Add(header, {BytesOf(declarations)});
  files.Commit();
}

void Build(tc_context* context, const std::string& script, const Options& options) {
  if (options.output.empty() && (options.form == "module" || options.form == "object")) {
    throw UsageError("say where the " + options.form + " goes with -o FILE");
  }
  RefuseOverwritingInput(options.output, options);
  const Compilation compilation(context, script, options);
  if (options.form == "object") return BuildObject(compilation, options);
  if (options.form == "module" && IsModel(options.file)) {
    // So that its weights are not copied once more, and the cache serves.
    const Module module = compilation.Compile();
    const void* bytes = nullptr;
    size_t size = 0;
    Check(tc_module_get_bytes(module, &bytes, &size));
    return WriteFile(options.output, {{static_cast<const char*>(bytes), size}});
  }
  WriteFile(options.output.empty() ? "-" : options.output,
            {BytesOf(compilation.Emit(options.form))});
}

void UseScript(tc_context* context, const std::string& script, const Options& options) {
  if (options.command == Command::kBuild) return Build(context, script, options);
  const Compilation compilation(context, script, options);
  if (options.command == Command::kCheck) return compilation.CheckAgainstInterpreter();
  if (options.command == Command::kTune) return compilation.Tune();
  UseModule(context, compilation.Compile(), options);
}

}  // namespace
}  // namespace tensorc::cli

int main(int argc, char** argv) { return tensorc::cli::Main(argc, argv, tensorc::cli::UseScript); }
