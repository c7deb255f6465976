#include "tools/cli/program.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <filesystem>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>

#include "tensorc/runtime.h"
#include "tools/cli/commands.h"
#include "tools/cli/files.h"
#include "tools/cli/handles.h"
#include "tools/cli/options.h"

namespace tensorc::cli {
namespace {

// `bazel run` starts a program in its runfiles, and says where the user was. A program that it
// started may pass that variable on to us from a directory of its own choice.
void ReturnToUsersDirectory() {
  const char* directory = std::getenv("BUILD_WORKING_DIRECTORY");
  if (directory != nullptr &&
      std::filesystem::current_path().parent_path().extension() == ".runfiles") {
    std::filesystem::current_path(directory);
  }
}

void RefuseCompiling(const Options& options) {
  if (options.command == Command::kBuild || options.command == Command::kCheck ||
      options.command == Command::kTune) {
    throw std::runtime_error(DisplayName(options.file) +
                             ": this command needs a script, not a module");
  }
  if (!options.targets.empty() || options.schedule != Options().schedule ||
      !options.constants.empty() || !options.records.empty() || options.unchecked) {
    throw UsageError("--target, --schedule, --const, --db and --unchecked need a script, and " +
                     DisplayName(options.file) + " is a module");
  }
}

tc_load_options LoadOptionsOf(const Options& options) {
  return {sizeof(tc_load_options), ChosenDevice(options),
          options.command == Command::kInspect ? TC_LOAD_TO_RUN_IF_ABLE : TC_LOAD_TO_RUN};
}

void Execute(const Options& options, ScriptHandler on_script) {
  ReturnToUsersDirectory();
  const tc_context_options context_options = {sizeof(context_options), options.threads};
  Context context;
  Check(tc_context_create(&context_options, context.Out()));
  if (options.command == Command::kDevices) return ListDevices(context);
  if (options.command == Command::kMeasure) return MeasureTrial(context);
  // The compiler maps a model itself.
  if (IsModel(options.file) && on_script != nullptr) return on_script(context, "", options);
  Module module;
  if (options.file.ends_with(".tcmod")) {
    RefuseCompiling(options);
    const tc_load_options load = LoadOptionsOf(options);
    Check(tc_module_load(context, options.file.c_str(), &load, module.Out()));
  } else {
    const std::string bytes = ReadFile(options.file);
    if (!bytes.starts_with('\x89')) {
      if (on_script != nullptr) return on_script(context, bytes, options);
      throw std::runtime_error(DisplayName(options.file) +
                               ": not a tensorc module; `tensorc build` makes one from a script");
    }
    RefuseCompiling(options);
    module = LoadModule(context, bytes, options);
  }
  UseModule(context, module, options);
}

}  // namespace

DLDevice ChosenDevice(const Options& options) {
  DLDevice device = {};
  Check(tc_device_parse(options.device.c_str(), &device));
  return device;
}

Module LoadModule(tc_context* context, std::string_view bytes, const Options& options) {
  const tc_load_options load = LoadOptionsOf(options);
  Module module;
  Check(tc_module_load_bytes(context, bytes.data(), bytes.size(), &load, module.Out()),
        DisplayName(options.file) + ": ");
  return module;
}

void UseModule(tc_context* context, tc_module* module, const Options& options) {
  if (options.command == Command::kRun) return Run(context, module, options);
  if (options.command == Command::kBench) return Bench(context, module, options);
  Inspect(module);
}

int Main(int argc, const char* const* argv, ScriptHandler on_script) {
  const char* name = on_script == nullptr ? "tensorc-run" : "tensorc";
  try {
    const std::optional<Options> options = ParseCommandLine(argc, argv, on_script != nullptr);
    if (options) Execute(*options, on_script);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
    throw std::runtime_error(std::string("cannot write the output: ") + std::strerror(errno));
  } catch (const UsageError& error) {
    std::fprintf(stderr, "%s: error: %s\nRun `%s --help` for the usage.\n", name, error.what(),
                 name);
    return 2;
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "%s: error: out of memory\n", name);
  } catch (const std::exception& error) {
    // A message about a place in a file has the form that editors know already.
    if (std::strstr(error.what(), ": error: ") == nullptr)
      std::fprintf(stderr, "%s: error: ", name);
    std::fprintf(stderr, "%s\n", error.what());
  }
  return 1;
}

}  // namespace tensorc::cli
