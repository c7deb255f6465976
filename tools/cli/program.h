// What tensorc and tensorc-run share: the command line, modules, errors and the exit status.
#ifndef TENSORC_TOOLS_CLI_PROGRAM_H_
#define TENSORC_TOOLS_CLI_PROGRAM_H_

#include <string>
#include <string_view>

#include "tensorc/runtime.h"
#include "tools/cli/handles.h"
#include "tools/cli/options.h"

namespace tensorc::cli {

// Carries out a command on the text of a script, or on the model that `options` name.
using ScriptHandler = void (*)(tc_context* context, const std::string& script,
                               const Options& options);

// With no `on_script`, only modules are accepted.
int Main(int argc, const char* const* argv, ScriptHandler on_script);

DLDevice ChosenDevice(const Options& options);
Module LoadModule(tc_context* context, std::string_view bytes, const Options& options);
// Runs, times or inspects it.
void UseModule(tc_context* context, tc_module* module, const Options& options);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_PROGRAM_H_
