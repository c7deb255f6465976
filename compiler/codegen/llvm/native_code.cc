#include "compiler/codegen/llvm/native_code.h"

#include <llvm-c/Core.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "compiler/base/error.h"
#include "compiler/base/parallel.h"
#include "compiler/codegen/llvm/builder.h"
#include "compiler/codegen/llvm/function_emitter.h"
#include "compiler/codegen/llvm/linker.h"
#include "compiler/codegen/llvm/machine_module.h"
#include "compiler/codegen/llvm/program_marks.h"
#include "compiler/ir/kernels.h"
#include "runtime/format/kernel_abi.h"

namespace tensorc {
namespace {

using llvm_ir::Output;

// Appends the KernelEntry and the WorkspaceSize of each function to `code`.
absl::Status DefineVariant(LLVMModuleRef module, const NativeVariant& variant,
                           std::vector<LLVMValueRef>& code) {
  llvm_ir::Builder builder(module, variant.cpu);
  for (const NativeFunc& func : variant.funcs) {
    const size_t index = code.size() / 2;
    for (const KernelPtr& kernel : KernelsOf(func.lowered.func)) {
      DefineCalledKernel(builder, *kernel, EntrySymbol(index));
    }
    code.push_back(DefineKernelEntry(builder, func, EntrySymbol(index)).ref);
    code.push_back(DefineWorkspaceSize(builder, func, WorkspaceSymbol(index)).ref);
  }
  return builder.status();
}

// So that the other objects of the image see it, and nothing else does.
void Expose(LLVMValueRef function) {
  LLVMSetLinkage(function, LLVMExternalLinkage);
  LLVMSetVisibility(function, LLVMHiddenVisibility);
}

absl::StatusOr<std::string> Compile(const NativeVariant& variant, Output output) {
  return CompileModule(variant.cpu, output, [&](LLVMModuleRef module) {
    std::vector<LLVMValueRef> code;
    absl::Status status = DefineVariant(module, variant, code);
    std::ranges::for_each(code, Expose);
    return status;
  });
}

// What becomes one object file: a function of the variant, or else one of its kernels.
struct Piece {
  size_t func;
  KernelPtr kernel;
};

absl::StatusOr<std::string> CompilePiece(const NativeVariant& variant, const Piece& piece) {
  return CompileModule(variant.cpu, Output::kObject, [&](LLVMModuleRef module) {
    llvm_ir::Builder builder(module, variant.cpu);
    const NativeFunc& func = variant.funcs[piece.func];
    if (piece.kernel) {
      Expose(DefineCalledKernel(builder, *piece.kernel, EntrySymbol(piece.func)).ref);
    } else {
      Expose(DefineKernelEntry(builder, func, EntrySymbol(piece.func)).ref);
      Expose(DefineWorkspaceSize(builder, func, WorkspaceSymbol(piece.func)).ref);
    }
    return builder.status();
  });
}

LLVMValueRef AddConstant(LLVMModuleRef module, const std::string& name, LLVMValueRef value,
                         LLVMLinkage linkage) {
  LLVMValueRef global = LLVMAddGlobal(module, LLVMTypeOf(value), name.c_str());
  LLVMSetInitializer(global, value);
  LLVMSetGlobalConstant(global, 1);
  LLVMSetLinkage(global, linkage);
  LLVMSetAlignment(global, runtime::kAlignment);
  return global;
}

}  // namespace

std::vector<Var> SizeSymbols(const Func& func) {
  std::vector<Var> symbols = func.sizes;
  for (const Param& param : func.params) {
    if (param.var && (param.var->role == VarRole::kSize || param.var->role == VarRole::kStride)) {
      symbols.push_back(param.var);
    }
  }
  return symbols;
}

// No C identifier has a dot, so these never meet the symbol of a linked module.
std::string EntrySymbol(size_t index) { return absl::StrCat("function.", index); }
std::string WorkspaceSymbol(size_t index) { return absl::StrCat("workspace_size.", index); }

absl::StatusOr<std::string> EmitImage(const NativeVariant& variant) {
  std::vector<Piece> pieces;
  for (size_t i = 0; i < variant.funcs.size(); ++i) {
    pieces.push_back({i});
    for (const KernelPtr& kernel : KernelsOf(variant.funcs[i].lowered.func))
      pieces.push_back({i, kernel});
  }
  TC_ASSIGN_OR_RETURN(const std::vector<std::string> objects,
                      CollectJobs<std::string>("generating code", pieces.size(), [&](size_t i) {
                        return CompilePiece(variant, pieces[i]);
                      }));
  return llvm_ir::LinkImage(variant.cpu, objects);
}

absl::StatusOr<std::string> EmitLlvmText(const NativeVariant& variant) {
  return Compile(variant, Output::kLlvmText);
}

absl::StatusOr<std::string> EmitAssembly(const NativeVariant& variant) {
  return Compile(variant, Output::kAssembly);
}

absl::StatusOr<std::string> EmitLinkedObject(const std::vector<NativeVariant>& variants,
                                             absl::string_view module, absl::string_view symbol) {
  if (variants.empty()) return Error(kArgumentError, "an object file needs a target");
  // A program's code reaches its data by 32-bit offsets, and needs some of that room itself.
  constexpr size_t kLargestModule = 2'000'000'000;
  if (module.size() > kLargestModule) {
    return Error(kUnsupportedError, "an object file holds up to 2 GB of constants, and these have ",
                 module.size(), " bytes; build a module and load it");
  }
  const CpuTarget& first = variants[0].cpu;
  for (const NativeVariant& variant : variants) {
    if (variant.cpu.triple == first.triple) continue;
    return Error(kUnsupportedError, "one object file cannot hold code for both ",
                 first.architecture, " and ", variant.cpu.architecture, "; build one for each");
  }
  return CompileModule(first, Output::kObject, [&](LLVMModuleRef object) {
    std::vector<LLVMValueRef> code;
    for (const NativeVariant& variant : variants) {
      TC_RETURN_IF_ERROR(DefineVariant(object, variant, code));
    }
    LLVMContextRef context = LLVMGetModuleContext(object);
    LLVMValueRef bytes = LLVMConstStringInContext2(context, module.data(), module.size(), 1);
    LLVMValueRef table =
        LLVMConstArray2(LLVMPointerTypeInContext(context, 0), code.data(), code.size());
    LLVMValueRef fields[] = {AddConstant(object, "module.bytes", bytes, LLVMPrivateLinkage),
                             LLVMConstInt(LLVMInt64TypeInContext(context), module.size(), 0),
                             AddConstant(object, "module.code", table, LLVMPrivateLinkage)};
    AddConstant(object, std::string(symbol), LLVMConstStructInContext(context, fields, 3, 0),
                LLVMExternalLinkage);
    llvm_ir::MarkForPrograms(object, first);
    return absl::OkStatus();
  });
}

}  // namespace tensorc
