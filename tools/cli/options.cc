#include "tools/cli/options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <optional>
#include <string>
#include <vector>

#include "tensorc/runtime.h"
#include "tools/cli/handles.h"

namespace tensorc::cli {
namespace {

std::vector<Assignment> ParseAssignments(const std::vector<std::string>& words) {
  std::vector<Assignment> assignments;
  for (const std::string& word : words) {
    const size_t equals = word.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == word.size()) {
      throw UsageError("expected NAME=VALUE, got '" + word + "'");
    }
    const std::string name = word.substr(0, equals);
    for (const Assignment& earlier : assignments) {
      if (earlier.name == name) throw UsageError("'" + name + "' is given twice");
    }
    assignments.push_back({name, word.substr(equals + 1)});
  }
  return assignments;
}

std::string CheckDevice(const std::string& text) {
  DLDevice device = {};
  tc_error* error = tc_device_parse(text.c_str(), &device);
  std::string message = tc_error_message(error);
  tc_error_release(error);
  return message;
}

class Parser {
 public:
  explicit Parser(bool has_compiler)
      : has_compiler_(has_compiler),
        app_(has_compiler ? "Compiles tensor programs to native CPU or OpenCL code, and runs them."
                          : "Runs modules that tensorc compiled.",
             has_compiler ? "tensorc" : "tensorc-run") {
    app_.require_subcommand(0, 1);
    app_.set_version_flag("--version", app_.get_name() + " " TC_VERSION);
    if (has_compiler_) AddBuild();
    AddRun();
    AddBench();
    if (has_compiler_) {
      AddSeed(AddRunning("check", Command::kCheck, "Compare compiled code with the interpreter"));
    }
    if (has_compiler_) AddTune();
    CLI::App& inspect = Add("inspect", Command::kInspect, "Show a module's variants and functions");
    AddFile(inspect);
    AddCompiling(inspect);
    Add("devices", Command::kDevices, "List the devices of this machine");
    Add("measure", Command::kMeasure, "Run one trial of `tensorc tune`, from standard input");
  }

  std::optional<Options> Parse(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      throw UsageError(error.what());
    }
    if (app_.get_subcommands().empty()) throw UsageError("a command is required");
    options_.constants = ParseAssignments(constants_);
    options_.dims = ParseAssignments(dims_);
    if (!dims_.empty() && !IsModel(options_.file))
      throw UsageError("--dim needs a model, NAME.onnx");
    options_.assignments = ParseAssignments(assignments_);
    return options_;
  }

 private:
  CLI::App& Add(const char* name, Command command, const char* description) {
    return *app_.add_subcommand(name, description)->callback([this, command] {
      options_.command = command;
    });
  }

  void AddFile(CLI::App& command) {
    const std::string what = has_compiler_ ? "A script, a model (.onnx) or a module" : "A module";
    command.add_option("FILE", options_.file, what + "; - for standard input")->required();
  }

  void AddCompiling(CLI::App& command) {
    if (!has_compiler_) return;
    command
        .add_option("--target", options_.targets,
                    "cpu (default), x86-64-v2, -v3 or -v4, aarch64, opencl or interp; repeatable")
        ->allow_extra_args(false);
    command.add_option("--schedule", options_.schedule, "auto (default), none, or a trace file");
    command.add_option("--const", constants_, "Compile an array in as a constant; repeatable")
        ->type_name("NAME=F.npy")
        ->allow_extra_args(false);
    command.add_option("--dim", dims_, "Fix a named dimension of a model; repeatable")
        ->type_name("NAME=N")
        ->allow_extra_args(false);
    command.add_option("--db", options_.records, "Use the best schedules of these tuning records")
        ->type_name("FILE");
    command.add_flag("--unchecked", options_.unchecked, "Drop the run-time bounds checks");
  }

  CLI::App& AddRunning(const char* name, Command kind, const char* description) {
    CLI::App& command = Add(name, kind, description);
    AddFile(command);
    command.add_option("NAME=VALUE", assignments_, "Arrays (A=a.npy), scalars and sizes (n=512)");
    command.add_option("--func", options_.function, "The function; default: the only one, or main");
    command.add_option("--device", options_.device, "auto (default), cpu, opencl or opencl:N")
        ->check(CheckDevice);
    command
        .add_option("--threads", options_.threads, "Default: the CPUs that this process may use")
        ->check(CLI::Range(1, TC_MAX_THREADS));
    AddCompiling(command);
    return command;
  }

  void AddSeed(CLI::App& command) {
    command.add_option("--seed", options_.seed, "Of the random inputs; default: 0");
  }

  void AddBuild() {
    CLI::App& build = Add("build", Command::kBuild, "Compile a script or a model");
    build.add_option("FILE", options_.file, "A script or a model (.onnx); - for standard input")
        ->required();
    build.add_option("-o,--output", options_.output, "Text goes to standard output by default")
        ->type_name("FILE");
    build.add_option("--emit", options_.form, "Default: module. An object comes with a C header")
        ->check(CLI::IsMember(
            {"module", "object", "script", "trace", "rules", "lowered", "llvm", "asm", "opencl"}));
    build.add_option("--prefix", options_.symbol_prefix,
                     "Of an object's symbols; default: the output's name");
    build.add_flag("--profile", options_.profile, "Make a module that `bench --profile` can time");
    AddCompiling(build);
  }

  void AddRun() {
    AddRunning("run", Command::kRun, "Call a function on .npy files")
        .add_option("--out", options_.output, "Written buffers go to DIR/NAME.npy")
        ->type_name("DIR");
  }

  void AddBench() {
    CLI::App& bench = AddRunning("bench", Command::kBench, "Time a function on random inputs");
    bench.add_flag("--profile", options_.profile, "Show the time of each stage");
    bench.add_flag("--json", options_.json, "Print one JSON object");
    bench.add_option("--seconds", options_.seconds, "How long to measure; default: 1")
        ->check(CLI::NonNegativeNumber);
    AddSeed(bench);
  }

  void AddTune() {
    CLI::App& tune = AddRunning("tune", Command::kTune, "Search for a faster schedule");
    tune.get_option("--db")->required()->description("The records to go on from and add to");
    tune.get_option("NAME=VALUE")->description("Sizes and integer parameters (n=512)");
    tune.remove_option(tune.get_option("--schedule"));
    tune.add_option("--seconds", options_.seconds, "The budget")
        ->required()
        ->check(CLI::PositiveNumber);
    tune.add_option("--runner", options_.runner,
                    "A shell command that starts tensorc-run, such as 'ssh board tensorc-run'")
        ->type_name("COMMAND");
  }

  const bool has_compiler_;
  CLI::App app_;
  Options options_;
  std::vector<std::string> constants_;
  std::vector<std::string> dims_;
  std::vector<std::string> assignments_;
};

}  // namespace

bool IsModel(const std::string& path) { return path.ends_with(".onnx") || path.ends_with(".ONNX"); }

std::optional<Options> ParseCommandLine(int argc, const char* const* argv, bool has_compiler) {
  return Parser(has_compiler).Parse(argc, argv);
}

}  // namespace tensorc::cli
