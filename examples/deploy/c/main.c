/* Loads a module and calls it, with the runtime alone. */

#include <stdio.h>
#include <tensorc/runtime.h>

static tc_error* Scale(tc_function* scale) {
  float x[4] = {1, 2, 3, 4};
  float y[4] = {0};
  int64_t shape[1] = {4};
  DLTensor input = {
      .data = x, .device = {kDLCPU, 0}, .ndim = 1, .dtype = {kDLFloat, 32, 1}, .shape = shape};
  DLTensor output = input;
  output.data = y;
  const tc_value args[3] = {
      {TC_VALUE_DLTENSOR, TC_VALUE_READ_ONLY, {.dltensor = &input}},
      {TC_VALUE_FLOAT, 0, {.f64 = 10}},
      {TC_VALUE_DLTENSOR, 0, {.dltensor = &output}},
  };
  tc_error* error = tc_function_call(scale, args, 3, NULL);
  if (!error) printf("%g %g %g %g\n", y[0], y[1], y[2], y[3]);
  return error;
}

int main(int argc, char** argv) {
  tc_context* context = NULL;
  tc_module* module = NULL;
  tc_function* scale = NULL;
  tc_error* error = tc_context_create(NULL, &context);
  if (!error) error = tc_module_load(context, argc > 1 ? argv[1] : "scale.tcmod", NULL, &module);
  if (!error) error = tc_module_get_function(module, "scale", &scale);
  if (!error) error = Scale(scale);

  const int failed = error != NULL;
  if (failed) fprintf(stderr, "%s\n", tc_error_message(error));
  tc_error_release(error);
  tc_function_release(scale);
  tc_module_release(module);
  tc_context_release(context);
  return failed;
}
