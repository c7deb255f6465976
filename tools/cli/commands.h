// The commands that need only the runtime. Each prints its results, and throws if it fails.
#ifndef TENSORC_TOOLS_CLI_COMMANDS_H_
#define TENSORC_TOOLS_CLI_COMMANDS_H_

#include <string>

#include "tensorc/runtime.h"
#include "tools/cli/options.h"

namespace tensorc::cli {

void Run(tc_context* context, tc_module* module, const Options& options);
void Bench(tc_context* context, tc_module* module, const Options& options);
void Inspect(tc_module* module);
void ListDevices(tc_context* context);
// Answers the tuner's request on standard input; docs/tuning.md has the protocol.
void MeasureTrial(tc_context* context);

// As --device takes it.
std::string NameOf(DLDevice device);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_COMMANDS_H_
