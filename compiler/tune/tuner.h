#ifndef TENSORC_COMPILER_TUNE_TUNER_H_
#define TENSORC_COMPILER_TUNE_TUNER_H_

// Looks for a faster schedule than the rules'. It compiles and judges; the caller runs the trials.
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/host/compile.h"
#include "compiler/tune/protocol.h"
#include "compiler/tune/records.h"
#include "compiler/tune/search.h"

namespace tensorc::tune {

struct TuneOptions {
  CompileOptions compile;  // With one target. Its scheduler does not count.
  std::string records_path;
  std::string device;
  int64_t threads = 0;
  NamedIntegers sizes;
  double seconds = 0;
  NoteSink note;
};

struct Trial {
  int64_t id = 0;
  std::string request;
  double time_limit = 0;
};

struct Progress {
  int64_t trials = 0;  // Of this run.
  int64_t failures = 0;
  int64_t earlier_trials = 0;  // That the file held at the start.
  double elapsed = 0;
  double rules_seconds = 0;
  double best_seconds = 0;
};

class Tuner {
 public:
  static absl::StatusOr<std::unique_ptr<Tuner>> Create(tc_context* context, Func func,
                                                       TuneOptions options);

  // Nothing if there is no trial to start before another one ends. If none is running either,
  // tuning is over.
  absl::StatusOr<std::optional<Trial>> Ask();

  // Each ends a trial: with what its runner printed, with why the runner failed, or with no fault
  // of the candidate's. They fail if tuning cannot go on.
  absl::Status TellOutput(int64_t id, absl::string_view output);
  absl::Status TellFailure(int64_t id, absl::string_view reason);
  absl::Status TellLost(int64_t id);

  Progress progress() const;

 private:
  enum class Purpose : uint8_t { kRules, kCandidate, kConfirmation };

  struct Candidate {
    NamedIntegers decisions;
    std::vector<std::string> trace;
    std::string module;
  };

  struct Running {
    Purpose purpose;
    Candidate candidate;
    double started = 0;
    bool is_cut_short = false;  // Its time limit is the end of the budget.
  };

  Tuner(tc_context* context, Func func, Schedule start, TuneOptions options);

  double Elapsed() const;
  absl::StatusOr<Candidate> ApplyRules(const NamedIntegers& forced);
  absl::Status Build(Candidate& candidate);
  absl::StatusOr<std::optional<Trial>> NextConfirmation();
  absl::StatusOr<std::optional<Trial>> NextCandidate();
  Trial Start(Purpose purpose, Candidate candidate);
  absl::StatusOr<Running> Stop(int64_t id);
  absl::Status Fail(const Running& trial, absl::string_view reason);
  absl::Status Begin(const Reply& reply);
  absl::Status Keep(const Candidate& candidate, Record record);
  absl::Status ReadRecords();

  const std::chrono::steady_clock::time_point created_ = std::chrono::steady_clock::now();
  Owned<tc_context> context_;
  const Func func_;
  const Schedule start_;
  const TuneOptions options_;
  const Workload workload_;
  RecordFile file_;

  Candidate rules_;
  std::optional<Conditions> conditions_;  // Known once the rules' schedule has run.
  std::vector<Record> unsorted_;          // Read before that.
  std::vector<Record> records_;           // Of this workload under these conditions.
  std::set<std::vector<std::string>> traces_;
  Search search_;
  std::optional<Candidate> latest_;  // Kept so that confirming it needs no second compile.

  std::map<int64_t, Running> running_;
  int64_t next_id_ = 1;
  int setbacks_in_a_row_ = 0;
  // In seconds: of the last compile, and of a runner beyond its timing.
  double build_cost_ = 0;
  double runner_cost_ = 0;
  Progress progress_;
};

}  // namespace tensorc::tune

#endif  // TENSORC_COMPILER_TUNE_TUNER_H_
