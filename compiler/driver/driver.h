#ifndef TENSORC_COMPILER_DRIVER_DRIVER_H_
#define TENSORC_COMPILER_DRIVER_DRIVER_H_

// From a program and options to a module's bytes, or to any of its forms on the way. Nothing here
// runs code: that is for compiler/host.
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/interp/array.h"
#include "compiler/ir/func.h"
#include "compiler/module/constants.h"
#include "compiler/module/module_writer.h"
#include "compiler/schedule/schedule.h"
#include "compiler/target/target.h"

namespace tensorc {

// The rules, a trace or a tuning record. It gets the function with its constants marked. The
// kernels of an entry function call it from several threads at once.
using Scheduler = std::function<absl::Status(Schedule&, const Target&)>;

struct CompileOptions {
  std::vector<Target> targets;
  Constants constants;
  Scheduler scheduler;  // Null keeps the loops as they are.
  // For the variant that the target "opencl" adds for a small device. Null adds none.
  Scheduler small_device_scheduler;
  std::optional<std::string> replayed_rules;  // The report that came with the scheduler's trace.
  bool unchecked = false;
  bool profile = false;
  std::vector<std::string> sources;  // Forms to keep in the module.
  std::string symbol_prefix = "tensorc";
  std::function<void(const std::string&)> note;  // May be null.
};

// Runs the stages that depend on constants alone, on this machine whatever the target: calls `func`
// with one array for each parameter, in the interpreter if `interpret`.
using ConstantRunner = std::function<absl::Status(
    const Func& func, std::span<const ConstantValue> arrays, bool interpret)>;

// `form` is one of those of tc_emit.
absl::StatusOr<std::string> Emit(const Program& program, const CompileOptions& options,
                                 const ConstantRunner& run_constants, absl::string_view form);

// The form "module", into memory of the caller's.
absl::Status EmitModule(const Program& program, const CompileOptions& options,
                        const ConstantRunner& run_constants, const runtime::ModuleOutput& output);

struct InterpretedFunc {
  Func func;
  std::vector<ConstantValue> constants;  // Of its last parameters.
};

// What the target `interp` makes.
struct InterpretedModule {
  std::string bytes;  // A module with the signatures of `funcs`, and no code.
  std::vector<InterpretedFunc> funcs;
};

absl::StatusOr<InterpretedModule> PrepareForInterpreter(const Program& program,
                                                        const CompileOptions& options,
                                                        const ConstantRunner& run_constants);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_DRIVER_DRIVER_H_
