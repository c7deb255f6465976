/* Continues a list of token ids with a float32 language model, as Optimum exports it, whose cache
 * grows in place. It needs the runtime alone.
 *
 *   tensorc build model.onnx -o /tmp/smollm2.tcmod
 *   ./bazelw run //examples:generate -- /tmp/smollm2.tcmod 20 504 3575 282 4649 314
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorc/runtime.h"

enum { kMostParams = 512, kMostTokens = 8192 };

static DLTensor tensors[kMostParams];
static int64_t shapes[kMostParams][4];
static int64_t strides[kMostParams][4];
static tc_value args[kMostParams];
static tc_param_info params[kMostParams];
static size_t num_params;

static int64_t ids[kMostTokens];
static int64_t ones[kMostTokens];
static int64_t positions[kMostTokens];

static void Fail(const char* message, const char* name) {
  fprintf(stderr, "%s%s\n", message, name);
  exit(1);
}

static void Check(tc_error* error) {
  if (error != NULL) Fail(tc_error_message(error), "");
}

/* What follows the prefix, or NULL. */
static const char* After(const char* prefix, const char* name) {
  return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static size_t Find(const char* prefix, const char* rest) {
  for (size_t i = 0; i < num_params; ++i) {
    const char* own = After(prefix, params[i].name);
    if (own != NULL && strcmp(own, rest) == 0) return i;
  }
  Fail("the model lacks a tensor for ", rest);
  return 0;
}

static void Pass(size_t i, void* data, int64_t* steps) {
  tensors[i] = (DLTensor){data, {kDLCPU, 0}, params[i].rank, params[i].dtype, shapes[i], steps, 0};
  args[i].tag = TC_VALUE_DLTENSOR;
  args[i].as.dltensor = &tensors[i];
}

static void PassRow(const char* name, int64_t* values, int64_t length) {
  const size_t i = Find("", name);
  shapes[i][0] = 1;
  shapes[i][1] = length;
  Pass(i, values, NULL);
}

/* A past cache and its present one start at the same place, and have the same strides. */
static void MakeCaches(int64_t room) {
  for (size_t past = 0; past < num_params; ++past) {
    const char* name = After("past_key_values.", params[past].name);
    if (name == NULL) continue;
    const int64_t heads = params[past].shape[1];
    const int64_t width = params[past].shape[3];
    const int64_t shape[] = {1, heads, 0, width};
    const int64_t steps[] = {heads * room * width, room * width, width, 1};
    const size_t pair[] = {past, Find("present.", name)};
    float* memory = malloc((size_t)steps[0] * sizeof(float));
    if (memory == NULL) Fail("no memory for ", name);
    for (int i = 0; i < 2; ++i) {
      memcpy(shapes[pair[i]], shape, sizeof(shape));
      memcpy(strides[pair[i]], steps, sizeof(steps));
      Pass(pair[i], memory, strides[pair[i]]);
    }
  }
}

/* Runs the tokens from `past` to `total`, and gives the likeliest next one. */
static int64_t Step(tc_function* decoder, int64_t past, int64_t total) {
  PassRow("input_ids", ids + past, total - past);
  PassRow("position_ids", positions + past, total - past);
  PassRow("attention_mask", ones, total);
  for (size_t i = 0; i < num_params; ++i) {
    if (tensors[i].strides != NULL) shapes[i][2] = params[i].is_written ? total : past;
  }
  tc_value* logits = &args[Find("", "logits")];
  Check(tc_function_run(decoder, args, num_params, NULL, NULL));
  const DLTensor* scores = tc_tensor_dltensor(logits->as.tensor);
  const float* last = (const float*)scores->data + ((total - past - 1) * scores->shape[2]);
  int64_t best = 0;
  for (int64_t token = 1; token < scores->shape[2]; ++token) {
    if (last[token] > last[best]) best = token;
  }
  tc_value_release(logits);
  return best;
}

int main(int argc, char** argv) {
  const int64_t given = argc - 3;
  const int64_t wanted = argc < 4 ? 0 : strtoll(argv[2], NULL, 10);
  if (wanted < 1 || wanted > kMostTokens - given) {
    fprintf(stderr, "usage: generate MODULE COUNT ID...   with up to %d in all\n", kMostTokens);
    return 2;
  }
  for (int64_t i = 0; i < given + wanted; ++i) {
    if (i < given) ids[i] = strtoll(argv[i + 3], NULL, 10);
    ones[i] = 1;
    positions[i] = i;
  }

  tc_context* context;
  tc_module* module;
  tc_function* decoder;
  tc_function_info info = {.struct_size = sizeof(info)};
  Check(tc_context_create(NULL, &context));
  Check(tc_module_load(context, argv[1], NULL, &module));
  Check(tc_module_get_function(module, "main", &decoder));
  Check(tc_function_get_info(decoder, &info));
  if (info.num_params > kMostParams) Fail("too many layers in ", argv[1]);
  for (; num_params < info.num_params; ++num_params) {
    params[num_params].struct_size = sizeof(tc_param_info);
    Check(tc_function_get_param(decoder, num_params, &params[num_params]));
  }
  MakeCaches(given + wanted);
  for (int64_t past = 0, total = given; total < given + wanted; past = total++) {
    ids[total] = Step(decoder, past, total);
    printf("%lld\n", (long long)ids[total]);
  }

  for (size_t i = 0; i < num_params; ++i) {
    if (tensors[i].strides != NULL && params[i].is_written) free(tensors[i].data);
  }
  tc_function_release(decoder);
  tc_module_release(module);
  tc_context_release(context);
  return 0;
}
