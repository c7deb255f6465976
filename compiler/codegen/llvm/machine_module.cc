#include "compiler/codegen/llvm/machine_module.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Error.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <memory>

#include "compiler/base/error.h"
#include "compiler/codegen/llvm/builder.h"
#include "compiler/codegen/llvm/llvm_lock.h"

namespace tensorc::llvm_ir {
namespace {

// Lowering has vectorised and unrolled already. What is left is to put temporaries in registers,
// to share and hoist values, and to tidy up.
constexpr char kPasses[] =
    "function(sroa<modify-cfg>,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
    "aggressive-instcombine,"
    "loop-mssa(licm<allowspeculation>),early-cse<memssa>,adce,simplifycfg)";

// For loops that lowering has left scalar: values stay in registers from one step to the next.
constexpr char kScalarPasses[] =
    "function(jump-threading,correlated-propagation,loop-mssa(loop-rotate,licm<allowspeculation>,"
    "simple-loop-unswitch),simplifycfg,instcombine<no-verify-fixpoint>,loop(indvars),gvn,dse,"
    "loop-mssa(licm<allowspeculation>),loop-vectorize,loop-load-elim,"
    "instcombine<no-verify-fixpoint>,simplifycfg,slp-vectorizer,instcombine<no-verify-fixpoint>,"
    "loop-unroll<O2>,instcombine<no-verify-fixpoint>,loop-mssa(licm),simplifycfg)";

template <typename T>
auto Own(T* object, void (*dispose)(T*)) {
  return std::unique_ptr<T, void (*)(T*)>(object, dispose);
}

std::string Take(char* message) {
  return message == nullptr ? "" : Own(message, LLVMDisposeMessage).get();
}

// With no handler, LLVM would end the process on an error.
void KeepError(LLVMDiagnosticInfoRef info, void* status) {
  if (LLVMGetDiagInfoSeverity(info) != LLVMDSError) return;
  static_cast<absl::Status*>(status)->Update(
      Error(kInternalError, "LLVM: ", Take(LLVMGetDiagInfoDescription(info))));
}

absl::Status RunPasses(LLVMModuleRef module, const char* passes, LLVMTargetMachineRef machine) {
  const auto options = Own(LLVMCreatePassBuilderOptions(), LLVMDisposePassBuilderOptions);
  if (LLVMErrorRef error = LLVMRunPasses(module, passes, machine, options.get())) {
    return Error(kInternalError,
                 "LLVM: ", Own(LLVMGetErrorMessage(error), LLVMDisposeErrorMessage).get());
  }
  return absl::OkStatus();
}

// The C interface runs passes on whole modules, but they skip a function that is `optnone`.
absl::Status OptimizeScalarLoops(LLVMModuleRef module, LLVMTargetMachineRef machine) {
  constexpr absl::string_view kSkip = "optnone";
  const unsigned skip = LLVMGetEnumAttributeKindForName(kSkip.data(), kSkip.size());
  std::vector<LLVMValueRef> others;
  bool has_any = false;
  for (LLVMValueRef f = LLVMGetFirstFunction(module); f != nullptr; f = LLVMGetNextFunction(f)) {
    if (LLVMGetStringAttributeAtIndex(f, LLVMAttributeFunctionIndex, kScalarLoops.data(),
                                      kScalarLoops.size()) != nullptr) {
      has_any = true;
    } else if (LLVMIsDeclaration(f) == 0) {
      others.push_back(f);
    }
  }
  if (!has_any) return absl::OkStatus();
  for (LLVMValueRef f : others) {
    LLVMAddAttributeAtIndex(f, LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(LLVMGetModuleContext(module), skip, 0));
  }
  absl::Status status = RunPasses(module, kScalarPasses, machine);
  for (LLVMValueRef f : others) LLVMRemoveEnumAttributeAtIndex(f, LLVMAttributeFunctionIndex, skip);
  return status;
}

absl::Status Optimize(LLVMModuleRef module, LLVMTargetMachineRef machine) {
  char* message = nullptr;
  const bool is_broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &message) != 0;
  const std::string faults = Take(message);
  if (is_broken) return Error(kInternalError, "the generated code is not valid: ", faults);
  TC_RETURN_IF_ERROR(RunPasses(module, kPasses, machine));
  return OptimizeScalarLoops(module, machine);
}

}  // namespace

absl::StatusOr<std::string> CompileModule(const CpuTarget& cpu, Output output,
                                          absl::FunctionRef<absl::Status(LLVMModuleRef)> fill) {
  const LlvmLock lock(LlvmLock::Mode::kShared);
  LLVMTargetRef target = nullptr;
  char* message = nullptr;
  if (LLVMGetTargetFromTriple(cpu.triple.c_str(), &target, &message) != 0) {
    return Error(kUnsupportedError, Take(message));
  }
  const auto machine =
      Own(LLVMCreateTargetMachine(target, cpu.triple.c_str(), cpu.baseline.c_str(), "",
                                  LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelSmall),
          LLVMDisposeTargetMachine);
  LLVMSetTargetMachineAsmVerbosity(machine.get(), 1);
  absl::Status diagnosed;
  const auto context = Own(LLVMContextCreate(), LLVMContextDispose);
  LLVMContextSetDiagnosticHandler(context.get(), KeepError, &diagnosed);
  LLVMContextSetDiscardValueNames(context.get(), output != Output::kLlvmText);
  const auto module =
      Own(LLVMModuleCreateWithNameInContext("tensorc", context.get()), LLVMDisposeModule);
  LLVMSetTarget(module.get(), cpu.triple.c_str());
  LLVMSetModuleDataLayout(
      module.get(), Own(LLVMCreateTargetDataLayout(machine.get()), LLVMDisposeTargetData).get());

  TC_RETURN_IF_ERROR(fill(module.get()));
  TC_RETURN_IF_ERROR(Optimize(module.get(), machine.get()));
  if (output == Output::kLlvmText) return Take(LLVMPrintModuleToString(module.get()));
  LLVMMemoryBufferRef emitted = nullptr;
  if (LLVMTargetMachineEmitToMemoryBuffer(
          machine.get(), module.get(),
          output == Output::kObject ? LLVMObjectFile : LLVMAssemblyFile, &message, &emitted) != 0) {
    return Error(kInternalError, "LLVM: ", Take(message));
  }
  const auto buffer = Own(emitted, LLVMDisposeMemoryBuffer);
  TC_RETURN_IF_ERROR(diagnosed);
  return std::string(LLVMGetBufferStart(emitted), LLVMGetBufferSize(emitted));
}

}  // namespace tensorc::llvm_ir
