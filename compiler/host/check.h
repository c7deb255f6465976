#ifndef TENSORC_COMPILER_HOST_CHECK_H_
#define TENSORC_COMPILER_HOST_CHECK_H_

#include <span>

#include "absl/status/statusor.h"
#include "compiler/interp/reference.h"
#include "compiler/module/constants.h"
#include "tensorc/runtime.h"

namespace tensorc {

// Compares the function of `module` that has the name of `source` with `source` in the interpreter,
// each on its own copy of `args`.
absl::StatusOr<interp::Verdict> CheckAgainstInterpreter(tc_context* context, tc_module* module,
                                                        const Func& source,
                                                        const Constants& constants,
                                                        std::span<const tc_value> args);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_HOST_CHECK_H_
