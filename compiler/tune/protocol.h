#ifndef TENSORC_COMPILER_TUNE_PROTOCOL_H_
#define TENSORC_COMPILER_TUNE_PROTOCOL_H_

// What the tuner and `tensorc-run measure` say to each other. docs/tuning.md describes it.
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/tune/records.h"

namespace tensorc::tune {

struct Request {
  std::string function;
  std::string device;
  int64_t threads = 0;  // 0 for the runner's default.
  NamedIntegers sizes;
  // It times the modules in turns until it has spent `seconds` and done `rounds`.
  double seconds = 0;
  int64_t rounds = 0;
  double time_limit = 0;
  // The rules', then a candidate's if there is one.
  std::vector<absl::string_view> modules;
};

std::string WriteRequest(const Request& request);

struct Reply {
  std::string device;
  int64_t threads = 0;
  // For each module, the time of a call in each round.
  std::vector<std::vector<double>> seconds;
};

// Takes the last line that is a reply, as a remote shell may print more.
absl::StatusOr<Reply> ReadReply(absl::string_view output, size_t num_modules);

}  // namespace tensorc::tune

#endif  // TENSORC_COMPILER_TUNE_PROTOCOL_H_
