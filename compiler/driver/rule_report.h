// Tells users which rule scheduled each stage.

#ifndef TENSORC_COMPILER_DRIVER_RULE_REPORT_H_
#define TENSORC_COMPILER_DRIVER_RULE_REPORT_H_

#include <optional>
#include <string>
#include <vector>
#include "compiler/base/remarks.h"
#include "compiler/driver/variant.h"

namespace tensorc {

struct StageReport {
  std::string function;
  std::string target;
  Remark remark;  // In a model, its location is the nodes of its kernel.
  std::optional<size_t> timed_stage;
};

// `profiled` is the function with its stages marked, or null. With it, a kernel is reported for
// each of its calls.
std::vector<StageReport> ReportOn(const ScheduledFunc& func, const Target& target,
                                  const PreparedFunc* profiled = nullptr);

// The form "rules", which docs/c-api.md describes.
std::string RulesAsJson(const std::vector<StageReport>& reports);

// For a remark with `is_note`.
std::string NoteOf(const StageReport& report);

// A module keeps the report, so a trace must too if it is to give the same module. It ends the
// trace as comments, which hold only while the steps above them are unchanged.
std::string TraceWithRules(const std::string& trace, const std::string& json);
std::optional<std::string> RulesInTrace(const std::string& trace);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_DRIVER_RULE_REPORT_H_
