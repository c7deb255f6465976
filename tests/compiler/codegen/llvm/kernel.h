#ifndef TENSORC_TESTS_COMPILER_CODEGEN_LLVM_KERNEL_H_
#define TENSORC_TESTS_COMPILER_CODEGEN_LLVM_KERNEL_H_

// Compiles and runs code that is written in lowered form, with no pass in between.
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "compiler/codegen/llvm/native_code.h"
#include "tensorc/runtime.h"

namespace tensorc {

Buffer FlatBuffer(std::string name, DType type, int64_t extent);
// A contiguous index, which is a scalar for one lane.
Expr LanesFrom(const Expr& first, int lanes, int64_t stride = 1);
Expr InEachLane(const Expr& scalar, int lanes);

NativeVariant VariantOf(const std::vector<Buffer>& params, const Stmt& body,
                        absl::string_view target);

// One target for each vector width that this machine runs.
std::vector<std::string> RunnableTargets();

class Kernel {
 public:
  Kernel(const std::vector<Buffer>& params, const Stmt& body, absl::string_view target = "cpu");

  // Takes the first element of each parameter. The status of a failure has only its message.
  absl::Status Run(const std::vector<void*>& data) const;

 private:
  std::vector<Buffer> params_;
  std::shared_ptr<tc_function> function_;
};

}  // namespace tensorc

#endif  // TENSORC_TESTS_COMPILER_CODEGEN_LLVM_KERNEL_H_
