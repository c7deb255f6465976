#ifndef TENSORC_COMPILER_CODEGEN_LLVM_LINKER_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_LINKER_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tensorc::llvm_ir {

// Links one object into a shared object that imports nothing, with LLD in this process.
absl::StatusOr<std::string> LinkImage(absl::string_view object);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_LINKER_H_
