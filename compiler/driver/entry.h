// Prepares an entry function. What is done to a kernel is done once, however many calls it has;
// only the constants differ from call to call.

#ifndef TENSORC_COMPILER_DRIVER_ENTRY_H_
#define TENSORC_COMPILER_DRIVER_ENTRY_H_

#include "compiler/driver/variant.h"

namespace tensorc {

absl::StatusOr<PreparedFunc> PrepareEntry(const ScheduledFunc& entry, const Target& target,
                                          const CompileOptions& options,
                                          const ConstantRunner& run_constants);

// With its kernels as they were scheduled.
Func ScheduledEntry(const ScheduledFunc& entry);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_DRIVER_ENTRY_H_
