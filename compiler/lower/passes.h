// A way to see and to check lowering.

#ifndef TENSORC_COMPILER_LOWER_PASSES_H_
#define TENSORC_COMPILER_LOWER_PASSES_H_

#include <functional>
#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "compiler/ir/func.h"

namespace tensorc {

// Is shown the function after each pass.
using PassObserver = std::function<void(absl::string_view pass, const Func& after)>;

// Takes a function through passes. With an observer, it also verifies what each one gives.
class Passes {
 public:
  // Borrows `observer`, which may be empty.
  Passes(Func func, const PassObserver& observer) : func_(std::move(func)), observer_(observer) {}

  const Func& func() const { return func_; }
  const Stmt& body() const { return func_.body; }
  bool is_observed() const { return static_cast<bool>(observer_); }
  // An internal error that names the first pass whose result is malformed.
  const absl::Status& status() const { return status_; }

  void After(absl::string_view pass, Func result);
  void After(absl::string_view pass, Stmt body) { After(pass, func_.WithBody(std::move(body))); }
  // For a part that was split off the function.
  void Show(absl::string_view pass, const Func& part);

 private:
  Func func_;
  const PassObserver& observer_;
  absl::Status status_;
};

}  // namespace tensorc

#endif  // TENSORC_COMPILER_LOWER_PASSES_H_
