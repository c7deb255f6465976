#ifndef TENSORC_COMPILER_TUNE_RECORDS_H_
#define TENSORC_COMPILER_TUNE_RECORDS_H_

// The file of tuning records: one JSON object a line, only ever appended to. Stored files depend on
// this format, which docs/tuning.md describes.
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace tensorc::tune {

using NamedIntegers = std::map<std::string, int64_t>;
using NoteSink = std::function<void(const std::string&)>;

inline constexpr int64_t kTypingVersion = 2;

// What is known of a function when it is compiled.
struct Workload {
  std::string structure;
  std::vector<std::string> constants;
  std::string target;
  friend bool operator==(const Workload&, const Workload&) = default;
};

// How it was run.
struct Conditions {
  NamedIntegers sizes;
  std::string device;
  int64_t threads = 0;
  friend bool operator==(const Conditions&, const Conditions&) = default;
};

enum class Outcome : uint8_t {
  kMeasured,
  kFailed,
  // Of a second, longer measurement: it is faster than the rules' schedule beyond noise, or not.
  kConfirmed,
  kRejected,
};

struct Record {
  std::string function;  // For people; it is no part of the key.
  Workload workload;
  Conditions conditions;
  NamedIntegers decisions;  // Those that differ from the rules' answers.
  Outcome outcome = Outcome::kMeasured;
  double seconds = 0;
  double rules_seconds = 0;  // Taken in turns with `seconds`.
  std::string error;
  std::vector<std::string> trace;
  std::string script;  // Of the function. Not every record has it.

  // The version of the language's typing rules that `workload.structure` was found under.
  int64_t typing = kTypingVersion;
  // Not stored. Under earlier rules the same text gave another structure, so such a record goes by
  // the outline of its function.
  std::string outline;

  double relative_time() const { return seconds / rules_seconds; }
};

// Several processes may share one.
class RecordFile {
 public:
  RecordFile(std::string path, NoteSink note) : path_(std::move(path)), note_(std::move(note)) {}

  // Makes the file if it is absent, and fails unless it can be appended to.
  absl::Status Create() const;
  // The records added since the last call, each with the structure that this release gives its
  // function. Lines that are not records are skipped with a note.
  absl::StatusOr<std::vector<Record>> ReadNew();
  absl::Status Append(const Record& record) const;

 private:
  void UpdateStructures(std::vector<Record>& records);

  std::string path_;
  NoteSink note_;
  int64_t offset_ = 0;
  int64_t line_ = 1;
  // From the stored structure to this release's, and to the outline.
  std::map<std::string, std::pair<std::string, std::string>> structures_;
};

}  // namespace tensorc::tune

#endif  // TENSORC_COMPILER_TUNE_RECORDS_H_
