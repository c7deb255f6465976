#include "c_api/compiler/compile_options.h"

#include <memory>
#include <mutex>
#include <utility>

#include "absl/strings/str_join.h"
#include "c_api/compiler/boundary.h"
#include "compiler/driver/rule_report.h"
#include "compiler/host/call.h"
#include "compiler/host/scheduler.h"

namespace tensorc::c_api {

ScheduleChoice ReadScheduleChoice(const tc_compile_options& options) {
  ScheduleChoice choice;
  if (options.schedule != nullptr) choice.schedule = options.schedule;
  if (options.trace != nullptr) choice.trace = options.trace;
  if (options.trace_name != nullptr) choice.trace_name = options.trace_name;
  if (options.records_path != nullptr) choice.records_path = options.records_path;
  return choice;
}

std::function<bool()> ShouldStopOf(const tc_compile_options* options, const Progress* progress) {
  const absl::StatusOr<tc_compile_options> known = ReadOptions("", options);
  if (!known.ok() || (known->should_stop == nullptr && known->on_progress == nullptr))
    return nullptr;
  return [given = *known, progress] {
    const auto [step, done, total] = progress != nullptr ? progress->Read() : Progress::State();
    if (step != nullptr && given.on_progress != nullptr)
      given.on_progress(given.user_data, step, done, total);
    return given.should_stop != nullptr && given.should_stop(given.user_data) != 0;
  };
}

std::function<void(const std::string&)> Notes::Sink() {
  // The kernels of a model are scheduled side by side.
  return [this, mutex = std::make_shared<std::mutex>()](const std::string& message) {
    const std::lock_guard lock(*mutex);
    messages_.push_back(message);
  };
}

tc_error* Notes::Deliver(tc_error* error) {
  for (const std::string& message : std::exchange(messages_, {})) {
    if (options_.on_note != nullptr) options_.on_note(options_.user_data, message.c_str());
  }
  return error;
}

absl::StatusOr<Constants> ReadConstants(const char* function, tc_context* context,
                                        const tc_compile_options& options, bool may_borrow) {
  TC_RETURN_IF_ERROR(Require(function, {{"constants", options.constants, options.num_constants}}));
  Constants constants;
  for (size_t i = 0; i < options.num_constants; ++i) {
    const auto [name, tensor] = options.constants[i];
    TC_RETURN_IF_ERROR(
        Require(function, {{"constants[].name", name}, {"constants[].value", tensor}}));
    const std::string what = absl::StrCat("the constant '", name, "'");
    TC_ASSIGN_OR_RETURN(interp::Array value, may_borrow ? BorrowTensor(context, *tensor, what)
                                                        : CopyTensor(context, *tensor, what));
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
  TC_ASSIGN_OR_RETURN(CompileOptions options,
                      ReadWhatToCompile(function, context, known, /*may_borrow=*/true));
  options.note = notes.Sink();
  if (known.trace != nullptr) options.replayed_rules = RulesInTrace(known.trace);
  TC_ASSIGN_OR_RETURN(options.scheduler,
                      ChooseScheduler(context, ReadScheduleChoice(known), notes.Sink()));
  TC_ASSIGN_OR_RETURN(options.small_device_scheduler, ChooseScheduler(context, {}, notes.Sink()));
  return options;
}

absl::StatusOr<CompileOptions> ReadWhatToCompile(const char* function, tc_context* context,
                                                 const tc_compile_options& known, bool may_borrow) {
  TC_RETURN_IF_ERROR(RequireEach(function, "targets", known.targets, known.num_targets));
  TC_RETURN_IF_ERROR(RequireEach(function, "sources", known.sources, known.num_sources));
  CompileOptions options{.unchecked = known.unchecked != 0, .profile = known.profile != 0};
  for (size_t i = 0; i < std::max<size_t>(known.num_targets, 1); ++i) {
    TC_ASSIGN_OR_RETURN(options.targets.emplace_back(),
                        ParseTarget(known.num_targets > 0 ? known.targets[i] : "cpu"));
  }
  TC_ASSIGN_OR_RETURN(options.constants, ReadConstants(function, context, known, may_borrow));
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
