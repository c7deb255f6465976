#include <cinttypes>
#include <cstddef>
#include <cstdint>

#include "runtime/base/error.h"
#include "runtime/core/arguments.h"
#include "runtime/core/layout.h"
#include "runtime/core/sizes.h"
#include "runtime/core/value.h"
#include "runtime/format/dtype_name.h"
#include "runtime/format/module_format.h"
#include "tensorc/runtime.h"

namespace tensorc::runtime {
namespace {

tc_error* AppendList(tc_error* error, const int64_t* values, int32_t count) {
  error = Append(error, "[");
  for (int32_t i = 0; i < count; ++i) {
    error = Append(error, "%s%" PRId64, i == 0 ? "" : ", ", values[i]);
  }
  return Append(error, "]");
}

bool IsSymbol(const SizeRecord& size, int64_t symbol) {
  return size.kind == SizeRecord::kSymbol && size.value == symbol;
}

}  // namespace

tc_error* WrongCount(const FunctionRecord& function, size_t num_args) {
  const uint32_t count = function.params.count;
  tc_error* error = Error(TC_ARGUMENT_ERROR, "%s: expected %u argument%s (", function.name.begin(),
                          count, count == 1 ? "" : "s");
  for (uint32_t i = 0; i < count; ++i) {
    error = Append(error, "%s%s", i == 0 ? "" : ", ", function.params[i].name.begin());
  }
  return Append(error, "), got %zu", num_args);
}

tc_error* Arguments::About(size_t index, tc_error* error) const {
  return Prepend(error, "%s: argument %zu '%s': ", function_.name.begin(), index + 1,
                 function_.params[index].name.begin());
}

tc_error* Arguments::WrongTypeOrRank(size_t index) const {
  const ParamRecord& param = function_.params[index];
  const tc_value& value = args_[index];
  if (!IsTensor(value) || value.as.dltensor == nullptr) {
    return About(index, Error(TC_ARGUMENT_ERROR, "got %s, expected a tensor of %s", KindOf(value),
                              param.type.begin()));
  }
  const DLTensor& tensor = TensorAt(index);
  if (!IsSameType(tensor.dtype, param.dtype)) {
    return About(index, Error(TC_ARGUMENT_ERROR, "its dtype is %s, expected %s",
                              NameOf(tensor.dtype).text, NameOf(param.dtype).text));
  }
  if (tensor.ndim == param.rank) return About(index, CheckShape(tensor));
  return About(index, Error(TC_ARGUMENT_ERROR, "its rank is %d, expected %d for %s", tensor.ndim,
                            param.rank, param.type.begin()));
}

tc_error* Arguments::WrongScalar(size_t index) const {
  const ParamRecord& param = function_.params[index];
  const tc_value& value = args_[index];
  const char* type = param.type.begin();
  if (!IsInteger(value) || param.dtype.code == kDLOpaqueHandle) {
    return About(index,
                 Error(TC_ARGUMENT_ERROR, "got %s, expected a scalar of %s", KindOf(value), type));
  }
  const bool is_negative = value.tag != TC_VALUE_UINT && value.as.i64 < 0;
  return About(index,
               Error(TC_ARGUMENT_ERROR, "%s%" PRIu64 " is out of range for %s",
                     is_negative ? "-" : "", is_negative ? -value.as.u64 : value.as.u64, type));
}

tc_error* Arguments::WrongDevice(size_t index, DLDevice expected) const {
  return About(index, Error(TC_ARGUMENT_ERROR, "it is on device %s, expected %s; copy it there",
                            NameOf(TensorAt(index).device).text, NameOf(expected).text));
}

// Names the first argument that has the symbol's value, as far as it has been checked.
tc_error* Arguments::WithOrigin(tc_error* error, int64_t symbol) const {
  for (size_t i = 0; i < function_.params.count; ++i) {
    const ParamRecord& param = function_.params[i];
    const char* name = param.name.begin();
    if (param.symbol == symbol && IsInteger(args_[i]) && args_[i].as.i64 == sizes_[symbol]) {
      return Append(error, " (from argument '%s')", name);
    }
    if (!IsTensor(args_[i]) || args_[i].as.dltensor == nullptr) continue;
    const DLTensor& tensor = TensorAt(i);
    if (tensor.ndim != param.rank || tensor.shape == nullptr) continue;
    for (int32_t dim = 0; dim < param.rank; ++dim) {
      if (IsSymbol(param.shape[dim], symbol) && tensor.shape[dim] == sizes_[symbol]) {
        return Append(error, " (from dimension %d of '%s')", dim, name);
      }
      if (param.strides.count > 0 && IsSymbol(param.strides[dim], symbol) &&
          tensor.strides != nullptr && tensor.strides[dim] == sizes_[symbol]) {
        return Append(error, " (from stride %d of '%s')", dim, name);
      }
    }
  }
  return error;
}

tc_error* Arguments::WrongSize(size_t index, Part part, int32_t dim) const {
  const ParamRecord& param = function_.params[index];
  const DLTensor& tensor = TensorAt(index);
  const bool is_stride = part == Part::kStride;
  const SizeRecord& size = is_stride ? param.strides[dim] : param.shape[dim];
  const int64_t actual = is_stride ? StrideOf(tensor, dim) : tensor.shape[dim];
  if (!is_stride && actual < 0) return About(index, CheckShape(tensor));
  int64_t expected = 0;
  if (tc_error* error = Evaluate(function_, size, sizes_, &expected)) return About(index, error);
  tc_error* error = Error(TC_ARGUMENT_ERROR, "%s %d is %" PRId64 ", expected %s",
                          is_stride ? "stride" : "dimension", dim, actual, size.text.begin());
  if (size.kind != SizeRecord::kFixed) error = Append(error, " = %" PRId64, expected);
  if (size.kind == SizeRecord::kSymbol) error = WithOrigin(error, size.value);
  return About(index, error);
}

tc_error* Arguments::WrongSizeScalar(size_t index) const {
  const int32_t symbol = function_.params[index].symbol;
  const int64_t actual = args_[index].as.i64;
  if (sizes_[symbol] == TC_UNKNOWN_SIZE) {
    return About(index, Error(TC_ARGUMENT_ERROR, "%" PRId64 " is out of range for a size", actual));
  }
  return About(index, WithOrigin(Error(TC_ARGUMENT_ERROR, "it is %" PRId64 ", expected %" PRId64,
                                       actual, sizes_[symbol]),
                                 symbol));
}

tc_error* Arguments::NotCompact(size_t index) const {
  const DLTensor& tensor = TensorAt(index);
  tc_error* error = Error(TC_ARGUMENT_ERROR, "it is not compact: its strides are ");
  error = Append(AppendList(error, tensor.strides, tensor.ndim), " for the shape ");
  error = AppendList(error, tensor.shape, tensor.ndim);
  return About(index, Append(error, "; pass a contiguous copy, or declare strides in the program"));
}

}  // namespace tensorc::runtime
