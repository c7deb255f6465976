#include "tests/compiler/codegen/opencl/device.h"

#include <cstdlib>

#include "compiler/schedule/trace/trace_file.h"
#include "tests/support/native.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

// Bazel gives a test no home in which PoCL could keep its own files.
const int kCacheIsSet = setenv("POCL_CACHE_DIR", testing::TempDir().c_str(), 0);

}  // namespace

std::string SourceOf(const Func& func) {
  return OrDie(
      Emit(TestContext(), {{func}}, {.targets = {OrDie(ParseTarget("opencl"))}}, "opencl"));
}

std::string RunOnDevice(absl::string_view script, absl::string_view trace, const Inputs& inputs) {
  const Func source = ParseOrDie(script);
  Schedule schedule = OrDie(Schedule::Create(source));
  EXPECT_OK(ReplayTrace(trace, "opencl", schedule));
  std::string text = SourceOf(schedule.func());
  EXPECT_OK(JudgeNative(Trials(source, inputs), schedule.func(), "opencl")) << text;
  return text;
}

absl::Status FailureOnDevice(absl::string_view script, const Inputs& inputs) {
  const Func func = ParseOrDie(script);
  interp::CallData data = DrawInputs(func, inputs);
  return OrDie(NativeFunction::Compile(func, "opencl")).Run(data);
}

int CountOf(absl::string_view word, absl::string_view text) {
  int count = 0;
  for (size_t at = text.find(word); at != absl::string_view::npos; at = text.find(word, at + 1))
    ++count;
  return count;
}

}  // namespace tensorc
