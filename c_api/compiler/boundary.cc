#include "c_api/compiler/boundary.h"

#include "runtime/api/checks.h"

namespace tensorc::c_api {

absl::Status Require(const char* function, std::initializer_list<Needed> arguments) {
  for (const Needed& argument : arguments) {
    if (argument.pointer != nullptr || argument.count == 0) continue;
    return ToStatus(runtime::NullArgument(function, argument.name));
  }
  return absl::OkStatus();
}

absl::Status ReadOptions(const char* function, const void* given, void* known, size_t known_size) {
  if (given == nullptr) return absl::OkStatus();
  const absl::Status status = ToStatus(runtime::ReadSized(given, known, known_size));
  return status.ok() ? status : Error(status.code(), function, ": ", status.message());
}

}  // namespace tensorc::c_api
