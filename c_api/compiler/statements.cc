#include <utility>
#include <vector>

#include "c_api/compiler/builder.h"
#include "compiler/ir/limits.h"
#include "compiler/ir/typing.h"

namespace tensorc::c_api {
namespace {

absl::StatusOr<te::Term> AsTerm(absl::StatusOr<Var> var) {
  if (!var.ok()) return var.status();
  return te::Term{*std::move(var)};
}

void Open(Step step, tc_expr* condition, absl::Status (FuncBuilder::*begin)(const Expr&)) {
  const te::Term term = step.Term("condition", condition);
  step.Run([&] { return (step.func().*begin)(term.expr); });
}

}  // namespace

extern "C" {

tc_buffer* tc_ir_array_param(tc_builder* builder, const char* name, const char* dtype,
                             tc_expr* const* shape, size_t rank) {
  Step step(__func__, builder);
  name = step.Text("name", name);
  const DType type = step.Type(dtype);
  if (rank > kMaxRank) {
    step.Check(
        Error(kProgramError, "'", name, "' has ", rank, " dimensions; the limit is ", kMaxRank));
    return nullptr;
  }
  Expr given[kMaxRank];
  for (size_t axis = 0; axis < rank && shape != nullptr; ++axis) {
    given[axis] = step.OptionalTerm(shape[axis]).expr;
  }
  return step.MakeBuffer([&]() -> absl::StatusOr<te::Tensor> {
    BufferNode node{.name = name, .type = type, .shape = {given, given + rank}};
    for (size_t axis = 0; axis < rank; ++axis) {
      if (node.shape[axis]) continue;
      node.shape[axis] = MakeVar(absl::StrCat(name, "_", axis), kIndex, VarRole::kSize);
    }
    TC_ASSIGN_OR_RETURN(const Buffer buffer, TypedBuffer(std::move(node)));
    TC_RETURN_IF_ERROR(step.func().AddParam(buffer));
    return te::Tensor{buffer};
  });
}

tc_expr* tc_ir_scalar_param(tc_builder* builder, const char* name, const char* dtype) {
  Step step(__func__, builder);
  name = step.Text("name", name);
  const DType type = step.Type(dtype);
  return step.MakeExpr([&]() -> absl::StatusOr<te::Term> {
    const Var var = MakeVar(name, type, VarRole::kValue);
    TC_RETURN_IF_ERROR(step.func().AddParam(var));
    return te::Term{var};
  });
}

tc_buffer* tc_ir_temporary(tc_builder* builder, const char* name, const char* dtype,
                           tc_expr* const* shape, size_t rank) {
  Step step(__func__, builder);
  name = step.Text("name", name);
  const DType type = step.Type(dtype);
  const std::vector<te::Term> extents = step.Terms("shape", shape, rank);
  return step.MakeBuffer([&]() -> absl::StatusOr<te::Tensor> {
    TC_ASSIGN_OR_RETURN(const Buffer buffer,
                        TypedBuffer({.name = name, .type = type, .shape = ExprsOf(extents)}));
    TC_RETURN_IF_ERROR(step.func().AddAllocate(buffer));
    return te::Tensor{buffer};
  });
}

tc_buffer* tc_ir_local(tc_builder* builder, const char* name, tc_expr* value) {
  Step step(__func__, builder);
  name = step.Text("name", name);
  const Expr initial = step.Term("value", value).expr;
  return step.MakeBuffer([&]() -> absl::StatusOr<te::Tensor> {
    TC_ASSIGN_OR_RETURN(const Buffer buffer, step.func().AddLocal(name, initial));
    return te::Tensor{buffer};
  });
}

tc_expr* tc_ir_let(tc_builder* builder, const char* name, tc_expr* value) {
  Step step(__func__, builder);
  name = step.Text("name", name);
  const Expr bound = step.Term("value", value).expr;
  return step.MakeExpr([&] { return AsTerm(step.func().AddBind(name, bound)); });
}

void tc_ir_store(tc_builder* builder, tc_buffer* buffer, tc_expr* const* indices, size_t count,
                 tc_expr* value) {
  Step step(__func__, builder);
  const te::Tensor tensor = step.Tensor("buffer", buffer);
  const std::vector<te::Term> terms = step.Terms("indices", indices, count);
  const Expr stored = step.Term("value", value).expr;
  step.Run([&] { return step.func().AddStore(tensor.buffer, ExprsOf(terms), stored); });
}

void tc_ir_evaluate(tc_builder* builder, tc_expr* call) {
  Step step(__func__, builder);
  const Expr value = step.Term("call", call).expr;
  step.Run([&] { return step.func().AddEvaluate(value); });
}

void tc_ir_assert(tc_builder* builder, tc_expr* condition, const char* message) {
  Step step(__func__, builder);
  const Expr holds = step.Term("condition", condition).expr;
  message = step.Text("message", message);
  step.Run([&] { return step.func().AddAssert({holds, message}); });
}

void tc_ir_return(tc_builder* builder, tc_expr* value) {
  Step step(__func__, builder);
  const Expr result = step.OptionalTerm(value).expr;
  step.Run([&] { return step.func().AddReturn(result); });
}

tc_expr* tc_ir_for(tc_builder* builder, const char* name, tc_expr* begin, tc_expr* end) {
  Step step(__func__, builder);
  name = step.Text("name", name);
  const Expr first = step.OptionalTerm(begin).expr;
  const Expr limit = step.Term("end", end).expr;
  return step.MakeExpr(
      [&] { return AsTerm(step.func().BeginFor(name, first ? first : BareInt(0), limit)); });
}

tc_expr* tc_ir_for_steps(tc_builder* builder, const char* name, tc_expr* begin, tc_expr* end,
                         tc_expr* step_size) {
  Step step(__func__, builder);
  name = step.Text("name", name);
  const Expr first = step.Term("begin", begin).expr;
  const Expr limit = step.Term("end", end).expr;
  const Expr stride = step.Term("step", step_size).expr;
  return step.MakeExpr([&] { return AsTerm(step.func().BeginSteps(name, first, limit, stride)); });
}

tc_expr* tc_ir_atomic(tc_builder* builder, const char* op, tc_expr* element, tc_expr* const* values,
                      size_t count) {
  Step step(__func__, builder);
  op = step.Text("op", op);
  const Expr load = step.Term("element", element).expr;
  const std::vector<te::Term> terms = step.Terms("values", values, count);
  return step.MakeExpr(
      [&] { return AsTerm(step.func().AddAtomic(op, load, ExprsOf(terms), true)); });
}

tc_expr* tc_ir_lookup(tc_builder* builder, tc_expr* const* table, size_t count, tc_expr* index) {
  Step step(__func__, builder);
  const std::vector<Expr> values = ExprsOf(step.Terms("table", table, count));
  const Expr place = step.Term("index", index).expr;
  return step.MakeExpr([&]() -> absl::StatusOr<te::Term> {
    if (!std::ranges::all_of(values, IsLiteral))
      return Error(kProgramError, "a table holds only literals");
    TC_ASSIGN_OR_RETURN(const View view,
                        step.func().AddTable("table", {std::ssize(values)}, values, kFloat64));
    return AsTerm(view.At({place}, {}));
  });
}

tc_expr* tc_ir_call(tc_builder* builder, const tc_program* callee, tc_expr* const* args,
                    size_t count) {
  Step step(__func__, builder);
  const std::vector<Expr> values = ExprsOf(step.Terms("args", args, count));
  step.ExpectDeepWork();
  return step.MakeExpr([&]() -> absl::StatusOr<te::Term> {
    TC_RETURN_IF_ERROR(Require(step.function(), {{"callee", callee}}));
    if (callee->program.funcs.size() != 1 || !callee->weights.empty()) {
      return Error(kProgramError, "the callee must be a program of one loop function");
    }
    std::vector<FuncBuilder::Argument> arguments;
    for (const Expr& value : values) {
      arguments.emplace_back(value);
      if (value.kind() == ExprKind::kBufferRef) arguments.back() = WholeOf(value->buffer);
    }
    builder->has_nesting = true;
    TC_ASSIGN_OR_RETURN(const Expr result,
                        step.func().AddCall(callee->program.funcs[0], arguments));
    return te::Term{result ? result : BareInt(0)};
  });
}

void tc_ir_break(tc_builder* builder) {
  Step step(__func__, builder);
  step.Run([&] {
    builder->has_jumps = true;
    return step.func().AddBreak();
  });
}

void tc_ir_continue(tc_builder* builder) {
  Step step(__func__, builder);
  step.Run([&] {
    builder->has_jumps = true;
    return step.func().AddContinue();
  });
}

void tc_ir_while(tc_builder* builder, tc_expr* condition) {
  Open({__func__, builder}, condition, &FuncBuilder::BeginWhile);
}

void tc_ir_if(tc_builder* builder, tc_expr* condition) {
  Open({__func__, builder}, condition, &FuncBuilder::BeginIf);
}

void tc_ir_else(tc_builder* builder) {
  Step step(__func__, builder);
  step.Run([&] { return step.func().BeginElse(); });
}

void tc_ir_end(tc_builder* builder) {
  Step step(__func__, builder);
  if (builder != nullptr && builder->has_jumps) step.ExpectDeepWork();
  step.Run([&] {
    builder->has_nesting = true;
    return step.func().End();
  });
}

tc_error* tc_ir_finish(tc_builder* builder, const char* name, tc_program** out) {
  Step step(__func__, builder);
  return step.MakeProgram(out, [&]() -> absl::StatusOr<Func> {
    TC_RETURN_IF_ERROR(Require(step.function(), {{"name", name}}));
    TC_ASSIGN_OR_RETURN(Func func, step.func().Finish());
    func.name = name;
    step.func() = FuncBuilder("main");
    builder->has_nesting = false;
    return func;
  });
}

}  // extern "C"
}  // namespace tensorc::c_api
