#include "tools/cli/tune.h"

#include <sys/auxv.h>
#include <unistd.h>

#include <charconv>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "tools/cli/handles.h"
#include "tools/cli/subprocess.h"
#include "tools/cli/timing.h"

namespace tensorc::cli {
namespace {

using Tuner = Handle<tc_tuner, tc_tuner_release>;

volatile std::sig_atomic_t stopping_signal = 0;

// The first such signal ends the trial and then the program; a second ends the program at once.
void CatchSignals() {
  struct sigaction action = {};
  action.sa_handler = [](int number) { stopping_signal = number; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
}

std::vector<tc_size> SizesOf(const Options& options) {
  std::vector<tc_size> sizes;
  for (const auto& [name, text] : options.assignments) {
    tc_size& size = sizes.emplace_back(tc_size{name.c_str(), 0});
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), size.value);
    if (status != std::errc() || *end != '\0') {
      throw UsageError("tuning uses random inputs and takes only integers, but '" + name +
                       "' is '" + text + "'");
    }
  }
  return sizes;
}

std::vector<std::string> RunnerCommand(const Options& options) {
  if (!options.runner.empty()) return {"/bin/sh", "-c", options.runner + " measure"};
  const auto* program = reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT
  return {std::filesystem::canonical(program).replace_filename("tensorc-run"), "measure"};
}

// On a terminal one line that changes; elsewhere a line for each trial.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() {
    if (is_terminal_ && has_shown_) std::puts("");
    std::fflush(stdout);
  }

  void Show(const tc_tune_progress& progress) {
    std::string trials =
        std::to_string(progress.trials) + (progress.trials == 1 ? " trial" : " trials");
    if (progress.failures > 0) trials += ", " + std::to_string(progress.failures) + " failed";
    if (progress.earlier_trials > 0) {
      trials += ", " + std::to_string(progress.earlier_trials) + " before";
    }
    std::printf("%s%.0f s: %s; best %s, %.2fx the rules%s", is_terminal_ ? "\r" : "",
                progress.elapsed_seconds, trials.c_str(), FormatTime(progress.best_seconds).c_str(),
                progress.rules_seconds / progress.best_seconds, is_terminal_ ? "\033[K" : "\n");
    std::fflush(stdout);
    has_shown_ = true;
  }

 private:
  const bool is_terminal_ = isatty(STDOUT_FILENO) != 0;
  bool has_shown_ = false;
};

void RunTrials(tc_tuner* tuner, const std::vector<std::string>& runner) {
  ProgressLine line;
  while (stopping_signal == 0) {
    tc_trial_info trial = {sizeof(trial)};
    Handle<tc_text, tc_text_release> request;
    tc_error* error = tc_tuner_ask(tuner, &trial, request.Out());
    if (stopping_signal != 0) return tc_error_release(error);
    Check(error);
    if (request == nullptr) return;
    const Finished run =
        RunSubprocess(runner, {tc_text_data(request), tc_text_size(request)}, trial.time_limit);
    if (stopping_signal != 0) return;
    const std::string& text = run.failure.empty() ? run.output : run.failure;
    Check(tc_tuner_tell(tuner, trial.id, run.failure.empty() ? TC_TRIAL_RAN : TC_TRIAL_FAILED,
                        text.data(), text.size()));
    line.Show(Get<tc_tune_progress>(tc_tuner_get_progress, tuner));
  }
}

}  // namespace

void Tune(tc_context* context, const tc_program* program, tc_compile_options compile,
          const Options& options) {
  const std::vector<tc_size> sizes = SizesOf(options);
  const tc_tune_options tuning = {
      .struct_size = sizeof(tuning),
      .function = options.function.empty() ? nullptr : options.function.c_str(),
      .sizes = sizes.data(),
      .num_sizes = sizes.size(),
      .device = options.device.c_str(),
      .num_threads = options.threads,
      .seconds = options.seconds};
  compile.should_stop = [](void* /*unused*/) -> int32_t { return stopping_signal; };
  Tuner tuner;
  Check(tc_tuner_create(context, program, &compile, &tuning, tuner.Out()));
  CatchSignals();
  RunTrials(tuner, RunnerCommand(options));
  if (stopping_signal != 0) std::raise(stopping_signal);
}

}  // namespace tensorc::cli
