#ifndef TENSORC_COMPILER_MODULE_SIGNATURE_H_
#define TENSORC_COMPILER_MODULE_SIGNATURE_H_

#include "absl/status/statusor.h"
#include "compiler/ir/func.h"
#include "compiler/module/module_writer.h"

namespace tensorc {

// What the runtime checks a call against: the name, the parameters that are not constants, the size
// symbols and the result.
absl::StatusOr<runtime::FunctionSpec> SignatureOf(const Func& func);

}  // namespace tensorc

#endif  // TENSORC_COMPILER_MODULE_SIGNATURE_H_
