#ifndef TENSORC_TOOLS_CLI_OPTIONS_H_
#define TENSORC_TOOLS_CLI_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tensorc::cli {

enum class Command : uint8_t { kBuild, kRun, kBench, kCheck, kTune, kInspect, kDevices, kMeasure };

struct Assignment {
  std::string name;
  std::string value;
};

struct Options {
  Command command = Command::kDevices;
  std::string file;

  // Wherever it compiles.
  std::vector<std::string> targets;
  std::string schedule = "auto";
  std::vector<Assignment> constants;
  std::vector<Assignment> dims;
  std::string records;
  bool unchecked = false;
  bool profile = false;

  // Wherever it runs.
  std::string function;
  std::string device = "auto";
  int64_t threads = 0;
  std::vector<Assignment> assignments;
  uint64_t seed = 0;

  std::string output;  // A file for `build`, a directory for `run`.
  std::string form = "module";
  std::string symbol_prefix;
  double seconds = 1;
  bool json = false;
  std::string runner;
};

// By its name.
bool IsModel(const std::string& path);

// Empty after printing the help that was asked for. Throws UsageError.
std::optional<Options> ParseCommandLine(int argc, const char* const* argv, bool has_compiler);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_OPTIONS_H_
