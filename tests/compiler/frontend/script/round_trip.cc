#include "tests/compiler/frontend/script/round_trip.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "compiler/base/error.h"
#include "compiler/frontend/script/parser.h"
#include "compiler/ir/equal.h"
#include "compiler/ir/printer.h"

namespace tensorc {

absl::Status RoundTrip(const Func& func) {
  const std::string text = ToScript(func);
  const absl::StatusOr<Func> parsed = ParseFunc(text);
  if (!parsed.ok()) return Error(kInternalError, parsed.status().message(), "\nin\n", text);
  if (Equal(func, *parsed)) return absl::OkStatus();
  const std::vector<std::string> before = absl::StrSplit(text, '\n');
  const std::vector<std::string> after = absl::StrSplit(ToScript(*parsed), '\n');
  const auto [old_line, new_line] =
      std::mismatch(before.begin(), before.end(), after.begin(), after.end());
  if (old_line == before.end() || new_line == after.end()) {
    return Error(kInternalError, "this parses to another function:\n", text);
  }
  return Error(kInternalError, "\n", *old_line, "\nparses to\n", *new_line);
}

}  // namespace tensorc
