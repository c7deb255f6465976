#ifndef TENSORC_COMPILER_DRIVER_DRIVER_H_
#define TENSORC_COMPILER_DRIVER_DRIVER_H_

// From a program and options to a module, or to any of its forms on the way.
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/host/handles.h"
#include "compiler/ir/func.h"
#include "compiler/module/constants.h"
#include "compiler/schedule/schedule.h"
#include "compiler/target/target.h"

namespace tensorc {

// The rules, a trace or a tuning record. It gets the function with its constants marked.
using Scheduler = std::function<absl::Status(Schedule&, const Target&)>;

struct CompileOptions {
  std::vector<Target> targets;
  Constants constants;
  Scheduler scheduler;  // Null keeps the loops as they are.
  bool unchecked = false;
  bool profile = false;
  std::vector<std::string> sources;  // Forms to keep in the module.
  std::string symbol_prefix = "tensorc";
};

// `context` runs the stages that are computed ahead of time.
absl::StatusOr<Owned<tc_module>> Compile(tc_context* context, const Program& program,
                                         const CompileOptions& options);

// `form` is one of those of tc_emit.
absl::StatusOr<std::string> Emit(tc_context* context, const Program& program,
                                 const CompileOptions& options, absl::string_view form);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_DRIVER_DRIVER_H_
