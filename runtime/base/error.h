// Errors are the C ABI's own objects throughout the runtime. They come from malloc, because they
// may outlive every context.
#ifndef TENSORC_RUNTIME_BASE_ERROR_H_
#define TENSORC_RUNTIME_BASE_ERROR_H_

#include <cstdint>

#include "tensorc/runtime.h"

struct tc_error {
  int32_t code;
  const char* message;
};

#define TC_TRY(...)                                            \
  do {                                                         \
    if (tc_error* try_error = (__VA_ARGS__)) return try_error; \
  } while (false)

namespace tensorc::runtime {

// The one error that needs no memory. The functions below give it when they have none.
[[gnu::cold]] tc_error* OutOfMemory();

[[gnu::cold, gnu::format(printf, 2, 3)]] tc_error* Error(int32_t code, const char* format, ...);

// These two consume `error`, and return it with a longer message.
[[gnu::cold, gnu::format(printf, 2, 3)]] tc_error* Prepend(tc_error* error, const char* format,
                                                           ...);
[[gnu::cold, gnu::format(printf, 2, 3)]] tc_error* Append(tc_error* error, const char* format, ...);

// What a kernel reported: the first `num_values` "{}" in `message` stand for `values`.
[[gnu::cold]] tc_error* KernelError(int32_t code, const char* function, const char* message,
                                    const int64_t* values, int64_t num_values);

void Release(tc_error* error);

// Returns `first` if it is an error, and releases `second`; otherwise returns `second`.
tc_error* FirstOf(tc_error* first, tc_error* second);

}  // namespace tensorc::runtime

#endif  // TENSORC_RUNTIME_BASE_ERROR_H_
