#ifndef TENSORC_TESTS_SUPPORT_NATIVE_H_
#define TENSORC_TESTS_SUPPORT_NATIVE_H_

// Compiles a function as it stands, with no rules applied, and runs it with guard bytes around
// every buffer.
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/host/compile.h"
#include "gmock/gmock.h"
#include "tests/support/trials.h"

namespace tensorc {

// Has three threads on any machine.
tc_context* TestContext();

class NativeFunction {
 public:
  // Parameters of Scope::kConstant get their values at each run, which compiles anew.
  static absl::StatusOr<NativeFunction> Compile(const Func& func, absl::string_view target = "cpu");

  absl::Status Run(interp::CallData& data) const;

 private:
  Func func_;
  Target target_;
  Owned<tc_module> module_;
};

absl::Status JudgeNative(const Trials& trials, const Func& func, absl::string_view target = "cpu");

// The compiled function gives what `reference` gives in the interpreter.
testing::Matcher<const Func&> RunsNativelyLike(const Func& reference, const Inputs& inputs = {},
                                               const std::string& target = "cpu");
testing::Matcher<const Func&> RunsNativelyLike(absl::string_view script, const Inputs& inputs = {},
                                               const std::string& target = "cpu");
// The function is its own reference.
testing::Matcher<const Func&> RunsLikeInterpreter(const Inputs& inputs = {},
                                                  const std::string& target = "cpu");

}  // namespace tensorc

#endif  // TENSORC_TESTS_SUPPORT_NATIVE_H_
