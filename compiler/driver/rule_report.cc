#include "compiler/driver/rule_report.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "compiler/ir/kernels.h"
#include "compiler/ir/traverse.h"
#include "runtime/format/module_format.h"

namespace tensorc {
namespace {

constexpr char kRulesHeading[] = "# The rules that took the steps of checksum ";

// Blind to what an editor may do to spaces and to the start of a file.
std::string HeadingFor(std::string steps) {
  std::erase_if(steps, [](char c) { return !absl::ascii_isgraph(c); });
  return absl::StrCat(kRulesHeading, absl::Hex(runtime::Checksum(steps.data(), steps.size(), 0)),
                      ":");
}

}  // namespace

std::string TraceWithRules(const std::string& trace, const std::string& json) {
  return absl::StrCat(trace, "\n", HeadingFor(trace), "\n# ",
                      absl::StrReplaceAll(absl::StripSuffix(json, "\n"), {{"\n", "\n# "}}), "\n");
}

std::optional<std::string> RulesInTrace(const std::string& trace) {
  const size_t start = trace.rfind(kRulesHeading);
  if (start == std::string::npos) return std::nullopt;
  const std::string heading = HeadingFor(trace.substr(0, start));
  if (trace.compare(start, heading.size(), heading) != 0) return std::nullopt;
  const std::string json =
      absl::StrReplaceAll(trace.substr(start + heading.size()), {{"\r", ""}, {"\n# ", "\n"}});
  if (!nlohmann::json::accept(json)) return std::nullopt;
  return absl::StrCat(absl::StripAsciiWhitespace(json), "\n");
}

std::vector<StageReport> ReportOn(const ScheduledFunc& func, const Target& target,
                                  const PreparedFunc* profiled) {
  std::vector<StageReport> reports;
  for (const Remark& remark : func.schedule.remarks()) {
    StageReport& report = reports.emplace_back(StageReport{func.source.name, target.text, remark});
    // With no directory, so that a module is the same wherever its script lay.
    report.remark.location.erase(0, remark.location.rfind('/') + 1);
    if (profiled != nullptr && profiled->timed_stage_of_name.contains(remark.stage)) {
      report.timed_stage = profiled->timed_stage_of_name.at(remark.stage);
    }
  }
  const std::vector<KernelPtr> kernels = KernelsOf(func.source);
  std::vector<bool> is_reported(kernels.size());
  size_t calls = 0;
  ForEachStmt(func.source.body, [&](const Stmt& stmt) {
    const auto* call = stmt.As<CallKernel>();
    if (call == nullptr) return;
    const size_t kernel = std::ranges::find(kernels, call->kernel) - kernels.begin();
    const auto timed_stage = profiled != nullptr ? std::optional(calls++) : std::nullopt;
    if (is_reported[kernel] && !timed_stage) return;
    is_reported[kernel] = true;
    for (const Remark& remark : func.kernels[kernel].schedule.remarks()) {
      reports.push_back({func.source.name, target.text, remark, timed_stage});
      reports.back().remark.location = call->label;
    }
  });
  return reports;
}

std::string RulesAsJson(const std::vector<StageReport>& reports) {
  std::vector<std::string> lines;
  for (const auto& [function, target, remark, timed_stage] : reports) {
    nlohmann::ordered_json row = {{"function", function},        {"target", target},
                                  {"stage", remark.stage},       {"rule", remark.rule},
                                  {"refusals", remark.refusals}, {"location", remark.location}};
    if (timed_stage) row["timed_stage"] = *timed_stage;
    lines.push_back(row.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  return absl::StrCat("[", absl::StrJoin(lines, ",\n "), "]\n");
}

std::string NoteOf(const StageReport& report) {
  const Remark& remark = report.remark;
  return absl::StrCat(remark.location, remark.location.empty() ? "" : ": ", "'", remark.stage,
                      "' of '", report.function, "' runs in source order on ", report.target,
                      remark.refusals.empty() ? "" : ": ", absl::StrJoin(remark.refusals, "; "));
}

}  // namespace tensorc
