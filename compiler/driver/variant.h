#ifndef TENSORC_COMPILER_DRIVER_VARIANT_H_
#define TENSORC_COMPILER_DRIVER_VARIANT_H_

// One target's share of a module, step by step.
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/codegen/llvm/native_code.h"
#include "compiler/driver/driver.h"
#include "compiler/module/module_writer.h"

namespace tensorc {

struct ScheduledFunc {
  Func source;  // With its constants marked.
  Schedule schedule;
};

// What runs at each call.
struct PreparedFunc {
  Func func;
  std::vector<ConstantValue> constants;  // Of its last parameters.
  runtime::FunctionSpec spec;            // Borrows from `constants`.
};

// Drops checks, computes constants and marks stages, as `options` say.
absl::StatusOr<PreparedFunc> Prepare(const ScheduledFunc& scheduled, const Target& target,
                                     const CompileOptions& options,
                                     const ConstantRunner& run_constants);

struct LoweredVariant {
  NativeVariant code;
  runtime::VariantSpec spec;  // With no image yet. Borrows from the prepared functions.
};

absl::StatusOr<LoweredVariant> LowerVariant(const std::vector<PreparedFunc>& funcs,
                                            const Target& target);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_DRIVER_VARIANT_H_
