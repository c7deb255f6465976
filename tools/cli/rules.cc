#include "tools/cli/rules.h"

#include <nlohmann/json.hpp>

namespace tensorc::cli {

std::vector<StageRule> RulesOf(const tc_module* module, const std::string& function) {
  const char* text = nullptr;
  tc_error_release(tc_module_get_source(module, "rules", &text));
  std::vector<StageRule> rules;
  for (const nlohmann::json& row : nlohmann::json::parse(text == nullptr ? "[]" : text)) {
    if (row.at("function") != function) continue;
    rules.push_back({row.at("target"), row.at("stage"), row.at("rule"), row.at("refusals"),
                     row.at("location")});
    if (row.contains("timed_stage")) rules.back().timed_stage = row["timed_stage"].get<size_t>();
  }
  return rules;
}

}  // namespace tensorc::cli
