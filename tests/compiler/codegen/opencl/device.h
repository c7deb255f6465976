#ifndef TENSORC_TESTS_COMPILER_CODEGEN_OPENCL_DEVICE_H_
#define TENSORC_TESTS_COMPILER_CODEGEN_OPENCL_DEVICE_H_

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "compiler/ir/func.h"
#include "tests/support/trials.h"

namespace tensorc {

std::string SourceOf(const Func& func);

// Schedules `script` by `trace`, expects it to give on an OpenCL device what the interpreter gives,
// and returns its OpenCL source.
std::string RunOnDevice(absl::string_view script, absl::string_view trace = "",
                        const Inputs& inputs = {});

// What a call on the device fails with.
absl::Status FailureOnDevice(absl::string_view script, const Inputs& inputs);

int CountOf(absl::string_view word, absl::string_view text);

}  // namespace tensorc

#endif  // TENSORC_TESTS_COMPILER_CODEGEN_OPENCL_DEVICE_H_
