#include "compiler/host/check.h"

#include <string>
#include <utility>
#include <vector>

#include "compiler/base/error.h"
#include "compiler/host/call.h"
#include "compiler/host/compile.h"
#include "compiler/host/handles.h"
#include "compiler/interp/packed.h"

namespace tensorc {
namespace {

// The loosest that OpenCL allows one of its built-in functions.
constexpr double kOpenClMathUlps = 16;

// Has the runtime check `args` against the signature of `source`, and gives the sizes in them.
absl::StatusOr<std::vector<int64_t>> CheckedSizes(tc_context* context, const Func& source,
                                                  const Constants& constants,
                                                  std::span<const tc_value> args) {
  TC_ASSIGN_OR_RETURN(const Target interpreter, ParseTarget("interp"));
  TC_ASSIGN_OR_RETURN(
      const Owned<tc_module> module,
      Compile(context, {{source}}, {.targets = {interpreter}, .constants = constants}));
  TC_ASSIGN_OR_RETURN(const Owned<tc_function> function, FunctionOf(module.get(), source.name));
  std::vector<tc_value> writable(args.begin(), args.end());
  for (tc_value& value : writable) value.flags &= ~TC_VALUE_READ_ONLY;
  size_t unused = 0;
  TC_RETURN_IF_ERROR(ToStatus(
      tc_function_workspace_size(function.get(), writable.data(), args.size(), nullptr, &unused)));
  tc_function_info info{.struct_size = sizeof(info)};
  TC_RETURN_IF_ERROR(ToStatus(tc_function_get_info(function.get(), &info)));
  std::vector<int64_t> sizes(info.num_sizes, TC_UNKNOWN_SIZE);
  TC_RETURN_IF_ERROR(
      ToStatus(tc_function_infer_sizes(function.get(), args.data(), args.size(), sizes.data())));
  return sizes;
}

absl::StatusOr<interp::CallData> CopyArguments(tc_context* context, const Func& func,
                                               const Constants& constants,
                                               std::span<const tc_value> args) {
  interp::CallData data;
  for (size_t i = 0; i < func.params.size(); ++i) {
    const Param& param = func.params[i];
    if (IsConstant(param)) {
      data.params.push_back(*constants.at(param.name()));
    } else if (param.is_shaped_by_data) {
      data.params.emplace_back(param.buffer->type, std::vector<int64_t>());
    } else if (!param.buffer) {
      data.params.emplace_back(param.type, std::vector<int64_t>());
      data.params.back().Set(0, interp::FromArgument(args[i], param.type));
    } else {
      const DLTensor& tensor = args[i].tag == TC_VALUE_TENSOR
                                   ? *tc_tensor_dltensor(args[i].as.tensor)
                                   : *args[i].as.dltensor;
      std::vector<int64_t> strides;
      if (!param.buffer->strides.empty() && tensor.strides != nullptr) {
        strides.assign(tensor.strides, tensor.strides + tensor.ndim);
      }
      TC_ASSIGN_OR_RETURN(data.params.emplace_back(),
                          CopyTensor(context, tensor, param.name(), std::move(strides)));
    }
  }
  return data;
}

interp::HostCaller HostCallerOf(tc_context* context) {
  return [context](const std::string& name, std::span<const tc_value> args,
                   DType type) -> absl::StatusOr<Scalar> {
    tc_function* found = nullptr;
    TC_RETURN_IF_ERROR(ToStatus(tc_context_get_function(context, name.c_str(), &found)));
    const Owned<tc_function> function(found);
    tc_value result{};
    TC_RETURN_IF_ERROR(CallFunction(found, args, &result));
    const Scalar value = interp::FromArgument(result, type.is_float() ? kFloat64 : kInt64);
    tc_value_release(&result);
    return value;
  };
}

}  // namespace

absl::StatusOr<interp::Verdict> CheckAgainstInterpreter(tc_context* context, tc_module* module,
                                                        const Func& source,
                                                        const Constants& constants,
                                                        std::span<const tc_value> args) {
  TC_ASSIGN_OR_RETURN(const Owned<tc_function> function, FunctionOf(module, source.name));
  tc_module_info info{.struct_size = sizeof(info)};
  TC_RETURN_IF_ERROR(ToStatus(tc_module_get_info(module, &info)));
  TC_ASSIGN_OR_RETURN(const Func func, MarkConstants(source, constants));
  Constants own;
  for (const Param& param : func.params) {
    if (IsConstant(param)) own[param.name()] = constants.at(param.name());
  }
  TC_ASSIGN_OR_RETURN(std::vector<int64_t> sizes, CheckedSizes(context, source, own, args));
  TC_ASSIGN_OR_RETURN(interp::CallData inputs, CopyArguments(context, func, own, args));
  sizes.resize(func.sizes.size());
  inputs.sizes = std::move(sizes);

  interp::CallData compiled = inputs;
  const double math_ulps =
      info.device.device_type == kDLCPU ? interp::kCpuMathUlps : kOpenClMathUlps;
  TC_ASSIGN_OR_RETURN(
      const interp::Reference reference,
      interp::Reference::Run(func, std::move(inputs), HostCallerOf(context), math_ulps));
  // Second, so that it never gets inputs on which the program fails or does not end.
  const absl::Status called = CallOn(context, function.get(), info.device, func, compiled);
  if (called.code() == kBoundsError || called.code() == interp::kAssertionError) {
    return interp::Verdict{false,
                           absl::StrCat("only the compiled code fails: ", called.message(), "\n")};
  }
  TC_RETURN_IF_ERROR(called);
  return reference.Compare(compiled);
}

}  // namespace tensorc
