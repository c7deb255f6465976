#include "compiler/tune/tuner.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "absl/strings/str_join.h"
#include "compiler/autoschedule/auto_schedule.h"
#include "compiler/base/cancellation.h"
#include "compiler/base/error.h"
#include "compiler/schedule/trace/trace_file.h"
#include "compiler/tune/recorded.h"
#include "compiler/tune/structure.h"

namespace tensorc::tune {
namespace {

// How long a runner times its modules.
struct Effort {
  double seconds;
  int64_t rounds;
};
constexpr Effort kFirstLook = {0.1, 3};
constexpr Effort kSecondLook = {0.6, 12};

// A smaller gain is not worth a second look, nor a departure from the rules.
constexpr double kLeastGain = 0.015;
// After this many failed or lost trials with no success between, the runner is at fault.
constexpr int kMostSetbacks = 10;
// Of a resumed search, the candidates to go on from.
constexpr size_t kResumedParents = 3;

double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

// Other work on the machine only ever adds time, so the fastest round is the truest.
double Fastest(const std::vector<double>& rounds) {
  return *std::min_element(rounds.begin(), rounds.end());
}

Record Judge(const Reply& reply, bool is_second_look) {
  Record record{.seconds = Fastest(reply.seconds[1]), .rules_seconds = Fastest(reply.seconds[0])};
  if (!is_second_look) return record;
  // Rounds are compared in pairs too, which cancels slow changes of the machine's speed.
  std::vector<double> ratios;
  for (size_t i = 0; i < reply.seconds[0].size(); ++i) {
    ratios.push_back(reply.seconds[1][i] / reply.seconds[0][i]);
  }
  // A sign test: two standard deviations more wins than chance gives.
  const auto rounds = static_cast<double>(ratios.size());
  const auto wins = std::count_if(ratios.begin(), ratios.end(), [](double r) { return r < 1; });
  // Winners are ranked by this, so one lucky round must not decide it.
  record.seconds = std::max(record.seconds, record.rules_seconds * Median(ratios));
  const bool is_faster = record.relative_time() < 1 - kLeastGain &&
                         static_cast<double>(wins) >= rounds / 2 + std::sqrt(rounds);
  record.outcome = is_faster ? Outcome::kConfirmed : Outcome::kRejected;
  return record;
}

double BestRelativeTime(const std::vector<Record>& records) {
  const Record* best = BestOf(records);
  return best != nullptr ? best->relative_time() : 1;
}

// The latest record of each candidate that did not fail, fastest first.
std::vector<const Record*> Ranking(const std::vector<Record>& records) {
  std::map<NamedIntegers, const Record*> latest;
  for (const Record& record : records) latest[record.decisions] = &record;
  std::vector<const Record*> ranking;
  for (const auto& [decisions, record] : latest) {
    if (record->outcome != Outcome::kFailed) ranking.push_back(record);
  }
  std::sort(ranking.begin(), ranking.end(), [](const Record* a, const Record* b) {
    return a->relative_time() < b->relative_time();
  });
  return ranking;
}

}  // namespace

Tuner::Tuner(tc_context* context, Func func, Schedule start, TuneOptions options)
    : context_(context),
      func_(std::move(func)),
      start_(std::move(start)),
      options_(std::move(options)),
      workload_(WorkloadOf(start_.func(), options_.compile.targets[0])),
      file_(options_.records_path, options_.note) {
  tc_context_retain(context);
}

absl::StatusOr<std::unique_ptr<Tuner>> Tuner::Create(tc_context* context, Func func,
                                                     TuneOptions options) {
  const std::vector<Target>& targets = options.compile.targets;
  if (targets.size() != 1 || targets[0].kind == TargetKind::kInterpreter) {
    return Error(kArgumentError, "tuning takes one target, which is not the interpreter");
  }
  TC_ASSIGN_OR_RETURN(const Func source, MarkConstants(func, options.compile.constants));
  TC_ASSIGN_OR_RETURN(Schedule start, Schedule::Create(source));
  std::unique_ptr<Tuner> tuner(
      new Tuner(context, std::move(func), std::move(start), std::move(options)));
  TC_ASSIGN_OR_RETURN(tuner->rules_, tuner->ApplyRules({}));
  TC_RETURN_IF_ERROR(tuner->Build(tuner->rules_));
  TC_RETURN_IF_ERROR(tuner->file_.Create());
  TC_RETURN_IF_ERROR(tuner->ReadRecords());
  return tuner;
}

double Tuner::Elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - created_).count();
}

Progress Tuner::progress() const {
  Progress progress = progress_;
  progress.elapsed = Elapsed();
  progress.best_seconds = progress.rules_seconds * BestRelativeTime(records_);
  return progress;
}

absl::StatusOr<Tuner::Candidate> Tuner::ApplyRules(const NamedIntegers& forced) {
  Decisions decisions;
  for (const auto& [name, value] : forced) decisions.Force(name, value);
  Schedule schedule = start_;
  TC_RETURN_IF_ERROR(AutoSchedule(schedule, options_.compile.targets[0], decisions));
  Candidate candidate{Departures(decisions.made()), schedule.trace().Lines()};
  search_.AddChoices(candidate.decisions, decisions.made());
  return candidate;
}

// From the trace, so that what is measured is what a build will replay.
absl::Status Tuner::Build(Candidate& candidate) {
  CompileOptions options = options_.compile;
  options.scheduler = [&](Schedule& schedule, const Target& target) {
    return ReplayTrace(absl::StrJoin(candidate.trace, "\n"), target.text, schedule);
  };
  TC_ASSIGN_OR_RETURN(candidate.module, Emit(context_.get(), {{func_}}, options, "module"));
  return absl::OkStatus();
}

absl::StatusOr<std::optional<Trial>> Tuner::Ask() {
  if (!conditions_) {
    if (!running_.empty()) return std::nullopt;
    return Start(Purpose::kRules, {});
  }
  TC_RETURN_IF_ERROR(ReadRecords());
  TC_ASSIGN_OR_RETURN(std::optional<Trial> confirmation, NextConfirmation());
  if (confirmation) return confirmation;
  return NextCandidate();
}

// A candidate that looks best is measured again at once, so that stopping loses no winner.
absl::StatusOr<std::optional<Trial>> Tuner::NextConfirmation() {
  if (Elapsed() + runner_cost_ + kSecondLook.seconds > options_.seconds) return std::nullopt;
  const double to_beat = BestRelativeTime(records_) * (1 - kLeastGain);
  for (const Record* record : Ranking(records_)) {
    const bool is_running = std::any_of(running_.begin(), running_.end(), [&](const auto& entry) {
      return entry.second.candidate.decisions == record->decisions;
    });
    if (record->relative_time() >= to_beat) break;
    if (record->outcome != Outcome::kMeasured || is_running) continue;
    Candidate candidate{record->decisions, record->trace};
    if (latest_ && latest_->trace == record->trace) {
      candidate = *latest_;
    } else if (const absl::Status built = Build(candidate); !built.ok()) {
      TC_RETURN_IF_ERROR(Fail({Purpose::kConfirmation, candidate}, built.message()));
      return NextConfirmation();
    }
    return Start(Purpose::kConfirmation, std::move(candidate));
  }
  return std::nullopt;
}

absl::StatusOr<std::optional<Trial>> Tuner::NextCandidate() {
  while (true) {
    const double started = Elapsed();
    if (started + build_cost_ + runner_cost_ + kFirstLook.seconds > options_.seconds) break;
    const std::optional<NamedIntegers> forced = search_.Next();
    if (!forced) break;
    absl::StatusOr<Candidate> candidate = ApplyRules(*forced);
    TC_RETURN_IF_ERROR(CheckCancelled());
    if (!candidate.ok() || !traces_.insert(candidate->trace).second) continue;
    search_.MarkTried(candidate->decisions);
    const absl::Status built = Build(*candidate);
    build_cost_ = Elapsed() - started;
    if (built.ok()) return Start(Purpose::kCandidate, *std::move(candidate));
    TC_RETURN_IF_ERROR(Fail({Purpose::kCandidate, *std::move(candidate)}, built.message()));
  }
  return std::nullopt;
}

Trial Tuner::Start(Purpose purpose, Candidate candidate) {
  const Effort effort = purpose == Purpose::kConfirmation ? kSecondLook : kFirstLook;
  const double now = Elapsed();
  // A slower candidate is of no use, and one that hangs must not take the whole budget.
  const double patience =
      5 + 4 * (runner_cost_ + effort.seconds + 2 * effort.rounds * progress_.rules_seconds);
  const double left = std::max(options_.seconds * 1.05 - now, effort.seconds);
  const double time_limit =
      purpose == Purpose::kRules ? std::max(left, 10.0) : std::min(patience, left);
  Request request{.function = func_.name,
                  .device = options_.device,
                  .threads = options_.threads,
                  .sizes = options_.sizes,
                  .seconds = effort.seconds,
                  .rounds = effort.rounds,
                  .time_limit = time_limit,
                  .modules = {rules_.module}};
  if (purpose != Purpose::kRules) request.modules.emplace_back(candidate.module);
  Trial trial{next_id_++, WriteRequest(request), time_limit};
  running_[trial.id] = {purpose, std::move(candidate), now, left < patience};
  return trial;
}

absl::StatusOr<Tuner::Running> Tuner::Stop(int64_t id) {
  auto entry = running_.extract(id);
  if (entry.empty()) return Error(kArgumentError, "no trial with the id ", id, " is running");
  return std::move(entry.mapped());
}

absl::Status Tuner::TellOutput(int64_t id, absl::string_view output) {
  TC_ASSIGN_OR_RETURN(Running trial, Stop(id));
  const absl::StatusOr<Reply> reply = ReadReply(output, trial.purpose == Purpose::kRules ? 1 : 2);
  if (!reply.ok()) return Fail(trial, reply.status().message());
  if (trial.purpose != Purpose::kConfirmation) {
    runner_cost_ = std::max(Elapsed() - trial.started - kFirstLook.seconds, 0.0);
  }
  if (trial.purpose == Purpose::kRules) return Begin(*reply);
  if (reply->device != conditions_->device || reply->threads != conditions_->threads) {
    return Error(kArgumentError, "the runners differ: one is ", conditions_->device, " with ",
                 conditions_->threads, " threads, another ", reply->device, " with ",
                 reply->threads);
  }
  setbacks_in_a_row_ = 0;
  progress_.trials += trial.purpose == Purpose::kCandidate ? 1 : 0;
  latest_ = std::move(trial.candidate);
  return Keep(*latest_, Judge(*reply, trial.purpose == Purpose::kConfirmation));
}

absl::Status Tuner::TellFailure(int64_t id, absl::string_view reason) {
  TC_ASSIGN_OR_RETURN(const Running trial, Stop(id));
  return Fail(trial, reason);
}

absl::Status Tuner::TellLost(int64_t id) {
  TC_RETURN_IF_ERROR(Stop(id).status());
  if (++setbacks_in_a_row_ < kMostSetbacks) return absl::OkStatus();
  return Error(kIoError, kMostSetbacks, " trials in a row failed or were lost");
}

absl::Status Tuner::Fail(const Running& trial, absl::string_view reason) {
  TC_RETURN_IF_ERROR(CheckCancelled());  // That is no fault of the candidate's.
  if (trial.purpose == Purpose::kRules) {
    return Error(kIoError, "cannot measure the rules' schedule of '", func_.name, "': ", reason);
  }
  if (trial.is_cut_short && Elapsed() >= options_.seconds) return absl::OkStatus();
  progress_.trials += trial.purpose == Purpose::kCandidate ? 1 : 0;
  ++progress_.failures;
  TC_RETURN_IF_ERROR(
      Keep(trial.candidate, {.outcome = Outcome::kFailed, .error = std::string(reason)}));
  if (++setbacks_in_a_row_ < kMostSetbacks) return absl::OkStatus();
  return Error(kIoError, kMostSetbacks, " trials in a row failed; the last: ", reason);
}

// Now that the device is known, takes up the search where the file has it.
absl::Status Tuner::Begin(const Reply& reply) {
  conditions_ = {options_.sizes, reply.device, reply.threads};
  progress_.rules_seconds = Fastest(reply.seconds[0]);
  TC_RETURN_IF_ERROR(ReadRecords());
  std::set<NamedIntegers> earlier;
  for (const Record& record : records_) earlier.insert(record.decisions);
  progress_.earlier_trials = static_cast<int64_t>(earlier.size() - earlier.count({}));
  const std::vector<const Record*> ranking = Ranking(records_);
  for (size_t i = 0; i < std::min(ranking.size(), kResumedParents); ++i) {
    // One that no longer applies is just no parent.
    ApplyRules(ranking[i]->decisions).status().IgnoreError();
  }
  return Keep(rules_,
              {.seconds = progress_.rules_seconds, .rules_seconds = progress_.rules_seconds});
}

absl::Status Tuner::Keep(const Candidate& candidate, Record record) {
  record.function = func_.name;
  record.workload = workload_;
  record.conditions = *conditions_;
  record.decisions = candidate.decisions;
  record.trace = candidate.trace;
  // Every run starts with the rules' record, and a winner may be copied to another file alone.
  if (candidate.decisions.empty() || record.outcome == Outcome::kConfirmed) {
    record.script = RecordedScript(start_.func());
  }
  TC_RETURN_IF_ERROR(file_.Append(record));
  return ReadRecords();
}

// All that the search knows comes by way of the file, so it learns from other tuners too.
absl::Status Tuner::ReadRecords() {
  TC_ASSIGN_OR_RETURN(std::vector<Record> records, file_.ReadNew());
  for (Record& record : records) {
    if (record.workload == workload_) unsorted_.push_back(std::move(record));
  }
  if (!conditions_) return absl::OkStatus();
  for (Record& record : std::exchange(unsorted_, {})) {
    if (record.conditions != *conditions_) continue;
    traces_.insert(record.trace);
    search_.MarkTried(record.decisions);
    search_.AddTime(record.decisions,
                    record.outcome == Outcome::kFailed ? INFINITY : record.relative_time());
    records_.push_back(std::move(record));
  }
  return absl::OkStatus();
}

}  // namespace tensorc::tune
