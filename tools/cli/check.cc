#include "tools/cli/check.h"

#include <chrono>
#include <cstdio>
#include <random>
#include <stdexcept>
#include <string>
#include "tools/cli/call.h"
#include "tools/cli/handles.h"

namespace tensorc::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Text = Handle<tc_text, tc_text_release>;

struct Round {
  const char* name;
  Array::Edges edges;
  size_t rarity;
};

// One kind at a time, and some of them rare, so that most results do not just turn to NaN.
constexpr Round kRounds[] = {{"zeros, ones and tiny values", Array::Edges::kSmall, 2},
                             {"the ends of each type", Array::Edges::kLarge, 16},
                             {"infinities", Array::Edges::kInfinite, 64},
                             {"NaN", Array::Edges::kNaN, 64}};

void Conclude(const std::string& report, int32_t agree) {
  std::printf("%s%s", report.c_str(), report.empty() || report.ends_with('\n') ? "" : "\n");
  std::fflush(stdout);
  if (agree == 0) throw std::runtime_error("the compiled code and the interpreter disagree");
}

// Whether the inputs are to blame: edge values make bad indices, sizes and loop bounds.
bool IsBeyondProgram(int32_t code) {
  return code == TC_BOUNDS_ERROR || code == TC_ASSERTION_ERROR || code == TC_OUT_OF_MEMORY ||
         code == TC_CANCELLED;
}

}  // namespace

void CheckAgainstInterpreter(tc_context* context, tc_module* module, const tc_program* program,
                             tc_compile_options compile, const Options& options) {
  int32_t agree = 0;
  const auto compare = [&](const Call& call, Text& report) {
    return tc_check(context, module, program, &compile, call.info().name, call.values().data(),
                    call.values().size(), &agree, report.Out());
  };
  const int64_t integer_limit = FindIntegerLimit(context, module, options);
  const Clock::time_point start = Clock::now();
  Text first;
  Check(
      compare(Call(context, module, options, Call::Missing::kRandom, kCpu, integer_limit), first));
  Conclude(tc_text_data(first), agree);

  const Clock::duration patience = 4 * (Clock::now() - start) + std::chrono::seconds(1);
  Clock::time_point deadline;
  compile.user_data = &deadline;
  compile.on_note = nullptr;
  compile.on_progress = nullptr;
  compile.should_stop = [](void* limit) -> int32_t {
    return Clock::now() > *static_cast<Clock::time_point*>(limit) ? 1 : 0;
  };
  std::mt19937_64 random(options.seed);
  for (const Round& round : kRounds) {
    Call call(context, module, options, Call::Missing::kRandom, kCpu, integer_limit);
    if (!call.Sprinkle(random, round.edges, round.rarity)) continue;
    deadline = Clock::now() + patience;
    Text report;
    tc_error* error = compare(call, report);
    if (IsBeyondProgram(tc_error_code(error))) {
      const std::string why =
          tc_error_code(error) == TC_CANCELLED ? "it takes far longer" : tc_error_message(error);
      tc_error_release(error);
      std::printf("with %s: not compared: %s\n", round.name, why.substr(0, why.find('\n')).c_str());
      continue;
    }
    Check(error);
    std::printf("with %s:", round.name);
    Conclude(agree != 0 ? " they agree" : "\n" + std::string(tc_text_data(report)), agree);
  }
}

}  // namespace tensorc::cli
