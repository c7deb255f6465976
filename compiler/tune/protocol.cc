#include "compiler/tune/protocol.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler/base/error.h"

namespace tensorc::tune {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kProtocol = 1;

}  // namespace

std::string WriteRequest(const Request& request) {
  Json header = {{"protocol", kProtocol},    {"function", request.function},
                 {"device", request.device}, {"threads", request.threads},
                 {"sizes", request.sizes},   {"seconds", request.seconds},
                 {"rounds", request.rounds}, {"time_limit", request.time_limit}};
  for (const absl::string_view module : request.modules) header["modules"].push_back(module.size());
  std::string bytes = header.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
  for (const absl::string_view module : request.modules) absl::StrAppend(&bytes, module);
  return bytes;
}

absl::StatusOr<Reply> ReadReply(absl::string_view output, size_t num_modules) {
  constexpr size_t kShown = 300;
  const absl::Status unreadable =
      Error(kIoError, "the runner gave no measurement; it printed: '",
            output.substr(output.size() - std::min(output.size(), kShown)), "'");
  const size_t start = output.rfind("{\"protocol\":");
  if (start == absl::string_view::npos) return unreadable;
  const absl::string_view line = output.substr(start, output.find('\n', start) - start);
  Reply reply;
  try {
    const Json json = Json::parse(line.begin(), line.end());
    json.at("device").get_to(reply.device);
    json.at("threads").get_to(reply.threads);
    json.at("seconds").get_to(reply.seconds);
  } catch (const Json::exception&) {
    return unreadable;
  }
  if (reply.seconds.size() != num_modules) return unreadable;
  for (const std::vector<double>& rounds : reply.seconds) {
    if (rounds.empty() || rounds.size() != reply.seconds[0].size() ||
        *std::min_element(rounds.begin(), rounds.end()) <= 0) {
      return unreadable;
    }
  }
  return reply;
}

}  // namespace tensorc::tune
