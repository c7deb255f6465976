#include "c_api/compiler/boundary.h"

namespace tensorc::c_api {

absl::Status Require(const char* function, std::initializer_list<Needed> arguments) {
  for (const Needed& argument : arguments) {
    if (argument.pointer != nullptr || argument.count == 0) continue;
    return Error(kArgumentError, function, ": ", argument.name, " is NULL");
  }
  return absl::OkStatus();
}

absl::Status ReadOptions(const char* function, const void* given, void* known, size_t known_size) {
  if (given == nullptr) return absl::OkStatus();
  const size_t size = *static_cast<const size_t*>(given);
  constexpr size_t kLargest = 4096;
  if (size < sizeof(size_t) || size % sizeof(size_t) != 0 || size > kLargest) {
    return Error(kArgumentError, function, ": struct_size is ", size, "; set it to the sizeof");
  }
  const char* bytes = static_cast<const char*>(given);
  const size_t shared = std::min(size, known_size);
  if (std::any_of(bytes + shared, bytes + size, [](char byte) { return byte != 0; })) {
    return Error(kUnsupportedError, function, ": an option is set that needs a newer library");
  }
  std::memcpy(known, given, shared);
  return absl::OkStatus();
}

}  // namespace tensorc::c_api
