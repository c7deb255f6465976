#ifndef TENSORC_C_API_COMPILER_COMPILE_OPTIONS_H_
#define TENSORC_C_API_COMPILER_COMPILE_OPTIONS_H_

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "compiler/base/progress.h"
#include "compiler/driver/driver.h"
#include "compiler/host/scheduler.h"
#include "tensorc/compiler.h"

namespace tensorc::c_api {

// For a CancellationScope. It takes `options` unchecked, and may outlive them.
// Whenever it is asked, it also tells the caller of `progress`, if that is given.
std::function<bool()> ShouldStopOf(const tc_compile_options* options,
                                   const Progress* progress = nullptr);

// Remarks from the compiler's thread, kept to be delivered on the caller's.
class Notes {
 public:
  void Listen(const tc_compile_options& options) { options_ = options; }
  std::function<void(const std::string&)> Sink();
  // Passes `error` through.
  tc_error* Deliver(tc_error* error);

 private:
  tc_compile_options options_{};
  std::vector<std::string> messages_;
};

ScheduleChoice ReadScheduleChoice(const tc_compile_options& options);

// The result borrows from `given` and `notes`.
absl::StatusOr<CompileOptions> ReadCompileOptions(const char* function, tc_context* context,
                                                  const tc_compile_options* given, Notes& notes);
// The same with no scheduler, and with constants of its own unless it may borrow them.
absl::StatusOr<CompileOptions> ReadWhatToCompile(const char* function, tc_context* context,
                                                 const tc_compile_options& known,
                                                 bool may_borrow = false);

// If it may, the result borrows the tensors' elements.
absl::StatusOr<Constants> ReadConstants(const char* function, tc_context* context,
                                        const tc_compile_options& options, bool may_borrow = true);

// Fails with kNotFoundError, listing the names that exist.
absl::StatusOr<Func> FindFunc(const Program& program, const char* name);

}  // namespace tensorc::c_api

#endif  // TENSORC_C_API_COMPILER_COMPILE_OPTIONS_H_
