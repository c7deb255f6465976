#include <algorithm>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "tensorc/runtime.h"
#include "tools/cli/call.h"
#include "tools/cli/commands.h"
#include "tools/cli/handles.h"
#include "tools/cli/options.h"
#include "tools/cli/rules.h"
#include "tools/cli/timing.h"

namespace tensorc::cli {
namespace {

// Short calls are timed in batches, so that reading the clock does not count.
constexpr double kShortestSample = 100e-6;
constexpr size_t kFewestSamples = 3;

struct Work {
  std::string name;
  double seconds = 0;
  double flops = 0;
  double bytes = 0;
  std::vector<std::string> rules;
};

struct Measurement {
  Work total;  // With the median time.
  double min_seconds = 0;
  int64_t calls = 0;
  std::vector<Work> stages;
};

double Median(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return std::midpoint(samples[(samples.size() - 1) / 2], samples[samples.size() / 2]);
}

// Each array counts once.
double BytesOfArguments(const Call& call) {
  double total = 0;
  for (const auto& [param, array, is_random] : call.arguments()) {
    if (!array) continue;
    double bytes = param.dtype.bits / 8.0;
    for (const int64_t extent : array->shape()) bytes *= static_cast<double>(extent);
    total += bytes;
  }
  return total;
}

Measurement Measure(const Call& call, const Options& options) {
  if (options.profile && call.info().is_profiled == 0) {
    throw std::runtime_error("the module cannot time its stages; build it with --profile");
  }
  TimeCalls(call.function(), call, 1);  // Starts the threads and touches the memory.
  int64_t batch = 1;
  while (TimeCalls(call.function(), call, batch) < kShortestSample) batch *= 2;

  const size_t num_stages = call.info().num_stages;
  std::vector<double> samples;
  std::vector<std::vector<double>> stage_samples(num_stages);
  for (double spent = 0; spent < options.seconds || samples.size() < kFewestSamples;) {
    std::vector<double> stage_seconds(num_stages);
    const tc_call_options profiled = {.struct_size = sizeof(profiled),
                                      .stage_seconds = stage_seconds.data()};
    const double seconds =
        TimeCalls(call.function(), call, batch, options.profile ? &profiled : nullptr);
    spent += seconds;
    samples.push_back(seconds / static_cast<double>(batch));
    for (size_t i = 0; i < num_stages; ++i) {
      stage_samples[i].push_back(stage_seconds[i] / static_cast<double>(batch));
    }
  }

  Measurement result = {.total = {call.info().name, Median(samples), 0, BytesOfArguments(call)},
                        .min_seconds = *std::min_element(samples.begin(), samples.end()),
                        .calls = batch * std::ssize(samples)};
  for (size_t i = 0; i < num_stages; ++i) {
    const auto stage =
        Get<tc_stage_info>(tc_function_get_stage, call.function(), i, call.sizes().data());
    result.total.flops += stage.flops;
    if (options.profile) {
      result.stages.push_back({stage.name, Median(stage_samples[i]), stage.flops, stage.bytes});
    }
  }
  return result;
}

void AddRules(const tc_module* module, const char* target, Measurement& result) {
  for (const StageRule& row : RulesOf(module, result.total.name)) {
    if (row.target != target || row.timed_stage.value_or(SIZE_MAX) >= result.stages.size())
      continue;
    std::vector<std::string>& rules = result.stages[*row.timed_stage].rules;
    if (std::ranges::count(rules, row.rule) == 0) rules.push_back(row.rule);
  }
}

// Empty where the count is zero or not known.
std::string FormatRate(double count, double seconds, const char* unit) {
  return count > 0 && seconds > 0 ? FormatNumber(count / seconds * 1e-9, unit) : "";
}

void PrintText(const Measurement& result, const std::string& where) {
  const Work& total = result.total;
  std::string line = total.name + ": " + FormatTime(total.seconds);
  for (const std::string& rate : {FormatRate(total.flops, total.seconds, " GFLOP/s"),
                                  FormatRate(total.bytes, total.seconds, " GB/s")}) {
    if (!rate.empty()) line += ", " + rate;
  }
  std::printf("%s\n  median of %" PRId64 " calls on %s; fastest %s\n", line.c_str(), result.calls,
              where.c_str(), FormatTime(result.min_seconds).c_str());
  if (result.stages.empty()) return;
  std::printf("\n%10s %6s %9s %9s  %s\n", "time", "share", "GFLOP/s", "GB/s", "stage [rule]");
  for (const Work& stage : result.stages) {
    std::string name = stage.name;
    for (const std::string& rule : stage.rules) name += " [" + rule + "]";
    std::printf("%10s %5.0f%% %9s %9s  %s\n", FormatTime(stage.seconds).c_str(),
                100 * stage.seconds / total.seconds,
                FormatRate(stage.flops, stage.seconds, "").c_str(),
                FormatRate(stage.bytes, stage.seconds, "").c_str(), name.c_str());
  }
}

nlohmann::ordered_json ToJson(const Work& work) {
  return {{"name", work.name},
          {"median_seconds", work.seconds},
          {"flops", work.flops},
          {"bytes", work.bytes}};
}

}  // namespace

void Bench(tc_context* context, tc_module* module, const Options& options) {
  const auto info = Get<tc_module_info>(tc_module_get_info, module);
  const Call call(context, module, options, Call::Missing::kRandom, info.device,
                  FindIntegerLimit(context, module, options));
  const char* target = Get<tc_variant_info>(tc_module_get_variant, module, info.variant).target;
  Measurement result = Measure(call, options);
  AddRules(module, target, result);
  const int64_t threads = tc_context_num_threads(context);
  const char* device_name = Get<tc_device_info>(tc_context_get_device, context, info.device).name;
  if (!options.json) {
    const std::string detail = info.device.device_type != kDLCPU ? device_name
                               : threads == 1                    ? "1 thread"
                                              : std::to_string(threads) + " threads";
    PrintText(result, NameOf(info.device) + " (" + detail + ")");
    return;
  }
  nlohmann::ordered_json json = ToJson(result.total);
  json["min_seconds"] = result.min_seconds;
  json["calls"] = result.calls;
  json["target"] = target;
  json["device"] = NameOf(info.device);
  json["device_name"] = device_name;
  json["threads"] = threads;
  for (const Work& stage : result.stages) {
    json["stages"].emplace_back(ToJson(stage))["rules"] = stage.rules;
  }
  std::puts(json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace).c_str());
}

}  // namespace tensorc::cli
