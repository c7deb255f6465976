#ifndef TENSORC_TOOLS_CLI_TIMING_H_
#define TENSORC_TOOLS_CLI_TIMING_H_

#include <cstdint>
#include <string>

#include "tensorc/runtime.h"
#include "tools/cli/call.h"

namespace tensorc::cli {

// The seconds that `count` calls of `function` on the arguments of `call` take together.
double TimeCalls(tc_function* function, const Call& call, int64_t count,
                 const tc_call_options* options = nullptr);

// To three digits.
std::string FormatNumber(double value, const char* unit);
std::string FormatTime(double seconds);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_TIMING_H_
