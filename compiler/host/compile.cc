#include "compiler/host/compile.h"

#include <span>
#include <utility>
#include <vector>
#include "compiler/base/error.h"
#include "compiler/host/interpreted.h"

namespace tensorc {

ConstantRunner ConstantRunnerOn(tc_context* context) {
  return [context](const Func& func, std::span<const ConstantValue> arrays,
                   bool interpret) -> absl::Status {
    std::vector<DLTensor> tensors;
    for (const ConstantValue& array : arrays) {
      tensors.push_back(const_cast<interp::Array&>(*array).AsTensor());
    }
    std::vector<tc_value> args;
    for (const DLTensor& tensor : tensors) {
      args.push_back({.tag = TC_VALUE_DLTENSOR, .as = {.dltensor = &tensor}});
    }
    TC_ASSIGN_OR_RETURN(const Target host, ParseTarget(interpret ? "interp" : "cpu"));
    TC_ASSIGN_OR_RETURN(const Owned<tc_module> module,
                        Compile(context, {{func}}, {.targets = {host}}));
    TC_ASSIGN_OR_RETURN(const Owned<tc_function> function, FunctionOf(module.get(), func.name));
    return ToStatus(tc_function_call(function.get(), args.data(), args.size(), nullptr));
  };
}

absl::StatusOr<Owned<tc_module>> Compile(tc_context* context, const Program& program,
                                         const CompileOptions& options) {
  if (options.targets[0].kind == TargetKind::kInterpreter) {
    TC_ASSIGN_OR_RETURN(InterpretedModule module,
                        PrepareForInterpreter(program, options, ConstantRunnerOn(context)));
    return LoadInterpreted(context, std::move(module));
  }
  TC_ASSIGN_OR_RETURN(const std::string bytes, Emit(context, program, options, "module"));
  return LoadModule(context, bytes);
}

absl::StatusOr<std::string> Emit(tc_context* context, const Program& program,
                                 const CompileOptions& options, absl::string_view form) {
  return Emit(program, options, ConstantRunnerOn(context), form);
}

}  // namespace tensorc
