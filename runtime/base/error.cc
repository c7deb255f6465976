#include "runtime/base/error.h"

#include <cinttypes>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

tc_error* Compose(int32_t code, const char* before, const char* after, const char* format,
                  va_list args) {
  va_list again;
  va_copy(again, args);
  const int length = std::vsnprintf(nullptr, 0, format, again);
  va_end(again);
  if (length < 0) return OutOfMemory();
  const size_t size = sizeof(tc_error) + std::strlen(before) + length + std::strlen(after) + 1;
  auto* error = static_cast<tc_error*>(std::malloc(size));
  if (error == nullptr) return OutOfMemory();
  char* message = reinterpret_cast<char*>(error + 1);
  char* middle = stpcpy(message, before);
  std::vsnprintf(middle, length + 1, format, args);
  stpcpy(middle + length, after);
  *error = {code, message};
  return error;
}

}  // namespace

tc_error* OutOfMemory() {
  static constinit tc_error error = {TC_OUT_OF_MEMORY, "out of memory"};
  return &error;
}

tc_error* Error(int32_t code, const char* format, ...) {
  va_list args;
  va_start(args, format);
  tc_error* error = Compose(code, "", "", format, args);
  va_end(args);
  return error;
}

tc_error* Prepend(tc_error* error, const char* format, ...) {
  if (error == OutOfMemory()) return error;
  va_list args;
  va_start(args, format);
  tc_error* longer = Compose(error->code, "", error->message, format, args);
  va_end(args);
  Release(error);
  return longer;
}

tc_error* Append(tc_error* error, const char* format, ...) {
  if (error == OutOfMemory()) return error;
  va_list args;
  va_start(args, format);
  tc_error* longer = Compose(error->code, error->message, "", format, args);
  va_end(args);
  Release(error);
  return longer;
}

tc_error* KernelError(int32_t code, const char* function, const char* message,
                      const int64_t* values, int64_t num_values) {
  tc_error* error = Error(code, "%s: ", function);
  for (int64_t i = 0; i < num_values; ++i) {
    const char* hole = std::strstr(message, "{}");
    if (hole == nullptr) break;
    error = Append(error, "%.*s%" PRId64, static_cast<int>(hole - message), message, values[i]);
    message = hole + 2;
  }
  return Append(error, "%s", message);
}

void Release(tc_error* error) {
  if (error != OutOfMemory()) std::free(error);
}

tc_error* FirstOf(tc_error* first, tc_error* second) {
  if (first == nullptr) return second;
  Release(second);
  return first;
}

}  // namespace tensorc::runtime
