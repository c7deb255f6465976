#ifndef TENSORC_TOOLS_CLI_TUNE_H_
#define TENSORC_TOOLS_CLI_TUNE_H_

#include "tensorc/compiler.h"
#include "tools/cli/options.h"

namespace tensorc::cli {

// Runs trials one after another until the budget is spent, showing the progress.
void Tune(tc_context* context, const tc_program* program, tc_compile_options compile,
          const Options& options);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_TUNE_H_
