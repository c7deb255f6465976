// The runner's half of tuning: one trial.
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "tensorc/runtime.h"
#include "tools/cli/agreement.h"
#include "tools/cli/call.h"
#include "tools/cli/commands.h"
#include "tools/cli/handles.h"
#include "tools/cli/options.h"
#include "tools/cli/program.h"
#include "tools/cli/timing.h"

namespace tensorc::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kProtocol = 1;
// A round of one module lasts at least this long, so that it runs from its own warm caches.
constexpr double kShortestRound = 3e-3;

Json ReadHeader() {
  constexpr size_t kLongest = 1 << 20;
  std::string line;
  for (int c = 0; line.size() < kLongest && (c = std::getchar()) != EOF && c != '\n';) {
    line += static_cast<char>(c);
  }
  Json header = Json::parse(line, nullptr, false);
  if (!header.contains("protocol")) {
    throw std::runtime_error("standard input is not a request of `tensorc tune`");
  }
  if (header["protocol"] != kProtocol) {
    throw std::runtime_error("the tuner speaks protocol " + header["protocol"].dump() +
                             ", and this runner " + std::to_string(kProtocol));
  }
  return header;
}

std::string ReadBytes(size_t size) {
  std::string bytes(size, '\0');
  if (std::fread(bytes.data(), 1, size, stdin) == size) return bytes;
  throw std::runtime_error("the request ends early; the way to the runner must pass binary data");
}

tc_value CallOnce(const Call& call) {
  tc_value result = {};
  Check(tc_function_call(call.function(), call.values().data(), call.values().size(), &result));
  return result;
}

void ExpectSame(const std::string& name, const DLTensor& got, const DLTensor& wanted) {
  const std::string difference = FirstDifference(got, wanted);
  if (difference.empty()) return;
  throw std::runtime_error(name + " is not what the rules' schedule gives: " + difference);
}

// Both have the same random arguments.
void CompareResults(const Call& candidate, const Call& rules) {
  tc_value results[] = {CallOnce(candidate), CallOnce(rules)};
  // A float result is a double that holds a value of its own type.
  float narrow[] = {static_cast<float>(results[0].as.f64), static_cast<float>(results[1].as.f64)};
  const bool is_float = results[1].tag == TC_VALUE_FLOAT;
  const bool is_narrow = is_float && rules.info().result.bits < 64;
  const auto as_tensor = [&](int i) {
    return DLTensor{.data = is_narrow ? static_cast<void*>(&narrow[i]) : &results[i].as,
                    .dtype = {static_cast<uint8_t>(is_float ? kDLFloat : kDLInt),
                              is_narrow ? uint8_t{32} : uint8_t{64}, 1}};
  };
  ExpectSame("the result", as_tensor(0), as_tensor(1));
  for (size_t i = 0; i < rules.arguments().size(); ++i) {
    const auto& [param, wanted, is_random] = rules.arguments()[i];
    if (!param.is_written) continue;
    ExpectSame(std::string("'") + param.name + "'",
               candidate.arguments().at(i).array->CopyTo(kCpu).view(), wanted->CopyTo(kCpu).view());
  }
}

// Every function gets the same arrays, and each goes first in turn.
std::vector<std::vector<double>> TimeInTurns(const std::vector<Function>& functions,
                                             const Call& call, double seconds, size_t rounds) {
  int64_t batch = 1;
  while (TimeCalls(functions[0], call, batch) < kShortestRound) batch *= 2;
  std::vector<std::vector<double>> times(functions.size());
  double spent = 0;
  for (size_t round = 0; spent < seconds || round < rounds; ++round) {
    for (size_t turn = 0; turn < functions.size(); ++turn) {
      const size_t which = (round + turn) % functions.size();
      const double time = TimeCalls(functions[which], call, batch);
      times[which].push_back(time / static_cast<double>(batch));
      spent += time;
    }
  }
  return times;
}

}  // namespace

void MeasureTrial(tc_context* context) {
  const Json request = ReadHeader();
  // The tuner cannot stop a runner on another machine.
  alarm(static_cast<unsigned>(std::clamp(request.at("time_limit").get<double>(), 0.0, 1e6)) + 2);
  Options options = {
      .file = "-", .function = request.at("function"), .device = request.at("device")};
  for (const auto& [name, value] : request.at("sizes").items()) {
    options.assignments.push_back({name, value.dump()});
  }
  Check(tc_context_set_num_threads(context, request.at("threads")));
  std::vector<Module> modules;
  std::vector<Function> functions;
  for (const size_t size : request.at("modules")) {
    modules.push_back(LoadModule(context, ReadBytes(size), options));
    Check(tc_module_get_function(modules.back(), options.function.c_str(),
                                 functions.emplace_back().Out()));
  }

  const DLDevice device = Get<tc_module_info>(tc_module_get_info, modules.at(0)).device;
  const int64_t limit = FindIntegerLimit(context, modules[0], options);
  const Call rules(context, modules[0], options, Call::Missing::kRandom, device, limit);
  if (modules.size() > 1) {
    CompareResults(Call(context, modules[1], options, Call::Missing::kRandom, device, limit),
                   rules);
  }
  const Json reply = {
      {"protocol", kProtocol},
      {"device", Get<tc_device_info>(tc_context_get_device, context, device).name},
      {"threads", tc_context_num_threads(context)},
      {"seconds", TimeInTurns(functions, rules, request.at("seconds"), request.at("rounds"))}};
  std::puts(reply.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
}

}  // namespace tensorc::cli
