#include <utility>
#include <vector>

#include "c_api/compiler/builder.h"
#include "compiler/ir/typing.h"

namespace tensorc::c_api {
namespace {

absl::StatusOr<te::Term> Over(absl::StatusOr<Expr> expr, std::vector<te::Origin> origins = {}) {
  if (!expr.ok()) return expr.status();
  return te::Term{*std::move(expr), te::JoinOrigins(std::move(origins))};
}

tc_expr* Literal(Step step, const char* dtype, absl::FunctionRef<Expr()> bare) {
  const DType type = dtype != nullptr ? step.Type(dtype) : kVoid;
  return step.MakeExpr([&] { return Over(dtype != nullptr ? TypedAs(type, bare()) : bare()); });
}

tc_expr* Operation(Step step, const char* op, tc_expr* const* operands, size_t count) {
  op = step.Text("op", op);
  const std::vector<te::Term> terms = step.Terms("operands", operands, count);
  return step.MakeExpr([&] { return Over(TypedIntrinsic(op, ExprsOf(terms)), OriginsOf(terms)); });
}

tc_expr* Conversion(Step step, const char* dtype, tc_expr* value,
                    absl::StatusOr<Expr> (*convert)(DType, const Expr&, SourcePos)) {
  const DType type = step.Type(dtype);
  const te::Term term = step.Term("value", value);
  return step.MakeExpr([&] { return Over(convert(type, term.expr, {}), {term.origin}); });
}

tc_expr* Limit(Step step, const char* dtype, Expr (*limit)(DType, SourcePos)) {
  const DType type = step.Type(dtype);
  return step.MakeExpr([&] { return Over(limit(type, {})); });
}

}  // namespace

extern "C" {

tc_expr* tc_ir_int(tc_builder* builder, const char* dtype, int64_t value) {
  return Literal({__func__, builder}, dtype, [&] { return BareInt(value); });
}

tc_expr* tc_ir_uint(tc_builder* builder, const char* dtype, uint64_t value) {
  return Literal({__func__, builder}, dtype, [&] { return BareUnsigned(value); });
}

tc_expr* tc_ir_float(tc_builder* builder, const char* dtype, double value) {
  return Literal({__func__, builder}, dtype, [&] { return BareFloat(value); });
}

tc_expr* tc_ir_min_value(tc_builder* builder, const char* dtype) {
  return Limit({__func__, builder}, dtype, LowestValue);
}

tc_expr* tc_ir_max_value(tc_builder* builder, const char* dtype) {
  return Limit({__func__, builder}, dtype, HighestValue);
}

tc_expr* tc_ir_op(tc_builder* builder, const char* op, tc_expr* const* operands, size_t count) {
  return Operation({__func__, builder}, op, operands, count);
}

tc_expr* tc_ir_unary(tc_builder* builder, const char* op, tc_expr* a) {
  return Operation({__func__, builder}, op, &a, 1);
}

tc_expr* tc_ir_binary(tc_builder* builder, tc_expr* a, const char* op, tc_expr* b) {
  tc_expr* const operands[] = {a, b};
  return Operation({__func__, builder}, op, operands, 2);
}

tc_expr* tc_ir_cast(tc_builder* builder, const char* dtype, tc_expr* value) {
  return Conversion({__func__, builder}, dtype, value, TypedCast);
}

tc_expr* tc_ir_reinterpret(tc_builder* builder, const char* dtype, tc_expr* value) {
  return Conversion({__func__, builder}, dtype, value, TypedReinterpret);
}

tc_expr* tc_ir_load(tc_builder* builder, tc_buffer* buffer, tc_expr* const* indices, size_t count) {
  Step step(__func__, builder);
  const te::Tensor tensor = step.Tensor("buffer", buffer);
  const std::vector<te::Term> terms = step.Terms("indices", indices, count);
  return step.MakeExpr([&] {
    return Over(TypedLoad(tensor.buffer, ExprsOf(terms)),
                {tensor.origin, te::JoinOrigins(OriginsOf(terms))});
  });
}

tc_expr* tc_ir_extent(tc_builder* builder, tc_buffer* buffer, size_t axis) {
  Step step(__func__, builder);
  const te::Tensor tensor = step.Tensor("buffer", buffer);
  return step.MakeExpr([&]() -> absl::StatusOr<te::Term> {
    const std::vector<Expr>& shape = tensor.buffer->shape;
    if (axis >= shape.size()) {
      return Error(kProgramError, "'", tensor.buffer->name, "' has ", shape.size(),
                   " dimensions, so it has no axis ", axis);
    }
    return te::Term{shape[axis], shape[axis]->reads_memory ? tensor.origin : nullptr};
  });
}

tc_expr* tc_ir_call_packed(tc_builder* builder, const char* dtype, const char* name,
                           tc_expr* const* args, size_t count) {
  Step step(__func__, builder);
  const DType type = dtype != nullptr ? step.Type(dtype) : kVoid;
  name = step.Text("name", name);
  const std::vector<te::Term> terms = step.Terms("args", args, count);
  return step.MakeExpr(
      [&] { return Over(TypedCallPacked(type, name, ExprsOf(terms)), OriginsOf(terms)); });
}

tc_expr* tc_ir_string(tc_builder* builder, const char* text) {
  Step step(__func__, builder);
  text = step.Text("text", text);
  return step.MakeExpr([&] { return Over(MakeString(text)); });
}

tc_expr* tc_ir_buffer_argument(tc_builder* builder, tc_buffer* buffer) {
  Step step(__func__, builder);
  const te::Tensor tensor = step.Tensor("buffer", buffer);
  return step.MakeExpr([&] { return Over(MakeBufferRef(tensor.buffer), {tensor.origin}); });
}

}  // extern "C"
}  // namespace tensorc::c_api
