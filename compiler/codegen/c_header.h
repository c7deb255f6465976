// The C header that goes with the object file of `--emit object`.
#ifndef TENSORC_COMPILER_CODEGEN_C_HEADER_H_
#define TENSORC_COMPILER_CODEGEN_C_HEADER_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "compiler/module/module_writer.h"

namespace tensorc {

// The name of the object file's tc_linked_module. `prefix` may be any text, such as a file's stem.
std::string LinkedModuleSymbol(absl::string_view prefix);

// Declares that symbol, and defines a typed, inline C function for each of `functions`.
std::string EmitCHeader(absl::string_view prefix,
                        const std::vector<runtime::FunctionSpec>& functions);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_CODEGEN_C_HEADER_H_
