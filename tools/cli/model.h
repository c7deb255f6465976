// ONNX files on the command line.

#ifndef TENSORC_TOOLS_CLI_MODEL_H_
#define TENSORC_TOOLS_CLI_MODEL_H_

#include "tensorc/compiler.h"
#include "tools/cli/handles.h"
#include "tools/cli/options.h"

namespace tensorc::cli {

// Makes the program of the model that `options` name. For `inspect`, it first prints what the file
// declares, which holds even if it cannot be compiled.
void ReadModel(const Options& options, tc_program** program);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_MODEL_H_
