/* Prints MiniLM's embedding of a sentence, given as token ids. It needs the runtime alone.
 *
 *   tensorc build model.onnx -o /tmp/minilm.tcmod
 *   ./bazelw run //examples:embed -- /tmp/minilm.tcmod 101 1037 4937 25126 102
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorc/runtime.h"

enum { kMostTokens = 512, kNumInputs = 3 };

static void Check(tc_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "%s\n", tc_error_message(error));
  tc_error_release(error);
  exit(1);
}

static void PrintMeanOfTokens(const DLTensor* states) {
  const float* values = states->data;
  const int64_t length = states->shape[1];
  const int64_t width = states->shape[2];
  for (int64_t column = 0; column < width; ++column) {
    double sum = 0;
    for (int64_t token = 0; token < length; ++token) sum += values[(token * width) + column];
    printf("%.6f\n", sum / (double)length);
  }
}

int main(int argc, char** argv) {
  if (argc < 3 || argc - 2 > kMostTokens) {
    fprintf(stderr, "usage: embed MODULE ID...   with up to %d ids\n", kMostTokens);
    return 2;
  }
  /* The token ids, the attention mask and the token types, in the model's order. */
  static int64_t elements[kNumInputs][kMostTokens];
  int64_t shape[] = {1, argc - 2};
  for (int token = 0; token < argc - 2; ++token) {
    elements[0][token] = strtoll(argv[token + 2], NULL, 10);
    elements[1][token] = 1;
  }
  DLTensor inputs[kNumInputs];
  tc_value args[kNumInputs + 1];
  memset(args, 0, sizeof(args)); /* The output stays none, so the call makes it. */
  for (int i = 0; i < kNumInputs; ++i) {
    inputs[i] = (DLTensor){elements[i], {kDLCPU, 0}, 2, {kDLInt, 64, 1}, shape, NULL, 0};
    args[i].tag = TC_VALUE_DLTENSOR;
    args[i].as.dltensor = &inputs[i];
  }

  tc_context* context;
  tc_module* module;
  tc_function* function;
  Check(tc_context_create(NULL, &context));
  Check(tc_module_load(context, argv[1], NULL, &module));
  Check(tc_module_get_function(module, "main", &function));
  Check(tc_function_run(function, args, kNumInputs + 1, NULL, NULL));
  PrintMeanOfTokens(tc_tensor_dltensor(args[kNumInputs].as.tensor));

  tc_value_release(&args[kNumInputs]);
  tc_function_release(function);
  tc_module_release(module);
  tc_context_release(context);
  return 0;
}
