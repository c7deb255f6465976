/* Compiles a matmul from a string, saves the module, loads it again and calls it.
 *
 *   ./bazelw run //examples:matmul -- /tmp/matmul.tcmod
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorc/compiler.h"

static const char kScript[] =
    "@T.prim_func\n"
    "def matmul(A: T.Buffer(('m', 'k'), 'float32'), B: T.Buffer(('k', 'n'), 'float32'),\n"
    "           C: T.Buffer(('m', 'n'), 'float32')):\n"
    "    m, n, k = T.int64(), T.int64(), T.int64()\n"
    "    for i, j in T.grid(m, n):\n"
    "        C[i, j] = 0\n"
    "        for r in range(k):\n"
    "            C[i, j] += A[i, r] * B[r, j]\n";

static void Check(tc_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "%s\n", tc_error_message(error));
  tc_error_release(error);
  exit(1);
}

static void CompileTo(tc_context* context, const char* path) {
  tc_program* program;
  tc_module* module;
  Check(tc_program_parse(kScript, strlen(kScript), NULL, &program));
  Check(tc_compile(context, program, NULL, &module));
  Check(tc_module_save(module, path));
  tc_module_release(module);
  tc_program_release(program);
}

static DLTensor Matrix(float* data, int64_t* shape) {
  const DLTensor tensor = {
      .data = data, .device = {kDLCPU, 0}, .ndim = 2, .dtype = {kDLFloat, 32, 1}, .shape = shape};
  return tensor;
}

/* This half needs only runtime.h and libtensorc_runtime. */
static void LoadAndCall(tc_context* context, const char* path) {
  float a[] = {1, 2, 3, 4, 5, 6};
  float b[] = {7, 8, 9, 10, 11, 12};
  float c[4];
  int64_t shapes[3][2] = {{2, 3}, {3, 2}, {2, 2}};
  const DLTensor tensors[] = {Matrix(a, shapes[0]), Matrix(b, shapes[1]), Matrix(c, shapes[2])};
  const tc_value args[] = {{.tag = TC_VALUE_DLTENSOR, .as.dltensor = &tensors[0]},
                           {.tag = TC_VALUE_DLTENSOR, .as.dltensor = &tensors[1]},
                           {.tag = TC_VALUE_DLTENSOR, .as.dltensor = &tensors[2]}};
  tc_module* module;
  tc_function* matmul;
  Check(tc_module_load(context, path, NULL, &module));
  Check(tc_module_get_function(module, "matmul", &matmul));
  Check(tc_function_call(matmul, args, 3, NULL));
  printf("[[%g, %g], [%g, %g]]\n", c[0], c[1], c[2], c[3]);
  tc_function_release(matmul);
  tc_module_release(module);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: %s MODULE_TO_WRITE\n", argv[0]);
    return 2;
  }
  tc_context* context;
  Check(tc_context_create(NULL, &context));
  CompileTo(context, argv[1]);
  LoadAndCall(context, argv[1]);
  tc_context_release(context);
  return 0;
}
