#include <algorithm>
#include <utility>
#include <variant>
#include <vector>

#include "c_api/compiler/builder.h"
#include "compiler/frontend/te/te.h"
#include "compiler/ir/typing.h"

namespace tensorc::c_api {
namespace {

tc_expr* Variable(Step step, const char* name, const char* dtype, VarRole role) {
  name = step.Text("name", name);
  const DType type = dtype != nullptr ? step.Type(dtype) : kInt32;
  return step.MakeExpr([&]() -> absl::StatusOr<te::Term> {
    const Var var = MakeVar(name, type, role);
    if (role == VarRole::kSize) TC_RETURN_IF_ERROR(ExpectInteger(var, "a size"));
    return te::Term{var};
  });
}

// Fills `results` from `make`, or with NULL.
template <typename Handle, typename Make>
void MakeSeveral(Step& step, Handle** results, size_t count, Make make) {
  step.Check(Require(step.function(), {{"results", results, count}}));
  const bool made = step.Run([&] {
    TC_ASSIGN_OR_RETURN(const auto items, make());
    for (size_t i = 0; i < count; ++i) results[i] = step.Own(items[i]);
    return absl::OkStatus();
  });
  if (!made && results != nullptr) std::fill_n(results, count, nullptr);
}

void Compute(Step step, const char* name, tc_expr* const* axes, size_t rank, tc_expr* const* bodies,
             size_t count, tc_buffer** results) {
  name = step.Text("name", name);
  const std::vector<te::Term> spatial = step.Terms("axes", axes, rank);
  const std::vector<te::Term> elements = step.Terms("bodies", bodies, count);
  // A term may stand for a reduction or an axis of any depth.
  step.ExpectDeepWork();
  MakeSeveral(step, results, count, [&] { return te::Compute(name, spatial, elements); });
}

}  // namespace

extern "C" {

tc_expr* tc_te_var(tc_builder* builder, const char* name, const char* dtype) {
  return Variable({__func__, builder}, name, dtype, VarRole::kValue);
}

tc_expr* tc_te_size_var(tc_builder* builder, const char* name, const char* dtype) {
  return Variable({__func__, builder}, name, dtype, VarRole::kSize);
}

tc_buffer* tc_te_placeholder(tc_builder* builder, const char* name, const char* dtype,
                             tc_expr* const* shape, size_t rank) {
  Step step(__func__, builder);
  name = step.Text("name", name);
  const DType type = step.Type(dtype);
  const std::vector<te::Term> extents = step.Terms("shape", shape, rank);
  return step.MakeBuffer([&] { return te::Placeholder(name, type, extents); });
}

tc_expr* tc_te_axis(tc_builder* builder, const char* name, tc_expr* extent) {
  Step step(__func__, builder);
  name = step.Text("name", name);
  const te::Term size = step.Term("extent", extent);
  return step.MakeExpr([&] { return te::SpatialAxis(name, size); });
}

tc_expr* tc_te_reduce_axis(tc_builder* builder, const char* name, tc_expr* begin, tc_expr* end) {
  Step step(__func__, builder);
  name = step.Text("name", name);
  const te::Term first = step.OptionalTerm(begin);
  const te::Term limit = step.Term("end", end);
  return step.MakeExpr(
      [&] { return te::ReduceAxis(name, first.expr ? first : te::Term{BareInt(0)}, limit); });
}

tc_expr* tc_te_reduce(tc_builder* builder, const char* op, tc_expr* value, tc_expr* const* axes,
                      size_t num_axes, tc_expr* condition) {
  Step step(__func__, builder);
  op = step.Text("op", op);
  const te::Term term = step.Term("value", value);
  const std::vector<te::Term> over = step.Terms("axes", axes, num_axes);
  const te::Term where = step.OptionalTerm(condition);
  return step.MakeExpr([&] { return te::Reduce(op, term, over, where); });
}

void tc_te_reduce_with(tc_builder* builder, const tc_reducer* reducer, tc_expr* const* values,
                       tc_expr* const* axes, size_t num_axes, tc_expr* condition,
                       tc_expr** results) {
  Step step(__func__, builder);
  step.Check(Require(__func__, {{"reducer", reducer}}));
  if (reducer == nullptr) return;
  const size_t count = reducer->count;
  const std::vector<te::Term> left = step.Terms("left", reducer->left, count);
  const std::vector<te::Term> right = step.Terms("right", reducer->right, count);
  const std::vector<te::Term> combined = step.Terms("combined", reducer->combined, count);
  const std::vector<te::Term> identity = step.Terms("identity", reducer->identity, count);
  const std::vector<te::Term> terms = step.Terms("values", values, count);
  const std::vector<te::Term> over = step.Terms("axes", axes, num_axes);
  const te::Term where = step.OptionalTerm(condition);
  MakeSeveral(step, results, count, [&] {
    const te::Origin origin = te::JoinOrigins(
        {te::JoinOrigins(OriginsOf(combined)), te::JoinOrigins(OriginsOf(identity))});
    return te::ReduceWith({"", ExprsOf(left), ExprsOf(right), ExprsOf(combined), ExprsOf(identity)},
                          origin, terms, over, where);
  });
}

tc_buffer* tc_te_compute(tc_builder* builder, const char* name, tc_expr* const* axes, size_t rank,
                         tc_expr* body) {
  tc_buffer* result = nullptr;
  Compute({__func__, builder}, name, axes, rank, &body, 1, &result);
  return result;
}

void tc_te_compute_many(tc_builder* builder, const char* name, tc_expr* const* axes, size_t rank,
                        tc_expr* const* bodies, size_t count, tc_buffer** results) {
  Compute({__func__, builder}, name, axes, rank, bodies, count, results);
}

tc_error* tc_te_create_prim_func(tc_builder* builder, const char* name, const tc_te_param* params,
                                 size_t count, tc_program** out) {
  Step step(__func__, builder);
  return step.MakeProgram(out, [&]() -> absl::StatusOr<Func> {
    TC_RETURN_IF_ERROR(Require(step.function(), {{"name", name}, {"params", params, count}}));
    std::vector<std::variant<te::Tensor, Var>> known;
    for (size_t i = 0; i < count; ++i) {
      const auto [tensor, var] = params[i];
      if ((tensor == nullptr) == (var == nullptr)) {
        return Error(kArgumentError, step.function(), ": params[", i,
                     "] must have either a tensor or a variable");
      }
      if (tensor != nullptr) known.emplace_back(tensor->tensor);
      if (var != nullptr) known.emplace_back(var->term.expr);
    }
    return te::CreatePrimFunc(name, known);
  });
}

}  // extern "C"
}  // namespace tensorc::c_api
