#include "tools/cli/timing.h"

#include <chrono>
#include <cstdio>

#include "tools/cli/handles.h"

namespace tensorc::cli {

double TimeCalls(tc_function* function, const Call& call, int64_t count,
                 const tc_call_options* options) {
  const auto start = std::chrono::steady_clock::now();
  for (int64_t i = 0; i < count; ++i) {
    if (tc_error* error = call.Repeat(function, options)) Check(error);
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string FormatNumber(double value, const char* unit) {
  char text[64];
  const int decimals = value >= 100 ? 0 : value >= 10 ? 1 : 2;
  std::snprintf(text, sizeof(text), "%.*f%s", decimals, value, unit);
  return text;
}

std::string FormatTime(double seconds) {
  if (seconds >= 1) return FormatNumber(seconds, " s");
  if (seconds >= 1e-3) return FormatNumber(seconds * 1e3, " ms");
  return seconds >= 1e-6 ? FormatNumber(seconds * 1e6, " us") : FormatNumber(seconds * 1e9, " ns");
}

}  // namespace tensorc::cli
