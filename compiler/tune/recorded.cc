#include "compiler/tune/recorded.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_join.h"
#include "compiler/base/error.h"
#include "compiler/host/handles.h"
#include "compiler/schedule/trace/trace_file.h"
#include "compiler/tune/structure.h"

namespace tensorc::tune {
namespace {

// Empty if this machine has none.
std::string LocalDevice(tc_context* context, const Target& target) {
  tc_device_info info{.struct_size = sizeof(info)};
  const DLDevice device = {target.kind == TargetKind::kOpenCl ? kDLOpenCL : kDLCPU, 0};
  return ToStatus(tc_context_get_device(context, device, &info)).ok() ? info.name : "";
}

// Of those tuned under the conditions nearest to `local`; the latest conditions win a tie.
std::vector<Record> NearestRecords(std::vector<Record> records, const Conditions& local) {
  const auto fit = [&](const Conditions& conditions) {
    return std::pair(conditions.device == local.device, conditions.threads == local.threads);
  };
  if (records.empty()) return records;
  Conditions nearest = records[0].conditions;
  for (const Record& record : records) {
    if (fit(record.conditions) >= fit(nearest)) nearest = record.conditions;
  }
  std::erase_if(records, [&](const Record& record) { return record.conditions != nearest; });
  return records;
}

std::string Describe(const Conditions& conditions) {
  return absl::StrCat(conditions.device, " with ", conditions.threads,
                      conditions.threads == 1 ? " thread" : " threads",
                      conditions.sizes.empty() ? "" : " at ",
                      absl::StrJoin(conditions.sizes, " ", absl::PairFormatter("=")));
}

// Gives what to tell the user, and whether a record was replayed.
std::pair<std::string, bool> ReplayBest(tc_context* context, std::vector<Record> records,
                                        Schedule& schedule, const Target& target) {
  const Workload workload = WorkloadOf(schedule.func(), target);
  const Conditions local = {{}, LocalDevice(context, target), tc_context_num_threads(context)};
  // The target `cpu` means another thing on every machine.
  const bool is_this_machine = target.cpu.tuning == "native" && target.kind == TargetKind::kCpu;
  const auto is_own = [&](const Record& record) { return record.workload == workload; };
  if (std::none_of(records.begin(), records.end(), is_own)) {
    const std::string outline = OutlineOf(schedule.func());
    for (Record& record : records) {
      if (record.outline == outline) record.workload.structure = workload.structure;
    }
  }
  std::erase_if(records, [&](const Record& record) {
    return !is_own(record) || (is_this_machine && record.conditions.device != local.device);
  });
  records = NearestRecords(std::move(records), local);
  if (records.empty()) return {"there is no tuning record; using the rules", false};
  const Record* best = BestOf(records);
  if (best == nullptr) return {"tuning found nothing faster than the rules; using those", false};
  const absl::Status replayed =
      ReplayTrace(absl::StrJoin(best->trace, "\n"), target.text, schedule);
  if (!replayed.ok()) {
    return {
        absl::StrCat("using the rules, as the best record does not apply: ", replayed.message()),
        false};
  }
  if (best->conditions == local) return {"", true};
  return {"using the record tuned on " + Describe(best->conditions), true};
}

}  // namespace

Workload WorkloadOf(const Func& func, const Target& target) {
  Workload workload{.structure = StructureOf(func), .target = target.text};
  for (const Param& param : func.params) {
    if (IsConstant(param)) workload.constants.push_back(param.name());
  }
  return workload;
}

const Record* BestOf(const std::vector<Record>& records) {
  std::map<NamedIntegers, const Record*> latest;
  for (const Record& record : records) {
    if (record.outcome != Outcome::kMeasured) latest[record.decisions] = &record;
  }
  const Record* best = nullptr;
  for (const auto& [decisions, record] : latest) {
    if (record->outcome != Outcome::kConfirmed) continue;
    if (best == nullptr || record->relative_time() < best->relative_time()) best = record;
  }
  return best;
}

absl::StatusOr<Scheduler> RecordedScheduler(tc_context* context, const std::string& path,
                                            Scheduler rules, const NoteSink& note) {
  TC_ASSIGN_OR_RETURN(const std::vector<Record> records, RecordFile(path, note).ReadNew());
  return [=, rules = std::move(rules)](Schedule& schedule, const Target& target) {
    const auto [remark, replayed] = ReplayBest(context, records, schedule, target);
    if (!remark.empty()) {
      note(absl::StrCat(path, ": '", schedule.func().name, "' on ", target.text, ": ", remark));
    }
    return replayed ? absl::OkStatus() : rules(schedule, target);
  };
}

}  // namespace tensorc::tune
