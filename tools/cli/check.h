// `tensorc check`: compiled code against the interpreter, on ordinary inputs and then on edge
// cases.

#ifndef TENSORC_TOOLS_CLI_CHECK_H_
#define TENSORC_TOOLS_CLI_CHECK_H_

#include "tensorc/compiler.h"
#include "tools/cli/options.h"

namespace tensorc::cli {

// Prints what it finds, and throws if the two disagree.
void CheckAgainstInterpreter(tc_context* context, tc_module* module, const tc_program* program,
                             tc_compile_options compile, const Options& options);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_CHECK_H_
