#include "compiler/tune/tuner.h"

#include <cmath>
#include <memory>
#include <mutex>
#include <utility>

#include "c_api/compiler/boundary.h"
#include "c_api/compiler/compile_options.h"
#include "compiler/base/cancellation.h"
#include "runtime/api/checks.h"

struct tc_tuner : tensorc::c_api::Counted {
  std::mutex mutex;
  tensorc::c_api::Notes notes;
  std::function<bool()> should_stop;
  std::unique_ptr<tensorc::tune::Tuner> tuner;
};

namespace tensorc::c_api {
namespace {

constexpr const char* kCreate = "tc_tuner_create";

absl::Status ReadHowToRun(const tc_tune_options& known, tune::TuneOptions& options) {
  constexpr double kDefaultSeconds = 60;
  if (!std::isfinite(known.seconds) || known.seconds < 0) {
    return Error(kArgumentError, "the budget of ", known.seconds,
                 " seconds is not a length of time");
  }
  options.seconds = known.seconds > 0 ? known.seconds : kDefaultSeconds;
  TC_RETURN_IF_ERROR(ToStatus(runtime::CheckNumThreads(known.num_threads)));
  options.threads = known.num_threads;
  options.device = known.device != nullptr ? known.device : "auto";
  DLDevice device;
  TC_RETURN_IF_ERROR(ToStatus(tc_device_parse(options.device.c_str(), &device)));
  TC_RETURN_IF_ERROR(Require(kCreate, {{"sizes", known.sizes, known.num_sizes}}));
  for (size_t i = 0; i < known.num_sizes; ++i) {
    const auto [name, value] = known.sizes[i];
    TC_RETURN_IF_ERROR(Require(kCreate, {{"sizes[].name", name}}));
    if (!options.sizes.emplace(name, value).second) {
      return Error(kArgumentError, "the size '", name, "' is given twice");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Func> ChosenFunc(const Program& program, const char* name) {
  if (name == nullptr && program.funcs.size() == 1) return program.funcs[0];
  return FindFunc(program, name != nullptr ? name : "main");
}

// The same options serve to build the whole program.
void DropConstantsOfOthers(const Program& program, const Func& func, Constants& constants) {
  Constants own;
  for (const Param& param : func.params) own.insert(constants.extract(param.name()));
  for (const Func& other : program.funcs) {
    for (const Param& param : other.params) constants.erase(param.name());
  }
  constants.merge(own);
}

tc_error* WithTuner(const char* function, tc_tuner* tuner, absl::FunctionRef<absl::Status()> work) {
  if (tuner == nullptr) return runtime::NullArgument(function, "tuner");
  const std::lock_guard lock(tuner->mutex);
  return tuner->notes.Deliver(ToError(OnLargeStack(work)));
}

}  // namespace

extern "C" {

tc_error* tc_tuner_create(tc_context* context, const tc_program* program,
                          const tc_compile_options* compile_options, const tc_tune_options* options,
                          tc_tuner** out) {
  const CancellationScope scope(ShouldStopOf(compile_options));
  std::unique_ptr<tc_tuner> made;
  tc_error* error = Produce(kCreate, out, [&]() -> absl::StatusOr<tc_tuner*> {
    TC_RETURN_IF_ERROR(Require(kCreate, {{"context", context}, {"program", program}}));
    TC_ASSIGN_OR_RETURN(const tc_compile_options compile, ReadOptions(kCreate, compile_options));
    TC_ASSIGN_OR_RETURN(const tc_tune_options known, ReadOptions(kCreate, options));
    TC_RETURN_IF_ERROR(Require(kCreate, {{"records_path", compile.records_path}}));
    if (compile.trace != nullptr ||
        (compile.schedule != nullptr && absl::string_view(compile.schedule) != "auto")) {
      return Error(kArgumentError, "tuning needs the schedule 'auto'");
    }
    made = std::make_unique<tc_tuner>();
    made->notes.Listen(compile);
    made->should_stop = ShouldStopOf(compile_options);
    tune::TuneOptions tuning{.records_path = compile.records_path, .note = made->notes.Sink()};
    TC_RETURN_IF_ERROR(ReadHowToRun(known, tuning));
    TC_ASSIGN_OR_RETURN(tuning.compile, ReadWhatToCompile(kCreate, context, compile));
    TC_ASSIGN_OR_RETURN(const Func func, ChosenFunc(program->program, known.function));
    DropConstantsOfOthers(program->program, func, tuning.compile.constants);
    TC_ASSIGN_OR_RETURN(made->tuner, tune::Tuner::Create(context, func, std::move(tuning)));
    return made.release();
  });
  return error != nullptr ? error : (*out)->notes.Deliver(nullptr);
}

void tc_tuner_retain(tc_tuner* tuner) { Retain(tuner); }

void tc_tuner_release(tc_tuner* tuner) {
  if (Drop(tuner)) DeleteOnLargeStack(tuner);
}

tc_error* tc_tuner_ask(tc_tuner* tuner, tc_trial_info* info, tc_text** request) {
  const char* function = __func__;
  if (request != nullptr) *request = nullptr;
  const CancellationScope scope(tuner != nullptr ? tuner->should_stop : nullptr);
  return WithTuner(function, tuner, [&] {
    TC_RETURN_IF_ERROR(Require(function, {{"info", info}, {"request", request}}));
    TC_RETURN_IF_ERROR(ToStatus(runtime::WriteInfo({}, info)));
    TC_ASSIGN_OR_RETURN(std::optional<tune::Trial> trial, tuner->tuner->Ask());
    if (!trial) return absl::OkStatus();
    *request = new tc_text(std::move(trial->request));
    return ToStatus(runtime::WriteInfo({.id = trial->id, .time_limit = trial->time_limit}, info));
  });
}

tc_error* tc_tuner_tell(tc_tuner* tuner, int64_t id, int32_t outcome, const char* text,
                        size_t size) {
  const char* function = __func__;
  return WithTuner(function, tuner, [&] {
    TC_RETURN_IF_ERROR(Require(function, {{"text", text, size}}));
    if (outcome == TC_TRIAL_RAN) return tuner->tuner->TellOutput(id, {text, size});
    if (outcome == TC_TRIAL_FAILED) return tuner->tuner->TellFailure(id, {text, size});
    if (outcome == TC_TRIAL_LOST) return tuner->tuner->TellLost(id);
    return Error(kArgumentError, function, ": there is no outcome ", outcome);
  });
}

tc_error* tc_tuner_get_progress(tc_tuner* tuner, tc_tune_progress* progress) {
  const char* function = __func__;
  return WithTuner(function, tuner, [&] {
    TC_RETURN_IF_ERROR(Require(function, {{"progress", progress}}));
    const tune::Progress now = tuner->tuner->progress();
    return ToStatus(runtime::WriteInfo({.trials = now.trials,
                                        .failures = now.failures,
                                        .earlier_trials = now.earlier_trials,
                                        .elapsed_seconds = now.elapsed,
                                        .rules_seconds = now.rules_seconds,
                                        .best_seconds = now.best_seconds},
                                       progress));
  });
}

}  // extern "C"
}  // namespace tensorc::c_api
