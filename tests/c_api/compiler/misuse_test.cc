// Every function of compiler.h, with NULL and with wrong arguments.
#include <cstdint>
#include <functional>
#include <string>

#include "gmock/gmock.h"
#include "tests/support/client.h"

namespace tensorc {
namespace {

constexpr char kScript[] = R"(
@T.prim_func
def f(X: T.Buffer((2,), "float32")) -> T.float32:
    return X[1]
)";

class Misuse : public testing::Test {
 protected:
  const tc::Context context;
  const tc::Program program = tc::Program::Parse(kScript);
  tc_context* const c = context.get();
  tc_program* const p = program.get();
  tc::Text text;
  int32_t flag = 0;
};

TEST_F(Misuse, AccessorsTakeNull) {
  EXPECT_STREQ(tc_text_data(nullptr), "");
  EXPECT_EQ(tc_text_size(nullptr), 0);
  EXPECT_EQ(tc_program_num_functions(nullptr), 0);
  EXPECT_EQ(tc_program_function_name(nullptr, 0), nullptr);
  EXPECT_STREQ(tc_program_function_name(p, 0), "f");
  EXPECT_EQ(tc_program_function_name(p, 1), nullptr);
  EXPECT_STREQ(tc_expr_dtype(nullptr), "");
  EXPECT_EQ(tc_expr_as_int(nullptr, nullptr), 0);
  EXPECT_STREQ(tc_buffer_name(nullptr), "");
  EXPECT_STREQ(tc_buffer_dtype(nullptr), "");
  EXPECT_EQ(tc_buffer_rank(nullptr), 0);
  for (auto* count : {tc_text_retain, tc_text_release}) count(nullptr);
  for (auto* count : {tc_program_retain, tc_program_release}) count(nullptr);
  for (auto* count : {tc_builder_retain, tc_builder_release}) count(nullptr);
  for (auto* count : {tc_expr_retain, tc_expr_release}) count(nullptr);
  for (auto* count : {tc_buffer_retain, tc_buffer_release}) count(nullptr);
}

TEST_F(Misuse, Programs) {
  tc_program* out = p;
  EXPECT_REFUSED(tc_program_parse(nullptr, 1, nullptr, &out), "'text' is NULL");
  EXPECT_EQ(out, nullptr);
  EXPECT_REFUSED(tc_program_parse(kScript, 1, nullptr, nullptr), "'out' is NULL");
  EXPECT_TC_ERROR(tc::Check(tc_program_parse(nullptr, 0, nullptr, &out)), TC_PROGRAM_ERROR, "");
  const tc_parse_options unsized{};
  EXPECT_REFUSED(tc_program_parse(kScript, 1, &unsized, &out), "struct_size");
  const tc_definition definitions[] = {{"n", "1"}, {"n", "2"}, {"m", nullptr}, {nullptr, "1"}};
  for (const tc_parse_options& options :
       {tc_parse_options{.first_line = -1}, tc_parse_options{.num_definitions = 1},
        tc_parse_options{.definitions = definitions, .num_definitions = 2},
        tc_parse_options{.definitions = definitions + 2, .num_definitions = 1},
        tc_parse_options{.definitions = definitions + 3, .num_definitions = 1}}) {
    EXPECT_TC_ERROR(tc::Program::Parse(kScript, options), TC_ARGUMENT_ERROR, "tc_program_parse");
  }
  EXPECT_TC_ERROR(tc::Program::Parse("\n)", {.file_name = "a.py", .first_line = 40}),
                  TC_PROGRAM_ERROR, "a.py:41:1");

  tc_program* const several[] = {p, p, nullptr};
  EXPECT_REFUSED(tc_program_combine(nullptr, 1, &out), "'programs' is NULL");
  EXPECT_REFUSED(tc_program_combine(several, 0, &out), "no programs");
  EXPECT_REFUSED(tc_program_combine(several, 3, &out), "'programs[2]' is NULL");
  EXPECT_REFUSED(tc_program_combine(several, 1, nullptr), "'out'");
  EXPECT_TC_ERROR(tc::Check(tc_program_combine(several, 2, &out)), TC_PROGRAM_ERROR, "'f'");
  EXPECT_REFUSED(tc_program_print(nullptr, text.out()), "'program'");
  EXPECT_REFUSED(tc_program_print(p, nullptr), "'out'");
  EXPECT_REFUSED(tc_program_equal(nullptr, p, &flag), "'a'");
  EXPECT_REFUSED(tc_program_equal(p, nullptr, &flag), "'b'");
  EXPECT_REFUSED(tc_program_equal(p, p, nullptr), "'out'");
}

TEST_F(Misuse, Compiling) {
  tc::Module module;
  EXPECT_REFUSED(tc_compile(nullptr, p, nullptr, module.out()), "'context'");
  EXPECT_REFUSED(tc_compile(c, nullptr, nullptr, module.out()), "'program'");
  EXPECT_REFUSED(tc_compile(c, p, nullptr, nullptr), "'out'");
  EXPECT_REFUSED(tc_emit(nullptr, p, nullptr, "asm", text.out()), "'context'");
  EXPECT_REFUSED(tc_emit(c, nullptr, nullptr, "asm", text.out()), "'program'");
  EXPECT_REFUSED(tc_emit(c, p, nullptr, nullptr, text.out()), "'form'");
  EXPECT_REFUSED(tc_emit(c, p, nullptr, "asm", nullptr), "'out'");
  EXPECT_REFUSED(tc_emit(c, p, nullptr, "ptx", text.out()), "no form 'ptx'");
}

TEST_F(Misuse, CompileOptions) {
  const auto refusal = [&](const tc_compile_options& options) {
    return FailureOf([&] { program.Compile(context, options); });
  };
  using testing::HasSubstr;
  const char* const names[] = {"cpu", "cpu", "interp", "z80", nullptr};
  EXPECT_THAT(refusal({.num_targets = 1}), HasSubstr("'targets' is NULL"));
  EXPECT_THAT(refusal({.targets = names, .num_targets = 2}), HasSubstr("given twice"));
  EXPECT_THAT(refusal({.targets = names + 1, .num_targets = 2}), HasSubstr("cannot share"));
  EXPECT_THAT(refusal({.targets = names + 3, .num_targets = 1}), HasSubstr("z80"));
  EXPECT_THAT(refusal({.targets = names, .num_targets = 5}), HasSubstr("'targets[4]' is NULL"));
  EXPECT_THAT(refusal({.schedule = "fast"}), HasSubstr("not 'fast'"));
  EXPECT_THAT(refusal({.trace = "sch.levitate()"}), HasSubstr("levitate"));
  EXPECT_THAT(refusal({.schedule = "none", .records_path = "x"}), HasSubstr("need the schedule"));
  EXPECT_THAT(refusal({.num_sources = 1}), HasSubstr("'sources' is NULL"));
  EXPECT_THAT(refusal({.sources = names, .num_sources = 1}), HasSubstr("the source 'cpu'"));
  EXPECT_THAT(refusal({.num_constants = 1}), HasSubstr("'constants' is NULL"));

  Data<float> x = {1, 2};
  const auto constant_refusal = [&](const char* name, const DLTensor* tensor) {
    const tc_constant constants[] = {{name, tensor}, {name, tensor}};
    return refusal({.constants = constants, .num_constants = 2});
  };
  EXPECT_THAT(constant_refusal(nullptr, &x()), HasSubstr("is NULL"));
  EXPECT_THAT(constant_refusal("X", nullptr), HasSubstr("is NULL"));
  EXPECT_THAT(constant_refusal("X", &x()), HasSubstr("given twice"));
  int64_t negative = -1;
  for (const std::function<void(DLTensor&)>& damage : {
           std::function<void(DLTensor&)>([](DLTensor& t) { t.data = nullptr; }),
           {[](DLTensor& t) { t.shape = nullptr; }},
           {[&](DLTensor& t) { t.shape = &negative; }},
           {[](DLTensor& t) { t.ndim = 33; }},
           {[](DLTensor& t) { t.dtype.code = kDLComplex; }},
           {[](DLTensor& t) { t.device.device_type = kDLCUDA; }},
       }) {
    DLTensor tensor = x();
    damage(tensor);
    EXPECT_THAT(constant_refusal("X", &tensor), testing::StartsWith("3: the constant 'X' "));
    EXPECT_THAT(constant_refusal("X", &tensor), testing::Not(HasSubstr("twice")));
  }
}

TEST_F(Misuse, OptionsMayComeFromAnOlderOrANewerHeader) {
  struct {
    tc_compile_options known{.struct_size = sizeof(size_t), .schedule = "not read"};
    int64_t newer = 0;
  } options;
  tc::Check(tc_emit(c, p, &options.known, "script", text.out()));
  options.known = {.struct_size = sizeof(options)};
  tc::Check(tc_emit(c, p, &options.known, "script", text.out()));
  options.newer = 1;
  EXPECT_TC_ERROR(tc::Check(tc_emit(c, p, &options.known, "script", text.out())), TC_UNSUPPORTED,
                  "newer");
}

TEST_F(Misuse, Checking) {
  const tc::Module module = program.Compile(context);
  tc_module* m = module.get();
  Data<float> x = {1, 2};
  const tc_value arg = tc::ArgumentOf(x());
  EXPECT_REFUSED(tc_check(nullptr, m, p, nullptr, "f", &arg, 1, &flag, text.out()), "'context'");
  EXPECT_REFUSED(tc_check(c, nullptr, p, nullptr, "f", &arg, 1, &flag, text.out()), "'module'");
  EXPECT_REFUSED(tc_check(c, m, nullptr, nullptr, "f", &arg, 1, &flag, text.out()), "'program'");
  EXPECT_REFUSED(tc_check(c, m, p, nullptr, nullptr, &arg, 1, &flag, text.out()), "'name'");
  EXPECT_REFUSED(tc_check(c, m, p, nullptr, "f", nullptr, 1, &flag, text.out()), "'args'");
  EXPECT_REFUSED(tc_check(c, m, p, nullptr, "f", &arg, 1, nullptr, text.out()), "'agree'");
  EXPECT_REFUSED(tc_check(c, m, p, nullptr, "f", &arg, 1, &flag, nullptr), "NULL");
  const tc_value no_tensor = {.tag = TC_VALUE_DLTENSOR};
  EXPECT_REFUSED(tc_check(c, m, p, nullptr, "f", &no_tensor, 1, &flag, text.out()), "'X'");
  EXPECT_TC_ERROR(tc::Check(tc_check(c, m, p, nullptr, "g", &arg, 1, &flag, text.out())),
                  TC_NOT_FOUND, "it has: f");
}

// Each call is made on a fresh builder `b`, which must keep the error, and on NULL.
#define EXPECT_KEPT(call, code, words)                                \
  do {                                                                \
    const tc::Builder fresh;                                          \
    for (tc_builder * b : {fresh.get(), kNoBuilder}) call;            \
    EXPECT_TC_ERROR(tc::Check(tc_builder_error(fresh)), code, words); \
  } while (false)
#define EXPECT_NULL_KEPT(call) EXPECT_KEPT(call, TC_ARGUMENT_ERROR, "is NULL")
#define EXPECT_WRONG_KEPT(call, words) EXPECT_KEPT(call, TC_PROGRAM_ERROR, words)

constexpr tc_builder* kNoBuilder = nullptr;

class BuilderMisuse : public testing::Test {
 protected:
  const tc::Builder owner;
  tc_expr* const one = tc_ir_int(owner, nullptr, 1);
  tc_expr* const half = tc_ir_float(owner, nullptr, 0.5);
  tc_expr* const word = tc_ir_string(owner, "word");
  tc_expr* const none = nullptr;
  tc_buffer* const array = tc_te_placeholder(owner, "array", "int32", &one, 1);
  tc::Program program;
};

TEST_F(BuilderMisuse, Handles) {
  tc::Text text;
  EXPECT_REFUSED(tc_builder_create(nullptr), "'out'");
  EXPECT_REFUSED(tc_builder_error(nullptr), "'builder'");
  EXPECT_REFUSED(tc_expr_print(nullptr, text.out()), "'expr'");
  EXPECT_REFUSED(tc_expr_print(one, nullptr), "'out'");
  EXPECT_EQ(tc_expr_as_int(one, nullptr), 1);
  EXPECT_EQ(tc_expr_as_int(half, nullptr), 0);
}

TEST_F(BuilderMisuse, Expressions) {
  EXPECT_WRONG_KEPT(tc_ir_int(b, "int7", 1), "no type 'int7'");
  EXPECT_WRONG_KEPT(tc_ir_int(b, "int8", 128), "128");
  EXPECT_WRONG_KEPT(tc_ir_uint(b, "int64", UINT64_MAX), "does not fit int64");
  EXPECT_WRONG_KEPT(tc_ir_float(b, "", 1), "no type ''");
  EXPECT_NULL_KEPT(tc_ir_min_value(b, nullptr));
  EXPECT_NULL_KEPT(tc_ir_max_value(b, nullptr));
  EXPECT_NULL_KEPT(tc_ir_op(b, nullptr, &one, 1));
  EXPECT_NULL_KEPT(tc_ir_op(b, "exp", nullptr, 1));
  EXPECT_WRONG_KEPT(tc_ir_op(b, "exp", nullptr, 0), "exp");
  EXPECT_NULL_KEPT(tc_ir_unary(b, "-", nullptr));
  EXPECT_WRONG_KEPT(tc_ir_unary(b, "frobnicate", one), "frobnicate");
  EXPECT_NULL_KEPT(tc_ir_binary(b, nullptr, "+", one));
  EXPECT_NULL_KEPT(tc_ir_binary(b, one, "+", nullptr));
  EXPECT_WRONG_KEPT(tc_ir_binary(b, one, "/", one), "//");
  EXPECT_WRONG_KEPT(tc_ir_binary(b, one, "+", word), "");
  EXPECT_NULL_KEPT(tc_ir_cast(b, nullptr, one));
  EXPECT_NULL_KEPT(tc_ir_cast(b, "int8", nullptr));
  EXPECT_WRONG_KEPT(tc_ir_cast(b, "int8", word), "");
  EXPECT_NULL_KEPT(tc_ir_reinterpret(b, "int8", nullptr));
  EXPECT_WRONG_KEPT(tc_ir_reinterpret(b, "int8", half), "int8");
  EXPECT_NULL_KEPT(tc_ir_load(b, nullptr, &one, 1));
  EXPECT_NULL_KEPT(tc_ir_load(b, array, &none, 1));
  EXPECT_WRONG_KEPT(tc_ir_load(b, array, &half, 1), "index");
  EXPECT_NULL_KEPT(tc_ir_extent(b, nullptr, 0));
  EXPECT_WRONG_KEPT(tc_ir_extent(b, array, 1), "no axis 1");
  EXPECT_NULL_KEPT(tc_ir_call_packed(b, nullptr, nullptr, nullptr, 0));
  EXPECT_NULL_KEPT(tc_ir_call_packed(b, nullptr, "f", nullptr, 1));
  EXPECT_WRONG_KEPT(tc_ir_call_packed(b, nullptr, "", nullptr, 0), "name");
  EXPECT_NULL_KEPT(tc_ir_string(b, nullptr));
  EXPECT_NULL_KEPT(tc_ir_buffer_argument(b, nullptr));
}

TEST_F(BuilderMisuse, Statements) {
  EXPECT_NULL_KEPT(tc_ir_array_param(b, nullptr, "int8", nullptr, 1));
  EXPECT_NULL_KEPT(tc_ir_array_param(b, "a", nullptr, nullptr, 1));
  EXPECT_WRONG_KEPT(tc_ir_array_param(b, "a", "int8", nullptr, SIZE_MAX), "32");
  EXPECT_WRONG_KEPT(tc_ir_array_param(b, "a", "int8", &half, 1), "integer");
  EXPECT_NULL_KEPT(tc_ir_scalar_param(b, nullptr, "int8"));
  EXPECT_NULL_KEPT(tc_ir_temporary(b, "t", "int8", nullptr, 1));
  EXPECT_NULL_KEPT(tc_ir_local(b, "x", nullptr));
  EXPECT_WRONG_KEPT(tc_ir_local(b, "x", word), "");
  EXPECT_NULL_KEPT(tc_ir_let(b, nullptr, one));
  EXPECT_WRONG_KEPT(tc_ir_let(b, "x", word), "");
  EXPECT_NULL_KEPT(tc_ir_store(b, nullptr, &one, 1, one));
  EXPECT_NULL_KEPT(tc_ir_store(b, array, &one, 1, nullptr));
  EXPECT_WRONG_KEPT(tc_ir_store(b, array, nullptr, 0, one), "'array'");
  EXPECT_NULL_KEPT(tc_ir_evaluate(b, nullptr));
  EXPECT_NULL_KEPT(tc_ir_assert(b, nullptr, "message"));
  EXPECT_NULL_KEPT(tc_ir_assert(b, one, nullptr));
  EXPECT_WRONG_KEPT(tc_ir_return(b, word), "");
  EXPECT_NULL_KEPT(tc_ir_for(b, "i", nullptr, nullptr));
  EXPECT_WRONG_KEPT(tc_ir_for(b, "i", half, one), "integer");
  EXPECT_NULL_KEPT(tc_ir_while(b, nullptr));
  EXPECT_NULL_KEPT(tc_ir_if(b, nullptr));
  EXPECT_WRONG_KEPT(tc_ir_else(b), "if");
  EXPECT_WRONG_KEPT(tc_ir_end(b), "");
}

TEST_F(BuilderMisuse, Finishing) {
  EXPECT_REFUSED(tc_ir_finish(nullptr, "f", program.out()), "'builder'");
  EXPECT_REFUSED(tc_ir_finish(owner, nullptr, program.out()), "'name'");
  EXPECT_REFUSED(tc_ir_finish(owner, "f", nullptr), "'out'");
  tc_expr* i = tc_ir_for(owner, "escaped", nullptr, one);
  EXPECT_TC_ERROR(owner.Finish(), TC_PROGRAM_ERROR, "");
  tc_ir_end(owner);
  tc_ir_return(owner, i);
  EXPECT_TC_ERROR(owner.Finish(), TC_PROGRAM_ERROR, "'escaped'");

  const tc::Builder other;
  tc_ir_store(other, array, &one, 1, one);
  EXPECT_TC_ERROR(other.Finish(), TC_PROGRAM_ERROR, "'array'");
}

TEST_F(BuilderMisuse, TensorExpressions) {
  tc_expr* const k = tc_te_reduce_axis(owner, "k", nullptr, one);
  tc_expr* const twice[] = {k, k};
  tc_expr* result = nullptr;
  tc_buffer* tensor = nullptr;
  EXPECT_NULL_KEPT(tc_te_var(b, nullptr, nullptr));
  EXPECT_WRONG_KEPT(tc_te_size_var(b, "n", "float32"), "integer");
  EXPECT_NULL_KEPT(tc_te_placeholder(b, "A", "int8", nullptr, 1));
  EXPECT_WRONG_KEPT(tc_te_placeholder(b, "A", "int8", &k, 1), "'k'");
  EXPECT_NULL_KEPT(tc_te_axis(b, "i", nullptr));
  EXPECT_WRONG_KEPT(tc_te_axis(b, "i", half), "integer");
  EXPECT_NULL_KEPT(tc_te_reduce_axis(b, "k", one, nullptr));
  EXPECT_NULL_KEPT(tc_te_reduce(b, "sum", nullptr, &k, 1, nullptr));
  EXPECT_WRONG_KEPT(tc_te_reduce(b, "median", one, &k, 1, nullptr), "median");
  EXPECT_WRONG_KEPT(tc_te_reduce(b, "sum", word, &k, 1, nullptr), "only numbers");
  EXPECT_WRONG_KEPT(tc_te_reduce(b, "sum", one, twice, 2, nullptr), "twice");
  const tc_reducer empty = {1};
  const tc_reducer of_literals = {1, &one, &one, &one, &one};
  EXPECT_NULL_KEPT(tc_te_reduce_with(b, nullptr, &one, &k, 1, nullptr, &result));
  EXPECT_NULL_KEPT(tc_te_reduce_with(b, &empty, &one, &k, 1, nullptr, &result));
  EXPECT_NULL_KEPT(tc_te_reduce_with(b, &of_literals, &one, &k, 1, nullptr, nullptr));
  EXPECT_WRONG_KEPT(tc_te_reduce_with(b, &of_literals, &one, &k, 1, nullptr, &result), "variables");
  EXPECT_NULL_KEPT(tc_te_compute(b, "B", nullptr, 0, nullptr));
  EXPECT_WRONG_KEPT(tc_te_compute(b, "B", &k, 1, one), "not a spatial axis");
  EXPECT_WRONG_KEPT(tc_te_compute(b, "B", nullptr, 0, word), "");
  EXPECT_NULL_KEPT(tc_te_compute_many(b, "B", nullptr, 0, &one, 1, nullptr));
  EXPECT_WRONG_KEPT(tc_te_compute_many(b, "B", nullptr, 0, nullptr, 0, &tensor), "no output");

  const tc_te_param params[] = {{}, {array, one}};
  EXPECT_REFUSED(tc_te_create_prim_func(nullptr, "f", nullptr, 0, program.out()), "'builder'");
  EXPECT_REFUSED(tc_te_create_prim_func(owner, nullptr, nullptr, 0, program.out()), "'name'");
  EXPECT_REFUSED(tc_te_create_prim_func(owner, "f", nullptr, 1, program.out()), "'params'");
  EXPECT_REFUSED(tc_te_create_prim_func(owner, "f", nullptr, 0, nullptr), "'out'");
  EXPECT_REFUSED(tc_te_create_prim_func(owner, "f", params, 1, program.out()), "either");
  EXPECT_REFUSED(tc_te_create_prim_func(owner, "f", params + 1, 1, program.out()), "either");
  EXPECT_TC_ERROR(owner.CreatePrimFunc({{.var = one}}), TC_PROGRAM_ERROR, "a variable");
}

}  // namespace
}  // namespace tensorc
