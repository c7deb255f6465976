#ifndef TENSORC_TOOLS_CLI_SUBPROCESS_H_
#define TENSORC_TOOLS_CLI_SUBPROCESS_H_

#include <string>
#include <string_view>
#include <vector>

namespace tensorc::cli {

struct Finished {
  std::string output;
  // Empty if the exit status was 0. Otherwise how it ended, and what it wrote to standard error.
  std::string failure;
};

// Runs `command` with `input` as its standard input. At the time limit, or when a signal handler
// runs, it is killed with all that it started.
Finished RunSubprocess(const std::vector<std::string>& command, std::string_view input,
                       double time_limit);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_SUBPROCESS_H_
