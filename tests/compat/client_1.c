/* A program written for ABI 1, which runs a module of format 1. It must pass unchanged for ever. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tensorc/runtime.h>

#define EXPECT(condition)                                     \
  do {                                                        \
    if (!(condition)) {                                       \
      fprintf(stderr, "line %d: %s\n", __LINE__, #condition); \
      exit(1);                                                \
    }                                                         \
  } while (0)

static int32_t CodeOf(tc_error* error) {
  const int32_t code = tc_error_code(error);
  if (error) puts(tc_error_message(error));
  tc_error_release(error);
  return code;
}

static void ExpectCountsFromZero(const int* constants, size_t size) {
  for (size_t i = 0; i < size / sizeof(int); ++i) EXPECT(constants[i] == (int)i);
}

static void CheckConstants(void) {
  const int codes[] = {TC_OK,
                       TC_PROGRAM_ERROR,
                       TC_SCHEDULE_ERROR,
                       TC_ARGUMENT_ERROR,
                       TC_BOUNDS_ERROR,
                       TC_OUT_OF_MEMORY,
                       TC_IO_ERROR,
                       TC_NOT_FOUND,
                       TC_UNSUPPORTED,
                       TC_NO_DEVICE,
                       TC_DEVICE_ERROR,
                       TC_INTERNAL_ERROR,
                       TC_INVALID_MODULE,
                       TC_ASSERTION_ERROR,
                       TC_HOST_ERROR};
  const int tags[] = {TC_VALUE_NONE,     TC_VALUE_BOOL,   TC_VALUE_INT,     TC_VALUE_UINT,
                      TC_VALUE_FLOAT,    TC_VALUE_STRING, TC_VALUE_POINTER, TC_VALUE_FUNCTION,
                      TC_VALUE_DLTENSOR, TC_VALUE_TENSOR};
  const int modes[] = {TC_LOAD_TO_RUN, TC_LOAD_TO_DESCRIBE, TC_LOAD_TO_RUN_IF_ABLE};
  ExpectCountsFromZero(codes, sizeof codes);
  ExpectCountsFromZero(tags, sizeof tags);
  ExpectCountsFromZero(modes, sizeof modes);
  EXPECT(TC_VALUE_READ_ONLY == 1 && TC_UNKNOWN_SIZE == INT64_MIN && sizeof(tc_value) == 16);
  EXPECT(tc_abi_version() >= 1);
}

static int32_t Call(tc_module* module, const char* name, const tc_value* args, size_t count,
                    tc_value* result) {
  tc_function* function = NULL;
  EXPECT(CodeOf(tc_module_get_function(module, name, &function)) == TC_OK);
  const int32_t code = CodeOf(tc_function_call(function, args, count, result));
  tc_function_release(function);
  return code;
}

static void CheckSmooth(tc_module* module) {
  float a[] = {1, -1, 2, -1, 3, -1, 4};
  float b[3] = {0};
  int64_t sizes[] = {4, 3};
  int64_t stride = 2;
  DLTensor input = {a, {kDLCPU, 0}, 1, {kDLFloat, 32, 1}, &sizes[0], &stride, 0};
  DLTensor output = {b, {kDLCPU, 0}, 1, {kDLFloat, 32, 1}, &sizes[1], NULL, 0};
  const tc_value args[] = {{TC_VALUE_DLTENSOR, TC_VALUE_READ_ONLY, {.dltensor = &input}},
                           {TC_VALUE_DLTENSOR, 0, {.dltensor = &output}}};
  EXPECT(Call(module, "smooth", args, 2, NULL) == TC_OK);
  EXPECT(b[0] == 100 && b[1] == 160 && b[2] == 220);
  sizes[1] = 2;
  EXPECT(Call(module, "smooth", args, 2, NULL) == TC_ARGUMENT_ERROR);
}

static void CheckPick(tc_context* context, tc_module* module) {
  const int64_t size = 3;
  const double values[] = {4, 9, 16};
  tc_value result;
  tc_value args[] = {
      {TC_VALUE_TENSOR, 0, {0}}, {TC_VALUE_INT, 0, {.i64 = 1}}, {TC_VALUE_FLOAT, 0, {.f64 = 1.5}}};
  EXPECT(CodeOf(tc_tensor_create(context, (DLDataType){kDLFloat, 64, 1}, 1, &size,
                                 (DLDevice){kDLCPU, 0}, &args[0].as.tensor)) == TC_OK);
  memcpy(tc_tensor_dltensor(args[0].as.tensor)->data, values, sizeof values);
  EXPECT(Call(module, "pick", args, 3, &result) == TC_OK);
  EXPECT(result.tag == TC_VALUE_FLOAT && result.as.f64 == 27);
  args[1].as.i64 = 3;
  EXPECT(Call(module, "pick", args, 3, &result) == TC_BOUNDS_ERROR);
  tc_value_release(&args[0]);
}

static tc_error* Twice(void* user_data, const tc_value* args, size_t count, tc_value* result) {
  EXPECT(user_data == NULL && count == 1 && args[0].tag == TC_VALUE_INT);
  *result = args[0];
  result->as.i64 *= 2;
  return NULL;
}

static void CheckAsk(tc_context* context, tc_module* module) {
  const tc_value twenty = {TC_VALUE_INT, 0, {.i64 = 20}};
  tc_value result;
  tc_function* twice = NULL;
  EXPECT(Call(module, "ask", &twenty, 1, &result) == TC_NOT_FOUND);
  EXPECT(CodeOf(tc_function_create(Twice, NULL, NULL, &twice)) == TC_OK);
  EXPECT(CodeOf(tc_context_set_function(context, "twice", twice)) == TC_OK);
  tc_function_release(twice);
  EXPECT(Call(module, "ask", &twenty, 1, &result) == TC_OK);
  EXPECT(result.tag == TC_VALUE_INT && result.as.i64 == 41);
}

int main(void) {
  const tc_context_options options = {.struct_size = sizeof options, .num_threads = 2};
  tc_context* context = NULL;
  tc_module* module = NULL;
  tc_module_info info = {.struct_size = sizeof info};
  CheckConstants();
  EXPECT(CodeOf(tc_context_create(&options, &context)) == TC_OK);
  EXPECT(CodeOf(tc_module_load(context, "tests/compat/format_1.tcmod", NULL, &module)) == TC_OK);
  EXPECT(CodeOf(tc_module_get_info(module, &info)) == TC_OK);
  EXPECT(info.format_version == 1 && info.num_functions == 3 && info.num_variants == 2);
  CheckSmooth(module);
  CheckPick(context, module);
  CheckAsk(context, module);
  tc_context_release(context);
  tc_module_release(module);
  return 0;
}
