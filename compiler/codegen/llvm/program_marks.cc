#include "compiler/codegen/llvm/program_marks.h"

#include <llvm-c/Core.h>

#include <string_view>

namespace tensorc::llvm_ir {
namespace {

void SetFlag(LLVMModuleRef module, std::string_view name) {
  LLVMValueRef one = LLVMConstInt(LLVMInt32TypeInContext(LLVMGetModuleContext(module)), 1, 0);
  LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorOverride, name.data(), name.size(),
                    LLVMValueAsMetadata(one));
}

}  // namespace

void MarkForPrograms(LLVMModuleRef module, const CpuTarget& cpu) {
  const bool is_arm = cpu.architecture == "aarch64";
  SetFlag(module, is_arm ? "branch-target-enforcement" : "cf-protection-branch");
  SetFlag(module, is_arm ? "sign-return-address" : "cf-protection-return");

  constexpr std::string_view kTables = "uwtable";
  constexpr uint64_t kAtEveryInstruction = 2;
  LLVMAttributeRef tables = LLVMCreateEnumAttribute(
      LLVMGetModuleContext(module), LLVMGetEnumAttributeKindForName(kTables.data(), kTables.size()),
      kAtEveryInstruction);
  for (LLVMValueRef f = LLVMGetFirstFunction(module); f != nullptr; f = LLVMGetNextFunction(f)) {
    if (LLVMIsDeclaration(f) != 0) continue;
    LLVMAddAttributeAtIndex(f, LLVMAttributeFunctionIndex, tables);
    if (!is_arm) continue;
    LLVMAddTargetDependentFunctionAttr(f, "branch-target-enforcement", "");
    LLVMAddTargetDependentFunctionAttr(f, "sign-return-address", "non-leaf");
    LLVMAddTargetDependentFunctionAttr(f, "sign-return-address-key", "a_key");
  }
}

}  // namespace tensorc::llvm_ir
