// What a module says of the rules that scheduled it.

#ifndef TENSORC_TOOLS_CLI_RULES_H_
#define TENSORC_TOOLS_CLI_RULES_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>
#include "tensorc/runtime.h"

namespace tensorc::cli {

struct StageRule {
  std::string target;
  std::string stage;
  std::string rule;
  std::vector<std::string> refusals;
  std::string location;
  std::optional<size_t> timed_stage;
};

// For every target. Empty if the rules were not used.
std::vector<StageRule> RulesOf(const tc_module* module, const std::string& function);

}  // namespace tensorc::cli

#endif  // TENSORC_TOOLS_CLI_RULES_H_
