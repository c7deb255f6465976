#include "tools/cli/call.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <random>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "tensorc/runtime.h"
#include "tools/cli/array.h"
#include "tools/cli/handles.h"
#include "tools/cli/npy.h"
#include "tools/cli/options.h"

namespace tensorc::cli {
namespace {

Function ChooseFunction(tc_module* module, const std::string& name) {
  Function function;
  if (!name.empty()) {
    Check(tc_module_get_function(module, name.c_str(), function.Out()));
  } else if (Get<tc_module_info>(tc_module_get_info, module).num_functions == 1) {
    Check(tc_module_get_function_at(module, 0, function.Out()));
  } else {
    Check(tc_module_get_function(module, "main", function.Out()), "choose one with --func: ");
  }
  return function;
}

template <typename Number>
bool Parse(const std::string& text, Number* out) {
  const char* last = text.data() + text.size();
  const auto [end, status] = std::from_chars(text.data() + (text[0] == '+' ? 1 : 0), last, *out);
  return status == std::errc() && end == last;
}

// The runtime checks it against the parameter's type.
tc_value ParseScalar(const Assignment& assignment) {
  const std::string& text = assignment.value;
  if (text == "true" || text == "True") return {.tag = TC_VALUE_BOOL, .as = {.i64 = 1}};
  if (text == "false" || text == "False") return {.tag = TC_VALUE_BOOL, .as = {.i64 = 0}};
  tc_value value = {};
  value.tag = Parse(text, &value.as.i64)   ? TC_VALUE_INT
              : Parse(text, &value.as.u64) ? TC_VALUE_UINT
              : Parse(text, &value.as.f64) ? TC_VALUE_FLOAT
                                           : TC_VALUE_NONE;
  if (value.tag != TC_VALUE_NONE) return value;
  throw std::runtime_error("'" + assignment.name + "' takes a number, got '" + text + "'");
}

}  // namespace

Call::Call(tc_context* context, tc_module* module, const Options& options, Missing missing,
           DLDevice device, int64_t integer_limit)
    : context_(context),
      function_(ChooseFunction(module, options.function)),
      info_(Get<tc_function_info>(tc_function_get_info, function_)),
      values_(info_.num_params),
      sizes_(info_.num_sizes, TC_UNKNOWN_SIZE) {
  for (size_t i = 0; i < info_.num_params; ++i) {
    arguments_.push_back({Get<tc_param_info>(tc_function_get_param, function_, i)});
  }
  for (size_t i = 0; i < info_.num_sizes; ++i) {
    const char* name = nullptr;
    Check(tc_function_get_size_name(function_, i, &name));
    size_names_.emplace_back(name);
  }
  for (const Assignment& assignment : options.assignments) Assign(assignment);
  Check(tc_function_infer_sizes(function_, values_.data(), values_.size(), sizes_.data()));
  CompleteArrays(missing, device, options.seed, integer_limit);
  for (size_t i = 0; i < values_.size(); ++i) {
    if (values_[i].tag != TC_VALUE_NONE) continue;
    if (arguments_[i].param.rank < 0) CompleteScalar(i, missing);
    makes_outputs_ |= arguments_[i].param.rank >= 0;
  }
}

tc_error* Call::Repeat(tc_function* function, const tc_call_options* options) const {
  if (!makes_outputs_) {
    return options == nullptr
               ? tc_function_call(function, values_.data(), values_.size(), nullptr)
               : tc_function_call_with(function, values_.data(), values_.size(), options, nullptr);
  }
  std::vector<tc_value> values = values_;
  tc_error* error = tc_function_run(function, values.data(), values.size(), options, nullptr);
  for (tc_value& value : values) tc_value_release(&value);
  return error;
}

tc_value Call::Finish() {
  tc_value result = {};
  Check(tc_function_run(function_, values_.data(), values_.size(), nullptr, &result));
  for (size_t i = 0; i < values_.size(); ++i) {
    if (values_[i].tag != TC_VALUE_TENSOR) continue;
    Tensor made;
    *made.Out() = values_[i].as.tensor;
    const DLTensor& view = *tc_tensor_dltensor(made);
    SetArray(i, Array(context_, view.dtype, {view.shape, view.shape + view.ndim}));
    Check(tc_tensor_copy(context_, &view, values_[i].as.dltensor));
  }
  return result;
}

bool Call::Sprinkle(std::mt19937_64& random, Array::Edges edges, size_t rarity) {
  bool has_any = false;
  for (Argument& argument : arguments_) {
    has_any |= argument.is_random && argument.array->Sprinkle(random, edges, rarity);
  }
  return has_any;
}

void Call::SetArray(size_t index, Array array) {
  const DLTensor& view = arguments_[index].array.emplace(std::move(array)).view();
  values_[index] = {.tag = TC_VALUE_DLTENSOR, .as = {.dltensor = &view}};
}

void Call::Assign(const Assignment& assignment) {
  std::string known;
  for (size_t i = 0; i < arguments_.size(); ++i) {
    const tc_param_info& param = arguments_[i].param;
    known += (known.empty() ? "; it has " : ", ") + std::string(param.name);
    if (assignment.name != param.name) continue;
    if (param.rank >= 0) return SetArray(i, ReadNpy(context_, assignment.value));
    values_[i] = ParseScalar(assignment);
    return;
  }
  for (size_t i = 0; i < sizes_.size(); ++i) {
    known += ", " + size_names_[i];
    if (assignment.name != size_names_[i]) continue;
    if (Parse(assignment.value, &sizes_[i])) return;
    throw std::runtime_error("the size '" + assignment.name + "' takes an integer, got '" +
                             assignment.value + "'");
  }
  throw std::runtime_error(std::string(info_.name) + " has no parameter or size '" +
                           assignment.name + "'" + known);
}

std::string Call::AskForUnknownSizes() const {
  std::string example;
  for (size_t i = 0; i < sizes_.size(); ++i) {
    if (sizes_[i] == TC_UNKNOWN_SIZE) example += " " + size_names_[i] + "=512";
  }
  return example.empty() ? "" : "; give sizes like this:" + example;
}

void Call::CompleteArrays(Missing missing, DLDevice device, uint64_t seed, int64_t integer_limit) {
  std::vector<std::vector<int64_t>> shapes(arguments_.size());
  std::vector<std::vector<int64_t>> strides(arguments_.size());
  // Random integers are often indices, so they stay below every extent but 1.
  for (size_t i = 0; i < arguments_.size(); ++i) {
    const auto& [param, array, is_random] = arguments_[i];
    if (param.rank >= 0 && !array && !param.is_written && missing != Missing::kRandom) {
      throw std::runtime_error(std::string(info_.name) + " needs the input '" + param.name +
                               "' of " + param.type + "; give it as " + param.name + "=FILE.npy");
    }
  }
  for (size_t i = 0; i < arguments_.size(); ++i) {
    const tc_param_info& param = arguments_[i].param;
    if (param.rank < 0 || param.is_shaped_by_data != 0) continue;
    shapes[i].resize(param.rank);
    strides[i].resize(param.rank);
    try {
      Check(
          tc_function_get_layout(function_, i, sizes_.data(), shapes[i].data(), strides[i].data()));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(error.what() + AskForUnknownSizes());
    }
    for (const int64_t extent : shapes[i]) {
      if (extent > 1) integer_limit = std::min(integer_limit, extent);
    }
    if (!param.has_strides) strides[i].clear();
  }

  std::mt19937_64 random(seed);
  for (size_t i = 0; i < arguments_.size(); ++i) {
    auto& [param, array, is_random] = arguments_[i];
    if (param.rank < 0 || (param.is_shaped_by_data != 0 && !array)) continue;
    if (!array) {
      SetArray(i, Array(context_, param.dtype, shapes[i]));
      is_random = missing == Missing::kRandom;
      if (is_random) array->FillRandomly(random, integer_limit);
    }
    // An array of the wrong derived shape stays as it is, for the call to refuse.
    if (array->shape() != shapes[i]) strides[i].clear();
    if (device.device_type != kDLCPU || !strides[i].empty()) {
      SetArray(i, array->CopyTo(device, strides[i]));
    }
  }
}

void Call::CompleteScalar(size_t index, Missing missing) {
  const tc_param_info& param = arguments_[index].param;
  if (param.dtype.code == kDLOpaqueHandle) return;
  const auto size = std::find(size_names_.begin(), size_names_.end(), param.name);
  int64_t value = missing == Missing::kRandom ? 1 : TC_UNKNOWN_SIZE;
  if (size != size_names_.end()) value = sizes_[size - size_names_.begin()];
  if (value == TC_UNKNOWN_SIZE) {
    throw std::runtime_error(std::string(info_.name) + " needs the scalar '" + param.name +
                             "' of " + param.type + "; give it as " + param.name + "=VALUE");
  }
  values_[index] = {.tag = TC_VALUE_INT, .as = {.i64 = value}};
}

int64_t FindIntegerLimit(tc_context* context, tc_module* module, const Options& options) {
  const DLDevice device = Get<tc_module_info>(tc_module_get_info, module).device;
  const auto may_be_indices = [](const Call::Argument& argument) {
    const DLDataType type = argument.param.dtype;
    return argument.is_random && (type.code == kDLInt || type.code == kDLUInt) && type.bits > 8;
  };
  for (const int64_t limit : std::initializer_list<int64_t>{Call::kIntegerLimit, 10, 2}) {
    const Call call(context, module, options, Call::Missing::kRandom, device, limit);
    if (std::ranges::none_of(call.arguments(), may_be_indices)) return limit;
    tc_error* error = call.Repeat(call.function());
    const int32_t code = tc_error_code(error);
    tc_error_release(error);
    if (code != TC_BOUNDS_ERROR && code != TC_ASSERTION_ERROR) return limit;
  }
  return 1;
}

}  // namespace tensorc::cli
