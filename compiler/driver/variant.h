#ifndef TENSORC_COMPILER_DRIVER_VARIANT_H_
#define TENSORC_COMPILER_DRIVER_VARIANT_H_

// One target's share of a module, step by step.
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/codegen/llvm/native_code.h"
#include "compiler/driver/driver.h"
#include "compiler/lower/passes.h"
#include "compiler/module/module_writer.h"

namespace tensorc {

struct ScheduledFunc {
  Func source;  // With its constants marked.
  Schedule schedule;
  std::vector<ScheduledFunc> kernels;  // Of an entry function, whose own schedule stays empty.
};

absl::StatusOr<ScheduledFunc> ScheduleFor(const Func& source, const Target& target,
                                          const Scheduler& scheduler);

// What runs at each call.
struct PreparedFunc {
  Func func;
  std::vector<ConstantValue> constants;  // Of its last parameters.
  runtime::FunctionSpec spec;            // Borrows from `constants`.
  std::map<std::string, size_t> timed_stage_of_name;
};

// Drops checks, computes constants and marks stages, as `options` say.
absl::StatusOr<PreparedFunc> Prepare(const ScheduledFunc& scheduled, const Target& target,
                                     const CompileOptions& options,
                                     const ConstantRunner& run_constants);

// The parts of that which an entry function shares.
Func FuncToRun(const ScheduledFunc& scheduled, const Target& target, const CompileOptions& options);
void CountWork(const Func& source, bool is_profiled, PreparedFunc& prepared);
// Zeroed, so that elements which no stage writes are the same in every build.
absl::StatusOr<std::shared_ptr<interp::Array>> ZeroedArray(const Buffer& buffer);

struct LoweredVariant {
  NativeVariant code;
  runtime::VariantSpec spec;  // With no image yet. Borrows from the prepared functions.
  GpuLimits needs;            // Of an OpenCL device.
};

absl::StatusOr<LoweredVariant> LowerVariant(const std::vector<PreparedFunc>& funcs,
                                            const Target& target,
                                            const PassObserver& observer = {});

}  // namespace tensorc

#endif  // TENSORC_COMPILER_DRIVER_VARIANT_H_
