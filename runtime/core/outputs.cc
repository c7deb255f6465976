#include "runtime/core/outputs.h"

#include <alloca.h>

#include <algorithm>
#include <bitset>
#include <cinttypes>
#include <cstring>

#include "runtime/base/error.h"
#include "runtime/core/arguments.h"
#include "runtime/core/call.h"
#include "runtime/core/function.h"
#include "runtime/core/layout.h"
#include "runtime/core/module.h"
#include "runtime/core/sizes.h"
#include "runtime/core/tensor.h"
#include "runtime/core/value.h"
#include "runtime/opencl/stream.h"

namespace tensorc::runtime {
namespace {

DLTensor Like(const tc_function& function, size_t index, const int64_t* shape) {
  const ParamRecord& param = function.record->params[index];
  return {.device = function.module->device,
          .ndim = param.rank,
          .dtype = param.dtype,
          .shape = const_cast<int64_t*>(shape)};
}

tc_error* Make(const tc_function& function, const DLTensor& like, tc_value& value) {
  tc_tensor* tensor = nullptr;
  TC_TRY(CreateTensor(function.module->context, like, &tensor));
  value = {.tag = TC_VALUE_TENSOR, .as = {.tensor = tensor}};
  return nullptr;
}

// Those whose shapes follow from the other arguments.
tc_error* MakeKnownOutputs(const tc_function& function, tc_value* args) {
  const FunctionRecord& record = *function.record;
  auto* sizes = static_cast<int64_t*>(alloca((record.symbols.count + 1) * sizeof(int64_t)));
  std::fill_n(sizes, record.symbols.count, TC_UNKNOWN_SIZE);
  TC_TRY(Arguments(record, args, sizes).InferSizes());
  for (size_t i = 0; i < record.params.count; ++i) {
    if (args[i].tag != TC_VALUE_NONE || record.params[i].is_written != 1) continue;
    int64_t shape[TC_MAX_RANK];
    int64_t strides[TC_MAX_RANK];
    TC_TRY(GetLayout(record, record.params[i], sizes, shape, strides));
    TC_TRY(Make(function, Like(function, i, shape), args[i]));
  }
  return nullptr;
}

}  // namespace

tc_error* CallAndMakeOutputs(const tc_function& function, tc_value* args, size_t num_args,
                             const tc_call_options& options, tc_value* result) {
  if (num_args != function.record->params.count) return WrongCount(*function.record, num_args);
  std::bitset<kMaxSlots> was_none;
  for (size_t i = 0; i < num_args; ++i) was_none[i] = args[i].tag == TC_VALUE_NONE;
  tc_error* error = MakeKnownOutputs(function, args);
  if (error == nullptr) error = Call(function, args, num_args, options, result, nullptr, args);
  for (size_t i = 0; error != nullptr && i < num_args; ++i) {
    if (was_none[i]) Release(args[i]);
  }
  return error;
}

tc_error* DeliverOutput(const KernelCall& call, size_t index, void* data, const int64_t* shape) {
  const Arguments arguments(*call.function->record, call.args, nullptr);
  const DLTensor like = Like(*call.function, index, shape);
  void* target = call.slots[index].pointer;
  if (call.args[index].tag == TC_VALUE_NONE) {
    if (call.made == nullptr) {
      return arguments.About(index,
                             Error(TC_ARGUMENT_ERROR, "it is none; tc_function_run makes it"));
    }
    TC_TRY(Make(*call.function, like, call.made[index]));
    target = call.made[index].as.tensor->view.data;
  }
  for (int32_t dim = 0; dim < like.ndim; ++dim) {
    const int64_t given = call.args[index].as.dltensor->shape[dim];
    if (given == shape[dim]) continue;
    return arguments.About(
        index,
        Error(TC_ARGUMENT_ERROR, "dimension %d is %" PRId64 ", but the data makes it %" PRId64, dim,
              given, shape[dim]));
  }
  const size_t size = NumElements(like) * ElementSize(like.dtype);
  if (size == 0) return nullptr;
  if (opencl::InUse(call.run)) {
    return call.run->stream().Copy(static_cast<cl_mem>(data), 0, static_cast<cl_mem>(target), 0,
                                   size);
  }
  std::memcpy(target, data, size);
  return nullptr;
}

}  // namespace tensorc::runtime
