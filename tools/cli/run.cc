#include <charconv>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include "tensorc/runtime.h"
#include "tools/cli/call.h"
#include "tools/cli/commands.h"
#include "tools/cli/handles.h"
#include "tools/cli/npy.h"
#include "tools/cli/options.h"

namespace tensorc::cli {
namespace {

// A parameter of a built program may have any name, but its file stays in the directory.
std::string FileNameOf(std::string_view name) {
  std::string file;
  for (const char c : name) file += c == '/' ? "%2F" : c == '%' ? "%25" : std::string(1, c);
  return file + ".npy";
}

std::string Format(const tc_value& value, DLDataType dtype) {
  if (value.tag == TC_VALUE_BOOL) return value.as.i64 == 0 ? "False" : "True";
  if (value.tag == TC_VALUE_INT) return std::to_string(value.as.i64);
  if (value.tag != TC_VALUE_FLOAT) return std::to_string(value.as.u64);
  char text[32];
  const double number = value.as.f64;
  return {text, dtype.bits == 64
                    ? std::to_chars(text, std::end(text), number).ptr
                    : std::to_chars(text, std::end(text), static_cast<float>(number)).ptr};
}

// Before the call, so that a long run is not lost to a wrong path.
void PrepareDirectory(const std::string& directory, const Call& call) {
  for (const Call::Argument& argument : call.arguments()) {
    if (argument.param.is_written == 0) continue;
    if (directory.empty()) {
      throw UsageError(std::string(call.info().name) + " writes '" + argument.param.name +
                       "'; say where that goes with --out DIR");
    }
    std::error_code error;
    std::filesystem::create_directories(directory, error);
    if (error)
      throw std::runtime_error(directory + ": cannot make the directory: " + error.message());
  }
}

}  // namespace

void Run(tc_context* context, tc_module* module, const Options& options) {
  const DLDevice device = Get<tc_module_info>(tc_module_get_info, module).device;
  Call call(context, module, options, Call::Missing::kZerosIfWritten, device);
  PrepareDirectory(options.output, call);
  const tc_value result = call.Finish();
  OutputFiles files;
  for (const auto& [param, array, is_random] : call.arguments()) {
    if (param.is_written != 0)
      WriteNpy(*array, options.output + "/" + FileNameOf(param.name), files);
  }
  files.Commit();
  if (result.tag != TC_VALUE_NONE) std::puts(Format(result, call.info().result).c_str());
}

}  // namespace tensorc::cli
