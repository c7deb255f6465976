#ifndef TENSORC_C_API_COMPILER_COMPILE_OPTIONS_H_
#define TENSORC_C_API_COMPILER_COMPILE_OPTIONS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/driver/driver.h"
#include "tensorc/compiler.h"

namespace tensorc::c_api {

// Remarks from the compiler's thread, which reach the caller on its own when this ends.
class Notes {
 public:
  Notes() = default;
  Notes(const Notes&) = delete;
  Notes& operator=(const Notes&) = delete;
  ~Notes();

  void Listen(const tc_compile_options& options) { options_ = options; }
  void Add(std::string message) { messages_.push_back(std::move(message)); }

 private:
  tc_compile_options options_{};
  std::vector<std::string> messages_;
};

// The result borrows from `given` and `notes`.
absl::StatusOr<CompileOptions> ReadCompileOptions(const char* function, tc_context* context,
                                                  const tc_compile_options* given, Notes& notes);

absl::StatusOr<Constants> ReadConstants(const char* function, tc_context* context,
                                        const tc_compile_options& options);

// Fails with kNotFoundError, listing the names that exist.
absl::StatusOr<Func> FindFunc(const Program& program, const char* name);

}  // namespace tensorc::c_api

#endif  // TENSORC_C_API_COMPILER_COMPILE_OPTIONS_H_
