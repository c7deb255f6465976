// Calls and signatures.
#include "runtime/core/function.h"

#include <cstddef>
#include <cstdint>

#include "runtime/api/checks.h"
#include "runtime/base/error.h"
#include "runtime/core/arguments.h"
#include "runtime/core/call.h"
#include "runtime/core/outputs.h"
#include "runtime/core/queue.h"
#include "runtime/core/sizes.h"
#include "runtime/format/kernel_abi.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace rt = tensorc::runtime;

#define TC_REQUIRE_COMPILED(function)                                \
  do {                                                               \
    TC_REQUIRE(function);                                            \
    if ((function)->module == nullptr) return NotCompiled(__func__); \
  } while (false)

namespace {

tc_error* NotCompiled(const char* caller) {
  return rt::Error(TC_UNSUPPORTED, "%s needs a compiled function, and got a host function", caller);
}

tc_error* ReadCallOptions(const tc_function& function, const tc_call_options* given,
                          tc_call_options* own) {
  TC_TRY(rt::ReadOptions(given, own));
  TC_TRY(rt::CheckNumThreads(own->num_threads));
  if (reinterpret_cast<uintptr_t>(own->workspace) % rt::kAlignment != 0) {
    return rt::Error(TC_ARGUMENT_ERROR, "the workspace is not aligned to %zu bytes",
                     rt::kAlignment);
  }
  if (own->stage_seconds != nullptr &&
      (function.module == nullptr || function.record->is_profiled == 0)) {
    return rt::Error(TC_UNSUPPORTED, "the function was not compiled for profiling");
  }
  return nullptr;
}

}  // namespace

tc_error* tc_function_create(tc_callback callback, void* user_data,
                             void (*destroy)(void* user_data), tc_function** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(callback);
  return rt::CreateHostFunction(callback, user_data, destroy, out);
}

void tc_function_retain(tc_function* function) {
  if (function != nullptr) rt::Retain(function);
}

void tc_function_release(tc_function* function) { rt::Release(function); }

tc_error* tc_function_call(tc_function* function, const tc_value* args, size_t num_args,
                           tc_value* result) {
  if (result != nullptr) *result = {};
  TC_REQUIRE(function);
  TC_REQUIRE_ARRAY(args, num_args);
  if (function->module == nullptr) return rt::CallHostFunction(*function, args, num_args, result);
  return rt::Call(*function, args, num_args, result);
}

tc_error* tc_function_call_with(tc_function* function, const tc_value* args, size_t num_args,
                                const tc_call_options* options, tc_value* result) {
  if (result != nullptr) *result = {};
  TC_REQUIRE(function);
  TC_REQUIRE_ARRAY(args, num_args);
  tc_call_options own;
  TC_TRY(ReadCallOptions(*function, options, &own));
  if (function->module == nullptr) return rt::CallHostFunction(*function, args, num_args, result);
  return rt::Call(*function, args, num_args, own, result);
}

tc_error* tc_function_run(tc_function* function, tc_value* args, size_t num_args,
                          const tc_call_options* options, tc_value* result) {
  if (result != nullptr) *result = {};
  TC_REQUIRE_COMPILED(function);
  TC_REQUIRE_ARRAY(args, num_args);
  tc_call_options own;
  TC_TRY(ReadCallOptions(*function, options, &own));
  return rt::CallAndMakeOutputs(*function, args, num_args, own, result);
}

tc_error* tc_function_workspace_size(tc_function* function, const tc_value* args, size_t num_args,
                                     const tc_call_options* options, size_t* out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE_COMPILED(function);
  TC_REQUIRE_ARRAY(args, num_args);
  tc_call_options own;
  TC_TRY(ReadCallOptions(*function, options, &own));
  return rt::GetWorkspaceSize(*function, args, num_args, own, out);
}

tc_error* tc_function_enqueue(tc_function* function, tc_queue* queue, const tc_value* args,
                              size_t num_args) {
  TC_REQUIRE_COMPILED(function);
  TC_REQUIRE(queue);
  TC_REQUIRE_ARRAY(args, num_args);
  return rt::Enqueue(function, *queue, args, num_args);
}

tc_error* tc_function_get_info(const tc_function* function, tc_function_info* info) {
  TC_REQUIRE_COMPILED(function);
  TC_REQUIRE(info);
  const rt::FunctionRecord& record = *function->record;
  return rt::WriteInfo({.name = record.name.begin(),
                        .num_params = record.params.count,
                        .num_sizes = record.symbols.count,
                        .num_stages = record.stages.count,
                        .result = record.result,
                        .is_profiled = record.is_profiled != 0 ? 1 : 0,
                        .result_type = function->result_type.text},
                       info);
}

tc_error* tc_function_get_param(const tc_function* function, size_t index, tc_param_info* info) {
  TC_REQUIRE_COMPILED(function);
  TC_REQUIRE(info);
  TC_TRY(rt::CheckIndex("parameter", index, function->record->params.count));
  const rt::ParamRecord& param = function->record->params[index];
  tc_param_info own = {.name = param.name.begin(),
                       .dtype = param.dtype,
                       .rank = param.rank,
                       .is_written = param.is_written != 0 ? 1 : 0,
                       .has_strides = param.strides.count != 0 ? 1 : 0,
                       .type = param.type.begin()};
  own.is_shaped_by_data = param.is_written == rt::ParamRecord::kShapedByData ? 1 : 0;
  for (int32_t dim = 0; dim < param.rank; ++dim) {
    const rt::SizeRecord& size = param.shape[dim];
    own.shape[dim] = size.kind == rt::SizeRecord::kFixed ? size.value : TC_UNKNOWN_SIZE;
  }
  return rt::WriteInfo(own, info);
}

tc_error* tc_function_get_size_name(const tc_function* function, size_t index, const char** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE_COMPILED(function);
  TC_TRY(rt::CheckIndex("size", index, function->record->symbols.count));
  *out = function->record->symbols[index].begin();
  return nullptr;
}

tc_error* tc_function_infer_sizes(const tc_function* function, const tc_value* args,
                                  size_t num_args, int64_t* sizes) {
  TC_REQUIRE_COMPILED(function);
  const rt::FunctionRecord& record = *function->record;
  TC_REQUIRE_ARRAY(args, num_args);
  TC_REQUIRE_ARRAY(sizes, record.symbols.count);
  if (num_args != record.params.count) return rt::WrongCount(record, num_args);
  return rt::Arguments(record, args, sizes).InferSizes();
}

tc_error* tc_function_get_layout(const tc_function* function, size_t index, int64_t* sizes,
                                 int64_t* shape, int64_t* strides) {
  TC_REQUIRE_COMPILED(function);
  const rt::FunctionRecord& record = *function->record;
  TC_TRY(rt::CheckIndex("parameter", index, record.params.count));
  const rt::ParamRecord& param = record.params[index];
  if (param.rank == rt::ParamRecord::kScalar) {
    return rt::Error(TC_ARGUMENT_ERROR, "'%s' is a scalar, which has no layout",
                     param.name.begin());
  }
  TC_REQUIRE_ARRAY(sizes, record.symbols.count);
  TC_REQUIRE_ARRAY(shape, param.rank);
  TC_REQUIRE_ARRAY(strides, param.rank);
  return rt::GetLayout(record, param, sizes, shape, strides);
}

tc_error* tc_function_get_stage(const tc_function* function, size_t index, const int64_t* sizes,
                                tc_stage_info* info) {
  TC_REQUIRE_COMPILED(function);
  TC_REQUIRE_ARRAY(sizes, function->record->symbols.count);
  TC_REQUIRE(info);
  TC_TRY(rt::CheckIndex("stage", index, function->record->stages.count));
  const rt::StageRecord& stage = function->record->stages[index];
  return rt::WriteInfo({.name = stage.name.begin(),
                        .flops = rt::Estimate(stage.flops, sizes),
                        .bytes = rt::Estimate(stage.bytes, sizes)},
                       info);
}
