// Errors, values and tensors.
#include "runtime/core/value.h"

#include <cstdint>

#include "runtime/api/checks.h"
#include "runtime/base/error.h"
#include "runtime/core/context.h"
#include "runtime/core/tensor.h"
#include "tensorc/runtime.h"

namespace rt = tensorc::runtime;

uint32_t tc_abi_version() { return TC_ABI_VERSION; }

tc_error* tc_error_create(int32_t code, const char* message) {
  return rt::Error(code == TC_OK ? TC_HOST_ERROR : code, "%s", message == nullptr ? "" : message);
}

int32_t tc_error_code(const tc_error* error) { return error == nullptr ? TC_OK : error->code; }

const char* tc_error_message(const tc_error* error) {
  return error == nullptr ? "" : error->message;
}

void tc_error_release(tc_error* error) { rt::Release(error); }

tc_error* tc_value_copy(const tc_value* value, tc_value* out) {
  const tc_value original = value == nullptr ? tc_value{} : *value;  // `out` may be `value`.
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(value);
  return rt::CopyValue(original, out);
}

void tc_value_release(tc_value* value) {
  if (value != nullptr) rt::Release(*value);
}

tc_error* tc_tensor_create(tc_context* context, DLDataType dtype, int32_t rank,
                           const int64_t* shape, DLDevice device, tc_tensor** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(context);
  return rt::CreateTensor(
      context,
      {.device = device, .ndim = rank, .dtype = dtype, .shape = const_cast<int64_t*>(shape)}, out);
}

tc_error* tc_tensor_from_dlpack(tc_context* context, DLManagedTensorVersioned* managed,
                                tc_tensor** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(context);
  TC_REQUIRE(managed);
  return rt::ImportTensor(context, managed, out);
}

tc_error* tc_tensor_to_dlpack(tc_tensor* tensor, DLManagedTensorVersioned** out) {
  TC_REQUIRE_OUT(out);
  TC_REQUIRE(tensor);
  return rt::ExportTensor(tensor, out);
}

const DLTensor* tc_tensor_dltensor(const tc_tensor* tensor) {
  return tensor == nullptr ? nullptr : &tensor->view;
}

void tc_tensor_retain(tc_tensor* tensor) {
  if (tensor != nullptr) rt::Retain(tensor);
}

void tc_tensor_release(tc_tensor* tensor) { rt::Release(tensor); }

tc_error* tc_tensor_copy(tc_context* context, const DLTensor* from, const DLTensor* to) {
  TC_REQUIRE(context);
  TC_REQUIRE(from);
  TC_REQUIRE(to);
  return rt::CopyTensor(context, *from, *to);
}
