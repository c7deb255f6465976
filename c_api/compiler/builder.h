#ifndef TENSORC_C_API_COMPILER_BUILDER_H_
#define TENSORC_C_API_COMPILER_BUILDER_H_

// The handles of the IR builder and of tensor expressions, and the steps that all their calls
// share.
#include <limits>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "c_api/compiler/boundary.h"
#include "compiler/frontend/te/term.h"
#include "compiler/ir/builder.h"

struct tc_expr : tensorc::c_api::Counted {
  tensorc::te::Term term;
  std::string dtype;
};

struct tc_buffer : tensorc::c_api::Counted {
  tensorc::te::Tensor tensor;
  std::string dtype;
};

struct tc_builder : tensorc::c_api::Counted {
  tc_builder() = default;
  tc_builder(const tc_builder&) = delete;
  tc_builder& operator=(const tc_builder&) = delete;
  ~tc_builder();

  absl::Status status;
  tensorc::FuncBuilder func{"main"};
  std::vector<tc_expr*> exprs;
  std::vector<tc_buffer*> buffers;
  bool has_nesting = false;  // If so, destroying `func` recurses.
  bool has_jumps = false;    // Closing their loop walks its body.
};

namespace tensorc::c_api {

// One call on a builder. Its readers check an argument, and fail with the call's name.
class Step {
 public:
  Step(const char* function, tc_builder* builder) : function_(function), builder_(builder) {}

  // Each does nothing after an error, and else keeps the error of `work`. The operands that `work`
  // will walk decide whether it needs a large stack.
  bool Run(absl::FunctionRef<absl::Status()> work);
  tc_expr* MakeExpr(absl::FunctionRef<absl::StatusOr<te::Term>()> work);
  tc_buffer* MakeBuffer(absl::FunctionRef<absl::StatusOr<te::Tensor>()> work);
  // Gives the builder's error if there is one.
  tc_error* MakeProgram(tc_program** out, absl::FunctionRef<absl::StatusOr<Func>()> work);

  // These run before the work. After a failure they give an empty value.
  te::Term Term(const char* name, tc_expr* expr);
  te::Term OptionalTerm(tc_expr* expr);
  std::vector<te::Term> Terms(const char* name, tc_expr* const* exprs, size_t count);
  te::Tensor Tensor(const char* name, tc_buffer* buffer);
  const char* Text(const char* name, const char* text);
  DType Type(const char* dtype);
  void Check(const absl::Status& status);
  void ExpectDeepWork() { depth_ = std::numeric_limits<int>::max(); }

  tc_expr* Own(te::Term term);
  tc_buffer* Own(te::Tensor tensor);
  FuncBuilder& func() { return builder_->func; }
  const char* function() const { return function_; }

 private:
  bool stopped() const { return builder_ == nullptr || !builder_->status.ok(); }

  const char* function_;
  tc_builder* builder_;
  int depth_ = 0;
};

}  // namespace tensorc::c_api

#endif  // TENSORC_C_API_COMPILER_BUILDER_H_
