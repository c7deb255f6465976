// Lowered functions to machine code. Everything here is safe from any thread and after a fork,
// touches no file, and gives the same bytes for the same input.
#ifndef TENSORC_COMPILER_CODEGEN_LLVM_NATIVE_CODE_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_NATIVE_CODE_H_

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/lower/lower.h"
#include "compiler/target/target.h"

namespace tensorc {

// Its entry point takes a slot for each parameter that is not of Scope::kConstant, then for each
// of SizeSymbols, then for each parameter that is.
struct NativeFunc {
  LoweredFunc lowered;
  // Pairs of positions in `lowered.func.params` that may be the same tensor.
  std::vector<std::pair<int, int>> may_alias;
};

struct NativeVariant {
  CpuTarget cpu;
  std::vector<NativeFunc> funcs;
};

// `func.sizes`, then the scalar parameters that are sizes or strides.
std::vector<Var> SizeSymbols(const Func& func);

// An image's names for the KernelEntry and the WorkspaceSize of its function number `index`.
std::string EntrySymbol(size_t index);
std::string WorkspaceSymbol(size_t index);

// The shared object that a module's variant holds.
absl::StatusOr<std::string> EmitImage(const NativeVariant& variant);
// The same code for people: optimised LLVM IR, and assembly.
absl::StatusOr<std::string> EmitLlvmText(const NativeVariant& variant);
absl::StatusOr<std::string> EmitAssembly(const NativeVariant& variant);

// An object file whose one global symbol, `symbol`, is a tc_linked_module. `module` holds the same
// variants, which are of one architecture, with no images.
absl::StatusOr<std::string> EmitLinkedObject(const std::vector<NativeVariant>& variants,
                                             absl::string_view module, absl::string_view symbol);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_NATIVE_CODE_H_
