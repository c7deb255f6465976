#include "c_api/compiler/compile_options.h"

#include <memory>
#include <utility>

#include "absl/strings/str_join.h"
#include "c_api/compiler/boundary.h"
#include "compiler/autoschedule/auto_schedule.h"
#include "compiler/host/call.h"
#include "compiler/schedule/trace/trace_file.h"
#include "compiler/tune/recorded.h"

namespace tensorc::c_api {
namespace {

absl::Status ApplyRules(Schedule& schedule, const Target& target) {
  if (target.kind == TargetKind::kInterpreter) return absl::OkStatus();
  Decisions decisions;
  return AutoSchedule(schedule, target, decisions);
}

Scheduler Replayer(const char* trace, const char* name) {
  return [=](Schedule& schedule, const Target& target) {
    schedule.set_shows_place(true);
    const absl::Status status = ReplayTrace(trace, target.text, schedule);
    if (status.ok() || name == nullptr) return status;
    return Error(status.code(), name, ": ", status.message());
  };
}

absl::StatusOr<Scheduler> ReadScheduler(tc_context* context, const tc_compile_options& options,
                                        Notes& notes) {
  const absl::string_view schedule = options.schedule != nullptr ? options.schedule : "auto";
  if (schedule != "auto" && schedule != "none") {
    return Error(kArgumentError, "the schedule is 'auto' or 'none', not '", schedule, "'");
  }
  if (options.records_path != nullptr && (options.trace != nullptr || schedule != "auto")) {
    return Error(kArgumentError, "tuning records need the schedule 'auto'");
  }
  if (options.trace != nullptr) return Replayer(options.trace, options.trace_name);
  if (options.records_path != nullptr) {
    return tune::RecordedScheduler(context, options.records_path, ApplyRules, notes.Sink());
  }
  return schedule == "auto" ? Scheduler(ApplyRules) : Scheduler();
}

}  // namespace

std::function<void(const std::string&)> Notes::Sink() {
  return [this](const std::string& message) { messages_.push_back(message); };
}

tc_error* Notes::Deliver(tc_error* error) {
  for (const std::string& message : std::exchange(messages_, {})) {
    if (options_.on_note != nullptr) options_.on_note(options_.user_data, message.c_str());
  }
  return error;
}

absl::StatusOr<Constants> ReadConstants(const char* function, tc_context* context,
                                        const tc_compile_options& options) {
  TC_RETURN_IF_ERROR(Require(function, {{"constants", options.constants, options.num_constants}}));
  Constants constants;
  for (size_t i = 0; i < options.num_constants; ++i) {
    const auto [name, tensor] = options.constants[i];
    TC_RETURN_IF_ERROR(
        Require(function, {{"constants[].name", name}, {"constants[].value", tensor}}));
    const std::string what = absl::StrCat("the constant '", name, "'");
    TC_ASSIGN_OR_RETURN(interp::Array value, CopyTensor(context, *tensor, what));
    if (!constants.emplace(name, std::make_shared<interp::Array>(std::move(value))).second) {
      return Error(kArgumentError, what, " is given twice");
    }
  }
  return constants;
}

absl::StatusOr<CompileOptions> ReadCompileOptions(const char* function, tc_context* context,
                                                  const tc_compile_options* given, Notes& notes) {
  TC_ASSIGN_OR_RETURN(const tc_compile_options known, ReadOptions(function, given));
  notes.Listen(known);
  TC_ASSIGN_OR_RETURN(CompileOptions options, ReadWhatToCompile(function, context, known));
  TC_ASSIGN_OR_RETURN(options.scheduler, ReadScheduler(context, known, notes));
  return options;
}

absl::StatusOr<CompileOptions> ReadWhatToCompile(const char* function, tc_context* context,
                                                 const tc_compile_options& known) {
  TC_RETURN_IF_ERROR(RequireEach(function, "targets", known.targets, known.num_targets));
  TC_RETURN_IF_ERROR(RequireEach(function, "sources", known.sources, known.num_sources));
  CompileOptions options{.unchecked = known.unchecked != 0, .profile = known.profile != 0};
  for (size_t i = 0; i < std::max<size_t>(known.num_targets, 1); ++i) {
    TC_ASSIGN_OR_RETURN(options.targets.emplace_back(),
                        ParseTarget(known.num_targets > 0 ? known.targets[i] : "cpu"));
  }
  TC_ASSIGN_OR_RETURN(options.constants, ReadConstants(function, context, known));
  options.sources.assign(known.sources, known.sources + known.num_sources);
  if (known.symbol_prefix != nullptr) options.symbol_prefix = known.symbol_prefix;
  return options;
}

absl::StatusOr<Func> FindFunc(const Program& program, const char* name) {
  std::vector<std::string> names;
  for (const Func& func : program.funcs) {
    if (func.name == name) return func;
    names.push_back(func.name);
  }
  return Error(kNotFoundError, "the program has no function '", name,
               "'; it has: ", absl::StrJoin(names, ", "));
}

}  // namespace tensorc::c_api
