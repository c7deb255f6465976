// LLD takes only paths, and the compiler has only bytes.

#ifndef TENSORC_COMPILER_CODEGEN_LLVM_THROUGH_FILES_H_
#define TENSORC_COMPILER_CODEGEN_LLVM_THROUGH_FILES_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace tensorc::llvm_ir {

using FileTool =
    absl::FunctionRef<absl::Status(const std::string& input, const std::string& output)>;

// Gives `tool` the path of a file that holds `input`, and returns what it writes to a second path.
// With /proc that needs no file system. Without, the files lie briefly in $TMPDIR or /tmp.
absl::StatusOr<std::string> ThroughFiles(absl::string_view input, FileTool tool);

}  // namespace tensorc::llvm_ir

#endif  // TENSORC_COMPILER_CODEGEN_LLVM_THROUGH_FILES_H_
