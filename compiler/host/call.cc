#include "compiler/host/call.h"

#include <utility>
#include <vector>

#include "compiler/base/error.h"
#include "compiler/host/handles.h"
#include "compiler/ir/limits.h"
#include "compiler/module/constants.h"

namespace tensorc {

absl::StatusOr<interp::Array> CopyTensor(tc_context* context, const DLTensor& tensor,
                                         absl::string_view what, std::vector<int64_t> strides) {
  const auto refuse = [&](absl::string_view reason) {
    return Error(kArgumentError, what, " ", reason);
  };
  const DType type = interp::FromDLDataType(tensor.dtype);
  if (type.is_void()) return refuse("has a type that the language lacks");
  if (tensor.device.device_type != kDLCPU) return refuse("must be on the CPU");
  if (tensor.ndim < 0 || tensor.ndim > kMaxRank || (tensor.ndim > 0 && tensor.shape == nullptr)) {
    return refuse("has no valid shape");
  }
  const std::vector<int64_t> shape(tensor.shape, tensor.shape + tensor.ndim);
  int64_t bytes = type.bytes();
  for (const int64_t extent : shape) {
    if (extent < 0 || __builtin_mul_overflow(bytes, extent, &bytes)) {
      return refuse("has no valid shape");
    }
  }
  if (bytes > 0 && tensor.data == nullptr) return refuse("has no data");
  interp::Array copy(type, shape, std::move(strides));
  const DLTensor to = copy.AsTensor();
  TC_RETURN_IF_ERROR(ToStatus(tc_tensor_copy(context, &tensor, &to)));
  return copy;
}

absl::Status CallOn(tc_context* context, tc_function* function, DLDevice device, const Func& func,
                    interp::CallData& data) {
  const size_t count = func.params.size();
  std::vector<DLTensor> on_host(count);
  std::vector<DLTensor> on_device(count);
  // Each holds all the bytes of an array, so that its strides and margins are the same there.
  std::vector<Owned<tc_tensor>> mirrors(count);
  std::vector<tc_value> args;
  for (size_t i = 0; i < count; ++i) {
    const Param& param = func.params[i];
    interp::Array& array = data.params[i];
    if (IsConstant(param)) continue;
    if (!param.buffer) {
      args.push_back(interp::ToArgument(array.Get(0), param.type));
      continue;
    }
    on_device[i] = array.AsTensor();
    args.push_back({.tag = TC_VALUE_DLTENSOR, .as = {.dltensor = &on_device[i]}});
    if (device.device_type == kDLCPU) continue;
    const auto size = static_cast<int64_t>(array.bytes().size());
    tc_tensor* mirror = nullptr;
    TC_RETURN_IF_ERROR(
        ToStatus(tc_tensor_create(context, {kDLUInt, 8, 1}, 1, &size, device, &mirror)));
    mirrors[i].reset(mirror);
    on_host[i] = *tc_tensor_dltensor(mirror);
    on_host[i].device = {kDLCPU, 0};
    on_host[i].data = const_cast<char*>(array.bytes().data());
    TC_RETURN_IF_ERROR(ToStatus(tc_tensor_copy(context, &on_host[i], tc_tensor_dltensor(mirror))));
    on_device[i].device = device;
    on_device[i].data = tc_tensor_dltensor(mirror)->data;
    on_device[i].byte_offset = static_cast<char*>(array.data()) - array.bytes().data();
  }
  tc_value result{};
  TC_RETURN_IF_ERROR(ToStatus(tc_function_call(function, args.data(), args.size(), &result)));
  data.result = interp::FromArgument(result, func.result);
  for (size_t i = 0; i < count; ++i) {
    if (!mirrors[i]) continue;
    TC_RETURN_IF_ERROR(
        ToStatus(tc_tensor_copy(context, tc_tensor_dltensor(mirrors[i].get()), &on_host[i])));
  }
  return absl::OkStatus();
}

}  // namespace tensorc
