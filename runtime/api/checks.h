// What every C function checks before it delegates.
#ifndef TENSORC_RUNTIME_API_CHECKS_H_
#define TENSORC_RUNTIME_API_CHECKS_H_

#include <cstddef>
#include <cstdint>

#include "runtime/base/error.h"
#include "tensorc/runtime.h"

#define TC_REQUIRE(argument)                                                                 \
  do {                                                                                       \
    if ((argument) == nullptr) return ::tensorc::runtime::NullArgument(__func__, #argument); \
  } while (false)

// An array may be null if it is empty.
#define TC_REQUIRE_ARRAY(items, count)   \
  do {                                   \
    if ((count) != 0) TC_REQUIRE(items); \
  } while (false)

// Comes first, so that `*out` is cleared whatever fails.
#define TC_REQUIRE_OUT(out) \
  do {                      \
    TC_REQUIRE(out);        \
    *(out) = {};            \
  } while (false)

namespace tensorc::runtime {

[[gnu::cold]] tc_error* NullArgument(const char* function, const char* argument);

tc_error* CheckIndex(const char* what, size_t index, size_t count);
// Zero stands for the default.
tc_error* CheckNumThreads(int64_t num_threads);

// These copy a struct that begins with its size, which the caller may know as smaller or larger.
tc_error* ReadSized(const void* given, void* own, size_t own_size);
tc_error* WriteSized(const void* own, size_t own_size, void* given);

// `given` may be null.
template <typename Options>
tc_error* ReadOptions(const Options* given, Options* own) {
  *own = {};
  return given == nullptr ? nullptr : ReadSized(given, own, sizeof(Options));
}

template <typename Info>
tc_error* WriteInfo(const Info& own, Info* given) {
  return WriteSized(&own, sizeof(Info), given);
}

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_API_CHECKS_H_
