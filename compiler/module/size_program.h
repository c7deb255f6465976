#ifndef TENSORC_COMPILER_MODULE_SIZE_PROGRAM_H_
#define TENSORC_COMPILER_MODULE_SIZE_PROGRAM_H_

#include <optional>
#include <vector>

#include "compiler/ir/expr.h"
#include "compiler/module/module_writer.h"

namespace tensorc {

// `size` in the form that the runtime evaluates. Nothing if it uses a variable outside `symbols`,
// data, or an operation that this form cannot express.
std::optional<runtime::SizeProgram> ToSizeProgram(const Expr& size,
                                                  const std::vector<Var>& symbols);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_MODULE_SIZE_PROGRAM_H_
