#include "c_api/compiler/builder.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/str_join.h"
#include "compiler/ir/printer.h"
#include "compiler/ir/typing.h"

tc_builder::~tc_builder() {
  for (tc_expr* expr : exprs) tc_expr_release(expr);
  for (tc_buffer* buffer : buffers) tc_buffer_release(buffer);
}

namespace tensorc::c_api {

void Step::Check(const absl::Status& status) {
  if (!stopped()) builder_->status = status;
}

bool Step::Run(absl::FunctionRef<absl::Status()> work) {
  constexpr int kShallow = 24;
  if (!stopped()) Check(depth_ > kShallow ? OnLargeStack(work) : CatchingExceptions(work));
  return !stopped();
}

tc_expr* Step::MakeExpr(absl::FunctionRef<absl::StatusOr<te::Term>()> work) {
  tc_expr* made = nullptr;
  Run([&] {
    TC_ASSIGN_OR_RETURN(te::Term term, work());
    TC_ASSIGN_OR_RETURN(term.expr, WithinLimits(term.expr));
    made = Own(std::move(term));
    return absl::OkStatus();
  });
  return made;
}

tc_buffer* Step::MakeBuffer(absl::FunctionRef<absl::StatusOr<te::Tensor>()> work) {
  tc_buffer* made = nullptr;
  Run([&] {
    TC_ASSIGN_OR_RETURN(te::Tensor tensor, work());
    made = Own(std::move(tensor));
    return absl::OkStatus();
  });
  return made;
}

tc_error* Step::MakeProgram(tc_program** out, absl::FunctionRef<absl::StatusOr<Func>()> work) {
  return Produce(function_, out, [&]() -> absl::StatusOr<tc_program*> {
    TC_RETURN_IF_ERROR(Require(function_, {{"builder", builder_}}));
    TC_RETURN_IF_ERROR(builder_->status);
    TC_ASSIGN_OR_RETURN(Func func, work());
    return new tc_program({{std::move(func)}});
  });
}

te::Term Step::OptionalTerm(tc_expr* expr) {
  if (expr == nullptr) return {};
  depth_ = std::max(depth_, expr->term.expr->depth);
  return expr->term;
}

te::Term Step::Term(const char* name, tc_expr* expr) {
  Check(Require(function_, {{name, expr}}));
  return OptionalTerm(expr);
}

std::vector<te::Term> Step::Terms(const char* name, tc_expr* const* exprs, size_t count) {
  std::vector<te::Term> terms;
  if (!stopped()) Check(RequireEach(function_, name, exprs, count));
  if (stopped()) return terms;
  Check(CatchingExceptions([&] {
    for (size_t i = 0; i < count; ++i) terms.push_back(OptionalTerm(exprs[i]));
    return absl::OkStatus();
  }));
  return terms;
}

te::Tensor Step::Tensor(const char* name, tc_buffer* buffer) {
  Check(Require(function_, {{name, buffer}}));
  if (buffer == nullptr) return {};
  for (const Expr& extent : buffer->tensor.buffer->shape) depth_ = std::max(depth_, extent->depth);
  return buffer->tensor;
}

const char* Step::Text(const char* name, const char* text) {
  Check(Require(function_, {{name, text}}));
  return text != nullptr ? text : "";
}

DType Step::Type(const char* dtype) {
  if (const std::optional<DType> type = TypeNamed(Text("dtype", dtype))) return *type;
  if (stopped()) return kVoid;
  std::vector<std::string> names;
  for (const DType type : kElementTypes) names.push_back(TypeName(type));
  Check(Error(kProgramError, "there is no type '", dtype, "'; the types are ",
              absl::StrJoin(names, ", ")));
  return kVoid;
}

tc_expr* Step::Own(te::Term term) {
  auto expr = std::make_unique<tc_expr>();
  expr->dtype = TypeName(term.expr.type());
  expr->term = std::move(term);
  builder_->exprs.push_back(expr.get());
  return expr.release();
}

tc_buffer* Step::Own(te::Tensor tensor) {
  auto buffer = std::make_unique<tc_buffer>();
  buffer->dtype = TypeName(tensor.buffer->type);
  buffer->tensor = std::move(tensor);
  builder_->buffers.push_back(buffer.get());
  return buffer.release();
}

extern "C" {

tc_error* tc_builder_create(tc_builder** out) {
  const char* function = __func__;
  return ToError(CatchingExceptions([&] {
    TC_RETURN_IF_ERROR(Require(function, {{"out", out}}));
    *out = nullptr;
    *out = new tc_builder;
    return absl::OkStatus();
  }));
}

void tc_builder_retain(tc_builder* builder) { Retain(builder); }

void tc_builder_release(tc_builder* builder) {
  if (!Drop(builder)) return;
  if (builder->has_nesting) return DeleteOnLargeStack(builder);
  delete builder;
}

tc_error* tc_builder_error(const tc_builder* builder) {
  return ToError(builder != nullptr ? builder->status : Require(__func__, {{"builder", builder}}));
}

void tc_expr_retain(tc_expr* expr) { Retain(expr); }

void tc_expr_release(tc_expr* expr) {
  if (Drop(expr)) delete expr;
}

const char* tc_expr_dtype(const tc_expr* expr) {
  return expr != nullptr ? expr->dtype.c_str() : "";
}

int32_t tc_expr_as_int(const tc_expr* expr, int64_t* value) {
  if (expr == nullptr || expr->term.expr.kind() != ExprKind::kInt) return 0;
  if (value != nullptr) *value = expr->term.expr->int_value;
  return 1;
}

tc_error* tc_expr_print(const tc_expr* expr, tc_text** out) {
  const char* function = __func__;
  return Produce(function, out, [&]() -> absl::StatusOr<tc_text*> {
    TC_RETURN_IF_ERROR(Require(function, {{"expr", expr}}));
    TC_ASSIGN_OR_RETURN(const Expr limited, WithinLimits(expr->term.expr));
    return new tc_text(ToScript(limited));
  });
}

void tc_buffer_retain(tc_buffer* buffer) { Retain(buffer); }

void tc_buffer_release(tc_buffer* buffer) {
  if (Drop(buffer)) delete buffer;
}

const char* tc_buffer_name(const tc_buffer* buffer) {
  return buffer != nullptr ? buffer->tensor.buffer->name.c_str() : "";
}

const char* tc_buffer_dtype(const tc_buffer* buffer) {
  return buffer != nullptr ? buffer->dtype.c_str() : "";
}

size_t tc_buffer_rank(const tc_buffer* buffer) {
  return buffer != nullptr ? buffer->tensor.buffer->shape.size() : 0;
}

}  // extern "C"
}  // namespace tensorc::c_api
