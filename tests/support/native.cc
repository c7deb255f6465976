#include "tests/support/native.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "compiler/base/error.h"
#include "compiler/host/call.h"
#include "tests/support/script.h"
#include "tests/support/status.h"

namespace tensorc {
namespace {

MATCHER_P3(RunsLike, reference, inputs, target, "runs as the interpreter does") {
  const absl::Status status = JudgeNative(Trials(reference.value_or(arg), inputs), arg, target);
  *result_listener << "\n" << status.message();
  return status.ok();
}

}  // namespace

tc_context* TestContext() {
  static tc_context* const context = [] {
    const tc_context_options options{.struct_size = sizeof(options), .num_threads = 3};
    tc_context* created = nullptr;
    const absl::Status status = ToStatus(tc_context_create(&options, &created));
    if (!status.ok()) Die(status);
    return created;
  }();
  return context;
}

absl::StatusOr<NativeFunction> NativeFunction::Compile(const Func& func, absl::string_view target) {
  NativeFunction native;
  native.func_ = func;
  TC_ASSIGN_OR_RETURN(native.target_, ParseTarget(target));
  if (std::none_of(func.params.begin(), func.params.end(), IsConstant)) {
    TC_ASSIGN_OR_RETURN(native.module_,
                        tensorc::Compile(TestContext(), {{func}}, {.targets = {native.target_}}));
  }
  return native;
}

absl::Status NativeFunction::Run(interp::CallData& data) const {
  Owned<tc_module> with_constants;
  if (!module_) {
    CompileOptions options{.targets = {target_}};
    for (size_t i = 0; i < func_.params.size(); ++i) {
      if (!IsConstant(func_.params[i])) continue;
      const std::string& name = func_.params[i].name();
      TC_ASSIGN_OR_RETURN(interp::Array value,
                          CopyTensor(TestContext(), data.params[i].AsTensor(), name));
      options.constants[name] = std::make_shared<interp::Array>(std::move(value));
    }
    TC_ASSIGN_OR_RETURN(with_constants, tensorc::Compile(TestContext(), {{func_}}, options));
  }
  tc_module* module = module_ ? module_.get() : with_constants.get();
  tc_module_info info{.struct_size = sizeof(info)};
  TC_RETURN_IF_ERROR(ToStatus(tc_module_get_info(module, &info)));
  TC_ASSIGN_OR_RETURN(const Owned<tc_function> function, FunctionOf(module, func_.name));
  return CallOn(TestContext(), function.get(), info.device, func_, data);
}

absl::Status JudgeNative(const Trials& trials, const Func& func, absl::string_view target) {
  TC_ASSIGN_OR_RETURN(const NativeFunction native, NativeFunction::Compile(func, target));
  return trials.Judge([&](interp::CallData& data) { return native.Run(data); });
}

testing::Matcher<const Func&> RunsNativelyLike(const Func& reference, const Inputs& inputs,
                                               const std::string& target) {
  return RunsLike(std::optional(reference), inputs, target);
}

testing::Matcher<const Func&> RunsNativelyLike(absl::string_view script, const Inputs& inputs,
                                               const std::string& target) {
  return RunsNativelyLike(ParseOrDie(script), inputs, target);
}

testing::Matcher<const Func&> RunsLikeInterpreter(const Inputs& inputs, const std::string& target) {
  return RunsLike(std::optional<Func>(), inputs, target);
}

}  // namespace tensorc
