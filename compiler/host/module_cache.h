// Keeps compiled models on disk, so that the second start is fast.

#ifndef TENSORC_COMPILER_HOST_MODULE_CACHE_H_
#define TENSORC_COMPILER_HOST_MODULE_CACHE_H_

#include <string>
#include "absl/status/statusor.h"
#include "compiler/host/compile.h"

namespace tensorc {

// As Compile. `scheduler_key` says all that decides what the options' scheduler does; it is empty
// if that is not known. Then, and for a program that is no model, the cache is not used.
absl::StatusOr<Owned<tc_module>> CompileOrLoad(tc_context* context, const Program& program,
                                               const CompileOptions& options,
                                               const std::string& scheduler_key);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_HOST_MODULE_CACHE_H_
