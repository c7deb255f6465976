#ifndef TENSORC_COMPILER_HOST_INTERPRETED_H_
#define TENSORC_COMPILER_HOST_INTERPRETED_H_

// The target `interp`.

#include "absl/status/statusor.h"
#include "compiler/driver/driver.h"
#include "compiler/host/handles.h"

namespace tensorc {

absl::StatusOr<Owned<tc_module>> LoadInterpreted(tc_context* context, InterpretedModule prepared);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_HOST_INTERPRETED_H_
