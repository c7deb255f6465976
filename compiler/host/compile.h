// Compiles on a machine that can run code: gives the driver a way to compute constants, and loads
// what it makes.

#ifndef TENSORC_COMPILER_HOST_COMPILE_H_
#define TENSORC_COMPILER_HOST_COMPILE_H_

#include <string>
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/driver/driver.h"
#include "compiler/host/handles.h"

namespace tensorc {

// `context` must outlive the result.
ConstantRunner ConstantRunnerOn(tc_context* context);

// The module loads even if this machine cannot run it.
absl::StatusOr<Owned<tc_module>> Compile(tc_context* context, const Program& program,
                                         const CompileOptions& options);

// `form` is one of those of tc_emit.
absl::StatusOr<std::string> Emit(tc_context* context, const Program& program,
                                 const CompileOptions& options, absl::string_view form);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_HOST_COMPILE_H_
