/* The builder and tensor expressions from C99, on each target that every machine has. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorc/compiler.h"

#define EXPECT(condition) Expect(condition, #condition, __LINE__)

static tc_context* context;
static const char* target;

static void Expect(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "line %d, on %s: %s\n", line, target, text);
  exit(1);
}

static void Check(tc_error* error) { Expect(error == NULL, tc_error_message(error), 0); }

/* Releases `program`. */
static void Call(tc_program* program, const tc_value* args, size_t count, tc_value* result) {
  const tc_compile_options options = {
      .struct_size = sizeof(options), .targets = &target, .num_targets = 1};
  tc_module* module;
  tc_function* function;
  Check(tc_compile(context, program, &options, &module));
  Check(tc_module_get_function(module, "kernel", &function));
  tc_program_release(program);
  tc_module_release(module);
  Check(tc_function_call(function, args, count, result));
  tc_function_release(function);
}

static void FinishAndCall(tc_builder* b, const tc_value* args, size_t count, tc_value* result) {
  tc_program* program;
  Check(tc_ir_finish(b, "kernel", &program));
  Call(program, args, count, result);
}

static tc_value Tensor(DLTensor* tensor, void* data, uint8_t code, int32_t rank, int64_t* shape) {
  *tensor = (DLTensor){data, {kDLCPU, 0}, rank, {code, 32, 1}, shape, NULL, 0};
  return (tc_value){.tag = TC_VALUE_DLTENSOR, .as.dltensor = tensor};
}

static tc_expr* Element(tc_builder* b, tc_buffer* array, int64_t position) {
  tc_expr* index = tc_ir_int(b, NULL, position);
  return tc_ir_load(b, array, &index, 1);
}

static void SetElement(tc_builder* b, tc_buffer* array, int64_t position, tc_expr* value) {
  tc_expr* index = tc_ir_int(b, NULL, position);
  tc_ir_store(b, array, &index, 1, value);
}

static void StoresInOrder(tc_builder* b) {
  tc_buffer* a = tc_ir_array_param(b, "a", "int32", NULL, 1);
  SetElement(b, a, 1, tc_ir_int(b, NULL, 1));
  SetElement(b, a, 2, tc_ir_binary(b, Element(b, a, 0), "+", Element(b, a, 2)));

  int32_t data[] = {2, 0, 40, 7};
  int64_t size = 4;
  DLTensor tensor;
  const tc_value arg = Tensor(&tensor, data, kDLInt, 1, &size);
  FinishAndCall(b, &arg, 1, NULL);
  EXPECT(data[0] == 2 && data[1] == 1 && data[2] == 42 && data[3] == 7);
}

static void StoresAScalarArgument(tc_builder* b) {
  tc_buffer* a = tc_ir_array_param(b, "a", "int32", NULL, 1);
  SetElement(b, a, 1, tc_ir_scalar_param(b, "x", "int32"));

  int32_t data[] = {5, 5};
  int64_t size = 2;
  DLTensor tensor;
  const tc_value args[] = {Tensor(&tensor, data, kDLInt, 1, &size),
                           {.tag = TC_VALUE_INT, .as.i64 = -123}};
  FinishAndCall(b, args, 2, NULL);
  EXPECT(data[0] == 5 && data[1] == -123);
}

/* Counts the halvings that make each element odd, and takes one off for a zero. */
static void LoopsBranchesAndReturns(tc_builder* b) {
  tc_expr* zero = tc_ir_int(b, NULL, 0);
  tc_expr* one = tc_ir_int(b, NULL, 1);
  tc_buffer* a = tc_ir_array_param(b, "a", "int32", NULL, 1);
  tc_buffer* count = tc_ir_local(b, "count", zero);
  tc_expr* i = tc_ir_for(b, "i", NULL, tc_ir_extent(b, a, 0));
  tc_expr* element = tc_ir_load(b, a, &i, 1);
  tc_ir_if(b, tc_ir_binary(b, element, "!=", zero));
  tc_ir_while(b, tc_ir_unary(b, "not", tc_ir_binary(b, element, "&", one)));
  tc_ir_store(b, a, &i, 1, tc_ir_binary(b, element, ">>", one));
  tc_ir_store(b, count, NULL, 0, tc_ir_binary(b, tc_ir_load(b, count, NULL, 0), "+", one));
  tc_ir_end(b);
  tc_ir_else(b);
  tc_ir_store(b, count, NULL, 0, tc_ir_binary(b, tc_ir_load(b, count, NULL, 0), "-", one));
  tc_ir_end(b);
  tc_ir_end(b);
  tc_ir_return(b, tc_ir_load(b, count, NULL, 0));

  int32_t data[] = {40, 0, 7, 1024};
  int64_t size = 4;
  DLTensor tensor;
  const tc_value arg = Tensor(&tensor, data, kDLInt, 1, &size);
  tc_value result;
  FinishAndCall(b, &arg, 1, &result);
  EXPECT(result.tag == TC_VALUE_INT && result.as.i64 == 12);
  EXPECT(data[0] == 5 && data[1] == 0 && data[2] == 7 && data[3] == 1);
}

static tc_error* Triple(void* user_data, const tc_value* args, size_t count, tc_value* result) {
  *(size_t*)user_data = count;
  *result = (tc_value){.tag = TC_VALUE_FLOAT, .as.f64 = args[0].as.f64 * 3};
  return NULL;
}

static void CallsTheHost(tc_builder* b) {
  size_t count = 0;
  tc_function* triple;
  Check(tc_function_create(Triple, &count, NULL, &triple));
  Check(tc_context_set_function(context, "triple", triple));
  tc_function_release(triple);
  tc_expr* args[] = {tc_ir_float(b, "float32", 1.5), tc_ir_string(b, "unused")};
  tc_ir_return(b, tc_ir_call_packed(b, "float64", "triple", args, 2));

  tc_value result;
  FinishAndCall(b, NULL, 0, &result);
  EXPECT(count == 2 && result.as.f64 == 4.5);
}

static void SumsRowsOfAnySize(tc_builder* b) {
  tc_expr* shape[] = {tc_te_size_var(b, "n", NULL), tc_te_size_var(b, "m", NULL)};
  tc_buffer* a = tc_te_placeholder(b, "A", "float32", shape, 2);
  tc_expr* at[] = {tc_te_axis(b, "i", shape[0]), tc_te_reduce_axis(b, "k", NULL, shape[1])};
  tc_expr* sum = tc_te_reduce(b, "sum", tc_ir_load(b, a, at, 2), &at[1], 1, NULL);
  const tc_te_param params[] = {{.tensor = a}, {.tensor = tc_te_compute(b, "B", at, 1, sum)}};

  float data[] = {1, 2, 3, 4, 5, 6};
  const float expected[][3] = {{6, 15, -1}, {3, 7, 11}, {0, 0, 0}};
  int64_t sizes[][2] = {{2, 3}, {3, 2}, {3, 0}};
  for (int round = 0; round < 3; ++round) {
    float sums[] = {-1, -1, -1};
    DLTensor tensors[2];
    const tc_value args[] = {Tensor(&tensors[0], data, kDLFloat, 2, sizes[round]),
                             Tensor(&tensors[1], sums, kDLFloat, 1, sizes[round])};
    tc_program* program;
    Check(tc_te_create_prim_func(b, "kernel", params, 2, &program));
    Call(program, args, 2, NULL);
    for (int i = 0; i < 3; ++i) EXPECT(sums[i] == expected[round][i]);
  }
}

static void KeepsItsFirstError(tc_builder* b) {
  tc_buffer* a = tc_ir_array_param(b, "matrix", "int32", NULL, 2);
  EXPECT(Element(b, a, 0) == NULL);
  EXPECT(tc_ir_int(b, "no such type", 0) == NULL);
  EXPECT(tc_ir_int(b, NULL, 0) == NULL);
  tc_program* program;
  tc_error* error = tc_ir_finish(b, "kernel", &program);
  EXPECT(program == NULL && tc_error_code(error) == TC_PROGRAM_ERROR);
  EXPECT(strstr(tc_error_message(error), "'matrix' has 2 dimensions") != NULL);
  tc_error_release(error);
}

int main(void) {
  const char* const targets[] = {"cpu", "interp"};
  Check(tc_context_create(NULL, &context));
  for (int i = 0; i < 2; ++i) {
    target = targets[i];
    tc_builder* b;
    Check(tc_builder_create(&b));
    StoresInOrder(b);
    StoresAScalarArgument(b);
    LoopsBranchesAndReturns(b);
    CallsTheHost(b);
    SumsRowsOfAnySize(b);
    KeepsItsFirstError(b);
    tc_builder_release(b);
  }
  tc_context_release(context);
  return 0;
}
