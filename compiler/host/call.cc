#include "compiler/host/call.h"

#include <utility>
#include <vector>

#include "compiler/base/cancellation.h"
#include "compiler/base/error.h"
#include "compiler/host/handles.h"
#include "compiler/ir/limits.h"
#include "compiler/module/constants.h"

namespace tensorc {
namespace {

// Checks the tensor, and gives the size of its elements together.
absl::StatusOr<int64_t> BytesOf(const DLTensor& tensor, absl::string_view what) {
  const auto refuse = [&](absl::string_view reason) {
    return Error(kArgumentError, what, " ", reason);
  };
  const DType type = interp::FromDLDataType(tensor.dtype);
  if (type.is_void()) return refuse("has a type that the language lacks");
  if (tensor.device.device_type != kDLCPU) return refuse("must be on the CPU");
  if (tensor.ndim < 0 || tensor.ndim > kMaxRank || (tensor.ndim > 0 && tensor.shape == nullptr)) {
    return refuse("has no valid shape");
  }
  int64_t bytes = type.bytes();
  for (const int64_t extent : std::span(tensor.shape, tensor.ndim)) {
    if (extent < 0 || __builtin_mul_overflow(bytes, extent, &bytes)) {
      return refuse("has no valid shape");
    }
  }
  if (bytes > 0 && tensor.data == nullptr) return refuse("has no data");
  return bytes;
}

bool IsCompact(const DLTensor& tensor) {
  int64_t stride = 1;
  for (int axis = tensor.ndim - 1; tensor.strides != nullptr && axis >= 0; --axis) {
    if (tensor.shape[axis] != 1 && tensor.strides[axis] != stride) return false;
    stride *= tensor.shape[axis];
  }
  return true;
}

tc_call_options CancellableCall() {
  return {.struct_size = sizeof(tc_call_options),
          .should_stop = [](void* scope) -> int32_t {
            return scope != nullptr && static_cast<const CancellationScope*>(scope)->ShouldStop();
          },
          .user_data = const_cast<CancellationScope*>(CancellationScope::Current())};
}

}  // namespace

absl::StatusOr<interp::Array> BorrowTensor(tc_context* context, const DLTensor& tensor,
                                           absl::string_view what) {
  TC_ASSIGN_OR_RETURN(const int64_t bytes, BytesOf(tensor, what));
  const DType type = interp::FromDLDataType(tensor.dtype);
  const uintptr_t first = reinterpret_cast<uintptr_t>(tensor.data) + tensor.byte_offset;
  if (bytes == 0 || !IsCompact(tensor) || first % type.bytes() != 0) {
    return CopyTensor(context, tensor, what);
  }
  return interp::Array::Borrowing(
      type, {tensor.shape, tensor.shape + tensor.ndim},
      {static_cast<const char*>(tensor.data) + tensor.byte_offset, static_cast<size_t>(bytes)});
}

absl::Status CallFunction(tc_function* function, std::span<const tc_value> args, tc_value* result) {
  const tc_call_options options = CancellableCall();
  return ToStatus(tc_function_call_with(function, args.data(), args.size(), &options, result));
}

absl::StatusOr<interp::Array> CopyTensor(tc_context* context, const DLTensor& tensor,
                                         absl::string_view what, std::vector<int64_t> strides) {
  TC_RETURN_IF_ERROR(BytesOf(tensor, what).status());
  interp::Array copy(interp::FromDLDataType(tensor.dtype),
                     {tensor.shape, tensor.shape + tensor.ndim}, std::move(strides));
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
    if (param.is_shaped_by_data) {
      args.emplace_back();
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
  const tc_call_options options = CancellableCall();
  TC_RETURN_IF_ERROR(
      ToStatus(tc_function_run(function, args.data(), args.size(), &options, &result)));
  std::vector<Owned<tc_tensor>> made;
  for (const tc_value& arg : args)
    made.emplace_back(arg.tag == TC_VALUE_TENSOR ? arg.as.tensor : nullptr);
  for (size_t i = 0; i < made.size(); ++i) {
    if (!made[i]) continue;
    TC_ASSIGN_OR_RETURN(data.params[i], CopyTensor(context, *tc_tensor_dltensor(made[i].get()),
                                                   func.params[i].name()));
  }
  data.result = interp::FromArgument(result, func.result);
  for (size_t i = 0; i < count; ++i) {
    if (!mirrors[i]) continue;
    TC_RETURN_IF_ERROR(
        ToStatus(tc_tensor_copy(context, tc_tensor_dltensor(mirrors[i].get()), &on_host[i])));
  }
  return absl::OkStatus();
}

}  // namespace tensorc
