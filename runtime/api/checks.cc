#include "runtime/api/checks.h"

#include <algorithm>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/base/error.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

// Far more than any struct will have, and less than most garbage.
constexpr size_t kMaxStructSize = 4096;

tc_error* GetStructSize(const void* given, size_t* size) {
  *size = *static_cast<const size_t*>(given);
  if (*size > 0 && *size % sizeof(size_t) == 0 && *size <= kMaxStructSize) return nullptr;
  return Error(TC_ARGUMENT_ERROR, "struct_size is %zu; set it to the sizeof the struct", *size);
}

}  // namespace

tc_error* NullArgument(const char* function, const char* argument) {
  return Error(TC_ARGUMENT_ERROR, "%s: '%s' is NULL", function, argument);
}

tc_error* CheckIndex(const char* what, size_t index, size_t count) {
  if (index < count) return nullptr;
  return Error(TC_ARGUMENT_ERROR, "the %s index is %zu, expected less than %zu", what, index,
               count);
}

tc_error* CheckNumThreads(int64_t num_threads) {
  if (num_threads >= 0 && num_threads <= TC_MAX_THREADS) return nullptr;
  return Error(TC_ARGUMENT_ERROR,
               "the number of threads is %" PRId64 ", expected 1 to %d, or 0 for the default",
               num_threads, TC_MAX_THREADS);
}

tc_error* ReadSized(const void* given, void* own, size_t own_size) {
  size_t size = 0;
  TC_TRY(GetStructSize(given, &size));
  for (size_t i = own_size; i < size; ++i) {
    if (static_cast<const char*>(given)[i] == 0) continue;
    return Error(TC_UNSUPPORTED, "an option is newer than this library, whose ABI version is %d",
                 TC_ABI_VERSION);
  }
  std::memcpy(own, given, std::min(size, own_size));
  return nullptr;
}

tc_error* WriteSized(const void* own, size_t own_size, void* given) {
  size_t size = 0;
  TC_TRY(GetStructSize(given, &size));
  std::memset(given, 0, size);
  std::memcpy(given, own, std::min(size, own_size));
  *static_cast<size_t*>(given) = size;
  return nullptr;
}

}  // namespace tensorc::runtime
