#include "compiler/autoschedule/attempts.h"

#include "absl/strings/str_cat.h"
#include "compiler/base/error.h"

namespace tensorc {

bool Attempts::Attempt(Schedule& schedule, absl::string_view what,
                       absl::FunctionRef<absl::Status(Schedule&)> steps) {
  Schedule copy = schedule;
  const size_t made = decisions.made().size();
  const absl::Status status = steps(copy);
  if (status.ok()) {
    schedule = std::move(copy);
    return true;
  }
  decisions.RollBack(made);
  Record(what, status);
  return false;
}

void Attempts::Record(absl::string_view what, const absl::Status& status) {
  if (status.ok()) return;
  refusals_.push_back(absl::StrCat(what, ": ", status.message()));
  if (status.code() != kScheduleError) internal_error_.Update(status);
}

}  // namespace tensorc
