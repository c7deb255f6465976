#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>

#include "tensorc/runtime.h"
#include "tools/cli/commands.h"
#include "tools/cli/handles.h"
#include "tools/cli/rules.h"

namespace tensorc::cli {
namespace {

void PrintVariant(const tc_variant_info& variant) {
  std::printf("target %s\n", variant.target);
  if (*variant.architecture == '\0') return;
  std::printf("  needs: %s%s%s%s\n", variant.device_type == kDLOpenCL ? "OpenCL, " : "",
              variant.architecture, *variant.features == '\0' ? "" : " with ", variant.features);
  std::printf("  bytes: %zu of code, %zu of constants\n", variant.code_bytes,
              variant.constant_bytes);
}

void PrintRules(const std::vector<StageRule>& rules) {
  std::string target;
  for (const StageRule& row : rules) {
    if (row.target != target) std::printf("  stages on %s\n", (target = row.target).c_str());
    const std::string place = row.location.empty() ? "" : " (" + row.location + ")";
    std::printf("    %s%s: %s\n", row.stage.c_str(), place.c_str(), row.rule.c_str());
    for (const std::string& refusal : row.refusals) std::printf("      not %s\n", refusal.c_str());
  }
}

void PrintFunction(const tc_module* module, tc_function* function) {
  const auto info = Get<tc_function_info>(tc_function_get_info, function);
  std::printf("function %s%s%s%s\n", info.name, info.result.bits == 0 ? "" : " -> ",
              info.result_type, info.is_profiled == 0 ? "" : " (profiled)");
  for (size_t i = 0; i < info.num_params; ++i) {
    const auto param = Get<tc_param_info>(tc_function_get_param, function, i);
    std::printf("  %s: %s%s\n", param.name, param.type, param.is_written == 0 ? "" : ", written");
  }
  PrintRules(RulesOf(module, info.name));
}

}  // namespace

std::string NameOf(DLDevice device) {
  return device.device_type == kDLCPU ? "cpu" : "opencl:" + std::to_string(device.device_id);
}

void Inspect(tc_module* module) {
  const auto info = Get<tc_module_info>(tc_module_get_info, module);
  std::printf("module of format %" PRId64 "\n", info.format_version);
  for (size_t i = 0; i < info.num_variants; ++i) {
    PrintVariant(Get<tc_variant_info>(tc_module_get_variant, module, i));
  }
  for (size_t i = 0; i < info.num_functions; ++i) {
    Function function;
    Check(tc_module_get_function_at(module, i, function.Out()));
    PrintFunction(module, function);
  }
  std::printf("here: %s\n", info.device_reason);
}

void ListDevices(tc_context* context) {
  const auto cpu = Get<tc_device_info>(tc_context_get_device, context, kCpu);
  std::printf("%-9s %s\n%-9s %" PRId64 " CPUs; %s\n", "cpu", cpu.name, "", cpu.compute_units,
              cpu.features);
  for (int32_t id = 0;; ++id) {
    tc_device_info info = {sizeof(info)};
    if (tc_error* error = tc_context_get_device(context, {kDLOpenCL, id}, &info)) {
      if (tc_error_code(error) != TC_NO_DEVICE) Check(error);
      if (id == 0) std::printf("no OpenCL device: %s\n", tc_error_message(error));
      tc_error_release(error);
      return;
    }
    std::printf("%-9s %s (%s, driver %s)\n", NameOf(info.device).c_str(), info.name, info.kind,
                info.driver);
    std::printf("%-9s %" PRId64 " compute units, %" PRId64 " MiB, %" PRId64
                " KiB local, work-groups of %" PRId64 ", %s float64\n",
                "", info.compute_units, info.memory_bytes >> 20, info.local_memory_bytes >> 10,
                info.max_work_group_size,
                std::strstr(info.features, "cl_khr_fp64") == nullptr ? "no" : "has");
  }
}

}  // namespace tensorc::cli
