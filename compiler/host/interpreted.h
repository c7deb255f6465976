#ifndef TENSORC_COMPILER_HOST_INTERPRETED_H_
#define TENSORC_COMPILER_HOST_INTERPRETED_H_

// The target `interp`.
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/host/handles.h"
#include "compiler/ir/func.h"
#include "compiler/module/constants.h"

namespace tensorc {

struct InterpretedFunc {
  Func func;
  std::vector<ConstantValue> constants;  // Of its last parameters.
};

// `bytes` is a module with the signatures of `funcs`, and no code.
absl::StatusOr<Owned<tc_module>> LoadInterpreted(tc_context* context, absl::string_view bytes,
                                                 std::vector<InterpretedFunc> funcs);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_HOST_INTERPRETED_H_
