#ifndef TENSORC_COMPILER_CODEGEN_LLVM_LINKER_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_LINKER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "compiler/target/target.h"

namespace tensorc::llvm_ir {

// Links objects into a shared object that imports nothing, with LLD in this process.
absl::StatusOr<std::string> LinkImage(const CpuTarget& cpu,
                                      const std::vector<std::string>& objects);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_LINKER_H_
