#include "compiler/host/compile.h"

#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "compiler/base/error.h"
#include "compiler/host/call.h"
#include "compiler/host/interpreted.h"
#include "runtime/core/compilers_modules.h"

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
    return CallFunction(function.get(), args);
  };
}

absl::StatusOr<Owned<tc_module>> Compile(tc_context* context, const Program& program,
                                         const CompileOptions& options) {
  if (options.targets[0].kind == TargetKind::kInterpreter) {
    TC_ASSIGN_OR_RETURN(InterpretedModule module,
                        PrepareForInterpreter(program, options, ConstantRunnerOn(context)));
    return LoadInterpreted(context, std::move(module));
  }
  // Written straight into the memory that the module keeps.
  std::unique_ptr<char, void (*)(char*)> storage(nullptr, runtime::FreeModuleStorage);
  TC_RETURN_IF_ERROR(
      EmitModule(program, options, ConstantRunnerOn(context), [&](size_t /*end*/, size_t size) {
        if (storage == nullptr) storage.reset(runtime::AllocateModuleStorage(context, size));
        return storage.get();
      }));
  tc_module* module = nullptr;
  TC_RETURN_IF_ERROR(ToStatus(runtime::LoadModuleStorage(context, storage.release(), &module)));
  return Owned<tc_module>(module);
}

absl::StatusOr<std::string> Emit(tc_context* context, const Program& program,
                                 const CompileOptions& options, absl::string_view form) {
  return Emit(program, options, ConstantRunnerOn(context), form);
}

}  // namespace tensorc
