// Trying steps that a primitive may refuse, so that a refusal leaves nothing but its reason.

#ifndef TENSORC_COMPILER_AUTOSCHEDULE_ATTEMPTS_H_
#define TENSORC_COMPILER_AUTOSCHEDULE_ATTEMPTS_H_

#include <string>
#include <utility>
#include <vector>
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "compiler/autoschedule/decisions.h"
#include "compiler/schedule/schedule.h"

namespace tensorc {

class Attempts {
 public:
  explicit Attempts(Decisions& open_choices) : decisions(open_choices) {}

  // Keeps what `steps` do to the schedule, and the decisions that they take, only if all succeed.
  bool Attempt(Schedule& schedule, absl::string_view what,
               absl::FunctionRef<absl::Status(Schedule&)> steps);
  // Does nothing with a status that is OK.
  void Record(absl::string_view what, const absl::Status& status);

  // "<what>: <reason>" for each since the last call.
  std::vector<std::string> TakeRefusals() { return std::exchange(refusals_, {}); }
  // The first failure that was our own bug and no refusal. It fails the build.
  const absl::Status& internal_error() const { return internal_error_; }

  Decisions& decisions;

 private:
  std::vector<std::string> refusals_;
  absl::Status internal_error_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_AUTOSCHEDULE_ATTEMPTS_H_
